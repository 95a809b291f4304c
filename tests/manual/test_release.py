"""A program written against a release keeps working, and the results that it stored still open."""

import zipfile

import pytest
import released
from released import RELEASED
from support import ROOT, Project

from guesslab import GuesslabError, load_table
from guesslab._pipeline.config import Config


@pytest.mark.parametrize("name", RELEASED["calls"])
def test_released_calls_take_the_same_arguments(name):
    old, new = RELEASED["calls"][name], released.calls()[name]
    positional = [parameter for parameter in old if parameter[1] != "KEYWORD_ONLY"]
    assert new[: len(positional)] == positional
    assert [parameter for parameter in old if parameter not in new] == []
    assert [parameter for parameter in new if parameter not in old and parameter[2] == "required"] == []


def test_the_released_error_is_a_value_error():
    assert issubclass(GuesslabError, ValueError)


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_released_commands_take_the_same_options(name):
    old, new = RELEASED["commands"][name], released.commands()[name]
    assert new["arguments"] == old["arguments"]
    assert old["options"].items() - new["options"].items() == set()


def test_released_config_keys_are_accepted():
    assert set(RELEASED["config_keys"]) - set(released.config_keys(Config)) == set()


def test_a_store_of_format_1_opens_whole(tmp_path):
    with zipfile.ZipFile(ROOT / "tests" / "fixtures" / "store-format-1.zip") as archive:
        archive.extractall(tmp_path)
    old = Project(tmp_path)
    old.command("verify")
    for path in old.results.glob("tables/*.csv"):
        assert len(load_table(path.stem, tmp_path)) == len(old.table(path.stem))
    assert load_table("wordle_summary", tmp_path)["total"].to_list() == [6]
    assert "raw/words.txt" in old.command("why", "results/tables/letters_summary.csv").stdout
    assert "batch  GGGGG  BGGGG" in old.command("show", "build_matrix").stdout
