"""The smallest cap and the ordinary player in Wordle's modes, its command and its run."""

import itertools
import math

import pytest
from plain import wordle as plain
from support import Project, guesslab, reference, rows
from wordle_games import large_lists, random_lists

from guesslab import Wordle
from guesslab._engine import openers
from guesslab._engine.caps import CapSearch
from guesslab._engine.ordinary import ordinary_play
from guesslab._engine.outcome import Terms
from guesslab._engine.search import Solver
from guesslab._engine.smallest_cap import SmallestCap
from guesslab._studies.wordle.game import WordleGame
from guesslab._studies.wordle.rules import MODES

TRAP = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]


@pytest.mark.parametrize("mode", MODES)
def test_the_smallest_cap_is_brute_forces(mode, monkeypatch):
    monkeypatch.setattr(openers, "_REFUTING_FROM", 0)
    for seed in range(12):
        lists = random_lists(seed, 4, 12, 12)
        totals = (
            (cap, min(plain.optimum(lists.answers, lists.guesses, mode, cap).values())) for cap in itertools.count(1)
        )
        cap, total = next(found for found in totals if found[1] < math.inf)
        search = SmallestCap(WordleGame(lists, mode), Terms(shortlist="all"))
        assert (search.run()[0].total, search.cap, search.at_least) == (total, cap, cap)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_cores_refute_just_the_openers_that_the_exact_search_does(mode):
    game = WordleGame(large_lists(1, 5, 450, 300, "abcdefghijklmnop"), mode)
    search, solver = CapSearch(game, 4), Solver(game)
    tried = game.lists.guesses[::25]
    kept = [search.keeps(opener, 10**12) for opener in tried]
    assert kept == [solver.value(game.start, 4, forced=[opener]).status == "exact" for opener in tried]
    assert search._lessons.learnt[0] and len(set(kept)) == 2


def test_cores_go_on_refuting_after_one_opener_has_kept_a_cap_of_four(monkeypatch):
    game = WordleGame(large_lists(1, 4, 300, 100, "abcdefghijklmnopqr"), "normal")
    solver = Solver(game)
    values = {opener: solver.value(game.start, 4, forced=[opener]) for opener in game.lists.guesses}
    asked, solve = [], openers.OpenerSolver.solve
    monkeypatch.setattr(openers.OpenerSolver, "solve", lambda *given: asked.append(given) or solve(*given))
    results = openers.OpenerSearch(game, Terms(4, shortlist="all")).run()
    assert {result.opening[0]: result.status for result in results} == {o: v.status for o, v in values.items()}
    assert results[0].total == values[results[0].opening[0]][0] and len(asked) < 20


def test_the_command_and_the_player_find_the_least_cap(tmp_path):
    (tmp_path / "answers.txt").write_text("\n".join(TRAP))
    (tmp_path / "guesses.txt").write_text("blimp\n")
    arguments = ["wordle", "optimal", "--answers", "answers.txt", "--guesses", "guesses.txt", "--max-guesses"]
    best = rows(guesslab(*arguments, "least", cwd=tmp_path).stdout)[0]
    assert (best["opener"], best["total"], best["max_guesses"], best["proven"]) == ("blimp", "17", "4", "true")
    assert "max_guesses" in guesslab(*arguments, "fewest", cwd=tmp_path, ok=False).stderr
    player = Wordle(TRAP, ["blimp"], strategy="smallest-cap", max_guesses=2)
    assert sorted(map(player.depth, TRAP)) == [2, 2, 2, 2, 2, 3, 4]


@pytest.mark.long
def test_a_run_says_what_always_suffices_and_which_answers_trap(tmp_path):
    project = Project(tmp_path)
    (tmp_path / "answers.txt").write_text("\n".join(TRAP))
    (tmp_path / "guesses.txt").write_text("blimp\n")
    entry = {"name": "trap", "answers": "a", "guesses": "g", "openers": ["auto", "batch"]}
    wordle = {"lists": [entry], "modes": ["normal"], "strategies": ["optimal", "smallest-cap"]}
    project.configure(
        studies=["wordle"], corpora={"a": {"path": "answers.txt"}, "g": {"path": "guesses.txt"}}, wordle=wordle
    )
    project.run()
    found = [(row["opener"], row["max"], row["proven"]) for row in project.table("wordle_summary")[2:]]
    assert found == [("blimp", "4", "true"), ("batch", "5", "true")]
    assert "4 guesses always suffice and 3 do not, even" in (project.results / "report.html").read_text()
    ordinary = {(row["opener"], row["answer"]): row for row in project.table("wordle_ordinary")}
    assert len(ordinary) == 14
    assert (float(ordinary["batch", "watch"]["mean"]), float(ordinary["batch", "watch"]["lost"])) == pytest.approx(
        (4.5, 1 / 6)
    )


@pytest.mark.long
@pytest.mark.parametrize("opener", ["salet", "adieu"])
def test_the_ordinary_player_has_the_reference_values(opener):
    game = Wordle()._session.game
    found = ordinary_play(game, [opener], 6)
    for row in (row for row in reference("wordle_ordinary") if row["opener"] == opener):
        part = game.lists.answers.index(row["answer"]) if row["answer"] else slice(None)
        expected = float(row["mean"]), float(row["lost"])
        assert (found.mean[part].mean(), found.lost[part].mean()) == pytest.approx(expected, abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "opener", "total"), [("normal", "salet", "7920"), ("hard", "palet", "8206")])
def test_five_guesses_always_suffice_on_the_classic_lists_and_four_do_not(mode, opener, total):
    best = rows(guesslab("wordle", "optimal", "--mode", mode, "--max-guesses", "least", "--shortlist", "all").stdout)[0]
    assert (best["opener"], best["total"], best["max_guesses"], best["proven"]) == (opener, total, "5", "true")
