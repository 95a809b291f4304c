"""`compare` and `play` of the word games, and the notebook that shows them."""

import json
import subprocess
import sys

import pytest
from plain import wordle as plain
from support import EXAMPLES, reference
from wordle_games import large_lists

from guesslab import GuesslabError, Hangman, Wordle

LISTS = large_lists(2, 4, 40, 30)


def last(candidates, history, allowed):
    allowed.clear()
    return candidates.pop()


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_wordles_rows_are_those_of_plain_play(mode):
    player = Wordle(LISTS.answers, LISTS.guesses, mode=mode)
    assert (player.answers, player.guesses) == (LISTS.answers, LISTS.guesses)
    table = player.compare(last, "entropy", "optimal", threshold=5)
    assert table.columns == ["strategy", "total", "mean", "max", "gap", "proven"]
    assert table.select("strategy", "proven").rows() == [("last", None), ("entropy", None), ("optimal", True)]
    assert table["gap"].to_list() == (table["total"] - table["total"][2]).to_list()
    games = player.play("entropy", threshold=5)
    paths = Wordle(LISTS.answers, LISTS.guesses, mode=mode, threshold=5).path
    assert games.rows() == [(answer, len(paths(answer)), paths(answer)) for answer in LISTS.answers]
    assert table.row(1)[1:4] == (games["cost"].sum(), games["cost"].mean(), games["cost"].max())
    assert player.compare("entropy")["gap"].to_list() == [None]


def test_an_opener_holds_for_every_strategy():
    answers, opener = LISTS.answers[:12], LISTS.guesses[0]
    player = Wordle(answers, [opener], opener=opener)
    best = plain.optimum(answers, player.guesses, "normal", 6, openings=[opener])
    assert player.compare("optimal")["total"].to_list() == list(best.values())
    assert {moves[0] for moves in player.play(last)["moves"]} == {opener}


def test_hangmans_rows_are_the_references():
    player = Hangman("lalka-summary")
    for row in (row for row in reference("letters") if row["corpus"] == "lalka-summary"):
        assert player.compare(row["strategy"], threshold=int(row["threshold"]))["total"][0] == int(row["total"])
    table = player.compare("optimal", "fewest-losses")
    assert (table["total"][0], table["lost"][1], table["proven"].all()) == (1914, 4, True)
    games = Hangman(["cat", "cot", "dog"]).play(lambda candidates, history, allowed: allowed[0])
    assert games.rows() == [("cat", 1, ["a"]), ("cot", 2, ["a", "c"]), ("dog", 2, ["a", "c"])]


@pytest.mark.parametrize("player", [Wordle(["ab", "cd", "ce"]), Hangman(["ab", "cd", "ce"])], ids=type)
def test_faults_name_the_position_and_leave_the_object_usable(player):
    def broken(candidates, history):
        raise KeyError("mine")

    def interrupted(candidates, history):
        raise KeyboardInterrupt

    with pytest.raises(KeyError) as caught:
        player.compare(broken)
    assert caught.value.__notes__ == ["in strategy 'broken', at the start, with 3 candidates (ab, cd, ce)"]
    assert caught.traceback[-1].name == "broken"
    with pytest.raises(KeyboardInterrupt):
        player.play(interrupted)
    with pytest.raises(GuesslabError, match="played 'zz'"):
        player.play(lambda candidates, history: "zz")
    with pytest.raises(GuesslabError, match="Did you mean 'entropy'"):
        player.compare("entrpy")
    with pytest.raises(GuesslabError, match="threshold"):
        player.compare("entropy", threshold=-1)
    assert len(player.play("entropy")) == 3


@pytest.mark.long
def test_the_tour_runs(tmp_path):
    cells = json.loads((EXAMPLES / "tour.ipynb").read_text(encoding="utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    script = f"import matplotlib\nmatplotlib.use('agg')\n{code}\nprint(table['total'].to_list())"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.endswith("[5801, 5722, 5696, 5668, 5625]\n")
