"""What Snakemake's own options, and the commands that we print, say of a finished run."""

import shlex

import pytest
from support import Project

SUMMARY = "results/tables/corpus_summary.csv"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    project.configure(studies=["letters"], letters={"corpora": ["lalka-summary"], "strategies": ["entropy"]})
    project.run(SUMMARY)
    return project


@pytest.mark.long
def test_the_summary_calls_fresh_artefacts_ok(project):
    lines = [line.split("\t") for line in project.run(SUMMARY, "--summary").stdout.splitlines()]
    assert {cells[4] for cells in lines if cells[0].startswith("results/store/")} == {"ok"}


@pytest.mark.long
def test_an_archive_is_said_to_lack_the_config(project):
    assert "runs --restore" in project.run(SUMMARY, "--archive", "no-such-format", ok=False).stderr


@pytest.mark.long
def test_the_command_that_repeats_a_restored_run_is_quoted(project):
    folder = "Ann's $run; again"
    printed = project.command("runs", "current", "--restore", folder).stdout
    assert shlex.split(printed.partition("To repeat it: ")[2]) == ["guesslab", "run", "-d", folder]
