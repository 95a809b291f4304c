"""A program that follows a release's manual keeps working, and the results that the release stored still open."""

import inspect

import promised
import pytest
import typer
from support import stored_by_a_release

from guesslab import GuesslabError, Wordle, load_table
from guesslab._cli.main import app
from guesslab._pipeline.config import Config


@pytest.mark.parametrize("name", promised.OPTIONS)
def test_documented_options_are_accepted(name):
    command = typer.main.get_command(app)
    for word in name.split():
        command = command.commands[word]
    assert set(promised.OPTIONS[name]) - {flag for option in command.params for flag in option.opts} == set()


def test_documented_config_keys_are_accepted():
    assert Config.model_validate(promised.CONFIG).name == "all-keys"


def test_documented_arguments_of_the_player_are_accepted():
    words = ["batch", "catch", "hatch"]
    rules = {
        "strategy": "optimal",
        "mode": "hard",
        "opener": "catch",
        "shortlist": 10,
        "threshold": 0,
        "max_guesses": 6,
    }
    player = Wordle(answers=words, guesses=[], weights=None, length=5, language="en", symbols="letters", **rules)
    move = player.evaluate("batch", [("catch", "BGGGG")], budget=None)
    assert move[:6] == (move.guess, move.total, move.expected, move.regret, move.win_chance, move.exact)
    assert move == player.best_moves([("catch", "BGGGG")], top=1, budget=10**6)[0]
    assert list(inspect.signature(load_table).parameters) == ["name", "directory", "run", "artefact"]
    assert issubclass(GuesslabError, ValueError)


@pytest.mark.parametrize("release", ["store-format-1", "store-of-cce9745"])
def test_a_releases_store_opens_whole(release, tmp_path):
    old = stored_by_a_release(release, tmp_path)
    old.command("verify")
    tables = [path.stem for path in old.results.glob("tables/*.csv")]
    assert {"letters_summary", "wordle_summary", "menace_summary"} <= set(tables)
    for name in tables:
        assert len(load_table(name, tmp_path)) == len(old.table(name))
    assert "raw/words.txt" in old.command("why", "results/tables/letters_summary.csv").stdout
    assert "batch  GGGGG  BGGGG" in old.command("show", "build_matrix").stdout
    assert "corpora.tiny" in old.command("runs").stdout


@pytest.mark.long
def test_a_releases_numbers_are_recomputed_by_todays_code(tmp_path):
    said = stored_by_a_release("store-of-cce9745", tmp_path).command("verify", "--recompute").stdout
    assert "numbers identical" in said
    assert "guesslab's code has changed" in said


@pytest.mark.slow
def test_recomputing_the_first_release_names_the_misses_of_its_other_optimal_tree(tmp_path):
    said = stored_by_a_release("store-format-1", tmp_path).command("verify", "--recompute", ok=False).stdout
    assert "total=5 mean=1.666666667: mean_misses 0.666666667 → 0.0" in said
    assert all("strategy=optimal" in line for line in said.splitlines()[1:])


def test_a_releases_matchbox_opens(tmp_path):
    assert "%)*" in stored_by_a_release("store-of-cce9745", tmp_path).command("menace", "box", "tiny").stdout
