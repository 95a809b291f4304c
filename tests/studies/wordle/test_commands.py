"""`guesslab wordle optimal`, and the study's run."""

import contextlib
import os
import pty
import signal
import subprocess

import pytest
from plain import wordle as plain
from pydantic import ValidationError
from support import GUESSLAB, Project, guesslab, rows
from wordle_games import large_lists, weighted

from guesslab import load_table
from guesslab._studies.wordle.config import WordleConfig

LISTS = weighted(large_lists(7, 4, 30, 0, "abcdefg"), 7, 500)
SEQUENCE = ",".join(LISTS.answers[3:5])


@pytest.fixture
def counts(tmp_path):
    (file := tmp_path / "counts.csv").write_text("".join(f"{w},{count}\n" for w, count in LISTS.weight_of.items()))
    return file


def truth(weights, openings=None):
    return plain.optimum(LISTS.answers, LISTS.guesses, "normal", 6, weights, openings, shortcuts=True)


def test_the_command_weighs_answers_and_plays_sequences(counts):
    options = ("--answers", counts, "--weights", counts, "--opener", SEQUENCE, "--shortlist", "all")
    done = guesslab("wordle", "optimal", *options)
    found = {row["opener"]: row["total"] for row in rows(done.stdout)}
    assert len(found) == 31
    assert next(iter(found.values())) == str(min(truth(LISTS.weight_of).values()))
    assert found[SEQUENCE] == str(truth(LISTS.weight_of, [SEQUENCE])[SEQUENCE])
    assert done.stderr.endswith("Searched 30 of 30 openers and 1 sequence for 30 answers.\n")


def test_the_command_says_what_it_left_out_and_that_counts_go_unused(counts):
    done = guesslab("wordle", "optimal", "--answers", counts, "--shortlist", 10)
    totals = truth(None)
    assert [int(row["total"]) - totals[row["opener"]] for row in rows(done.stdout)] == [0] * 10
    assert "leaves out 20" in done.stderr
    assert "--shortlist all" in done.stderr
    assert "every answer weighs 1" in done.stderr
    best = rows(guesslab("wordle", "optimal", "--answers", counts).stdout)
    assert (len(best), best[0]["total"], best[0]["rank"]) == (30, str(min(totals.values())), "1")


@pytest.mark.parametrize(
    ("section", "fault"),
    [
        ({"lists": [{"name": "a", "answers": "a", "openers": [["parse", "clint"]]}]}, r"modes: \[normal\]"),
        ({"lists": [{"name": "a", "answers": "a", "openers": [["a", "b"], "a, b"]}], "modes": ["normal"]}, "twice"),
        ({"shortlist": "some"}, "'all' or 'auto'"),
        ({"shortlist": 0}, "'all' or 'auto'"),
        ({"named_budget": -1}, "'unlimited'"),
    ],
)
def test_bad_settings_are_refused(section, fault):
    with pytest.raises(ValidationError, match=fault):
        WordleConfig.model_validate(section)


@pytest.mark.slow
def test_a_run_with_weights_a_sequence_and_a_named_budget(tmp_path, counts):
    project = Project(tmp_path / "run")
    lists = [
        {"name": "common", "answers": "mine", "weights": "mine", "openers": ["auto", SEQUENCE.split(",")]},
        {"name": "flat", "answers": "mine", "openers": [LISTS.answers[0]]},
    ]
    section = {"lists": lists, "modes": ["normal"], "strategies": ["entropy", "optimal"], "named_budget": 0}
    project.configure(studies=["wordle"], corpora={"mine": {"path": str(counts)}}, wordle=section)
    done = project.run()
    assert "every answer weighs 1" in (project.results / "report.html").read_text()
    assert "every answer weighs 1" in done.stdout + done.stderr
    optimal = [row for row in project.table("wordle_summary") if row["strategy"] == "optimal"]
    best, sequence, flat = optimal
    total = min(truth(LISTS.weight_of).values())
    assert (best["total"], best["weight"], best["openers_settled"]) == (str(total), str(LISTS.weight), "30")
    assert float(best["mean"]) == total / LISTS.weight
    assert load_table("wordle_tree-normal-common", project.folder)["mean_cost"][0] == pytest.approx(
        total / LISTS.weight
    )
    assert (sequence["opener"], flat["weight"]) == (SEQUENCE, "30")
    for row, weights in ((sequence, LISTS.weight_of), (flat, None)):
        assert int(row["lower_bound"]) <= truth(weights, [row["opener"]])[row["opener"]] <= int(row["total"])


@pytest.mark.slow
def test_the_search_shows_its_bound_on_a_terminal_and_keeps_a_tree_on_ctrl_c(tmp_path):
    terminal, child = pty.openpty()
    command = [
        *GUESSLAB,
        "wordle",
        "optimal",
        "--answers",
        "wordle-guesses",
        "--opener",
        "tares",
        "--max-guesses",
        "19",
    ]
    command += ["--tree", tmp_path / "tree.txt"]
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "200"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=child, env=environment) as search:
        os.close(child)
        shown = b""
        while b"tares needs at least" not in shown:
            shown += os.read(terminal, 4096)
        search.send_signal(signal.SIGINT)
        assert search.wait(60) == 130
        (found,) = rows(search.stdout.read().decode())
    tree = (tmp_path / "tree.txt").read_text()
    assert (found["status"], int(found["total"])) == ("budget", tree.count(",") + tree.count("\n"))
    with contextlib.suppress(OSError):  # how a terminal says that the other end has closed
        while more := os.read(terminal, 4096):
            shown += more
    assert b"Traceback" not in shown
    os.close(terminal)


def test_the_tree_is_written_although_nobody_reads_the_table(tmp_path):
    (tmp_path / "words.txt").write_text("bat\ncat\nhat\n")
    command = [*GUESSLAB, "wordle", "optimal", "--answers", "words.txt", "--tree", "tree.txt"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert (tmp_path / "tree.txt").read_text() == "bat\nbat,cat\nbat,cat,hat\n"
