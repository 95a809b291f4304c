"""What the report says of partial results, and how two runs are compared."""

import json
import re
import shlex
import shutil

import polars as pl
import pytest
from support import Project, stored_by_a_release

from guesslab._audit.comparison import compare
from guesslab._framework.contest import Curve
from guesslab._framework.results import Results
from guesslab._report import leaderboard
from guesslab._studies.letters.results import LettersResults
from guesslab._studies.menace.config import Variant
from guesslab._studies.menace.results import MenaceResults
from guesslab._studies.menace.steps.train_menace import _columns
from guesslab._studies.wordle.results import WordleResults

EXACT, PRUNED = ("abc", 10, 10, "exact"), ("bcd", None, 11, "pruned")


def contest(*rows):
    """Of a list of three words, whose first row is the best opener's."""
    key = {"list": "tiny", "mode": "hard"}
    openers = pl.DataFrame(rows, {"opener": str, "total": int, "lower_bound": int, "status": str}, orient="row")
    arm = key | openers.row(0, named=True) | {"strategy": "optimal", "auto": True, "mean": 2.5, "openers_allowed": 3}
    tables = {
        "wordle_lists": pl.DataFrame([{"list": "tiny", "answers": 4, "guesses": 3, "weight": 4}]),
        "wordle_optimal": openers.with_columns(**{name: pl.lit(value) for name, value in key.items()}),
        "wordle_summary": pl.DataFrame([arm | {"threshold": 0}]),
    }
    return WordleResults(tables, {"max_guesses": 3}).contests[0]


@pytest.mark.parametrize(
    ("rows", "proven", "said"),
    [
        ([EXACT, PRUNED, ("cde", None, None, "impossible")], True, "the best possible play opens with “abc”, and"),
        ([EXACT, PRUNED, ("cde", None, 10, "budget")], True, "That is proven by our search"),
        ([EXACT, ("cde", 10, 10, "exact"), PRUNED], True, "“abc” (tied with cde)"),
        ([EXACT, PRUNED, ("cde", None, 9, "budget")], False, "the best play found opens with “abc”"),
        ([EXACT, PRUNED], False, "best play from the 2 openers searched"),
        ([EXACT, PRUNED, ("abc,bcd", 12, 12, "exact")], False, "That leaves out 1 opener, and one may do better"),
        ([("abc", None, None, "impossible")], False, "The 1 opener searched cannot keep the cap"),
        ([("abc", None, 9, "budget"), ("bcd", None, None, "impossible")], False, "there may be one"),
    ],
)
def test_a_partial_search_never_reads_as_a_proof(rows, proven, said):
    found = contest(*rows)
    assert found.verdict.proven == proven
    assert said in found.finding
    assert ("best possible" in found.finding) == proven
    assert ["not a proven optimum" in score.message for score in found.results.scores()] in ([], [not proven])


@pytest.mark.parametrize(
    ("totals", "said"),
    [
        ([9, 8, 7, 6], "The best thresholds, which tie, are 9 to always, at 6.000 x against 9.000 without it."),
        ([9, 8, 7, 8], "The best threshold is 8, at"),
        ([9, 7, 8, 7], "are 5 to 7 and 9 to always, at"),
        ([7, 8, 7, 8], "never helps"),
    ],
)
def test_the_best_threshold_names_its_ties(totals, said):
    assert said in Curve(pl.DataFrame({"threshold": [0, 5, 8, 9], "total": totals, "mean": totals})).finding("x")


@pytest.mark.parametrize(
    ("totals", "advice"), [([9, 7, 8, 7], "Leave it always on."), ([9, 7, 8, 8], ""), ([7, 8, 8, 7], "Leave it off.")]
)
def test_plain_advice_is_given_only_where_an_end_is_best(totals, advice):
    assert Curve(pl.DataFrame({"threshold": [0, 5, 8, 9], "total": totals})).advice == advice


def learners(rewards, **shared):
    """An experiment with a variant for each number of beads, from its trials' final rewards."""
    summary, trials = [], []
    for beads, values in rewards.items():
        key = {"experiment": "x", "variant": str(beads)}
        settings = _columns(Variant(beads=beads, **shared).model_dump()) | {"trials": len(values)}
        summary.append(key | settings | {"final_reward": sum(values) / len(values), "final_reward_se": 0.5})
        trials += [key | {"final_reward": value} for value in values]
    return MenaceResults({"menace_summary": pl.DataFrame(summary), "trials": pl.DataFrame(trials)})


@pytest.mark.parametrize(
    ("rewards", "said", "at_the_edge"),
    [
        ({2: [1, 2, 3], 3: [1.1, 2.1, 3.11], 4: [0, 1, 2]}, "The best is “3 beads a colour”", False),
        ({2: [1, 2, 3], 3: [3, 2, 1.5], 4: [0, 0, 0]}, "no clear winner", False),
        ({2: [1, 2, 3], 3: [2, 3, 4]}, "The best is “3 beads a colour”", True),
        ({1: [2, 3, 4], 3: [1, 2, 3]}, "The best is “1 bead a colour”", False),
        ({1: [2], 3: [1]}, "one trial cannot show", False),
    ],
)
def test_a_sweep_has_a_winner_only_beyond_the_paired_error(rewards, said, at_the_edge):
    results = learners(rewards)
    assert said in results.comparison(results.variants)
    assert ("edge of the grid in beads" in results.comparison(results.variants)) == at_the_edge


def test_only_the_classrooms_own_rules_give_the_classroom_result():
    assert learners({3: [1.0]}).classroom
    assert not learners({3: [1.0]}, reinforcement={"win": 9}).classroom
    assert not learners({4: [1.0]}).classroom


def test_the_leaderboards_headline_gives_each_contests_winner_and_who_failed():
    row = {"study": "s", "kind": "entry", "status": "ok", "measure": "guesses", "higher_is_better": False}
    row |= {"message": None, "se": None}
    table = [
        row | {"contest": "one", "entry": "a", "score": 5.0, "best_rank": 1},
        row | {"contest": "one", "entry": "b", "score": 6.0, "best_rank": 2},
        row | {"contest": "two", "entry": "c", "status": "timeout"},
    ]
    assert leaderboard.CHAPTER.headline(Results({"leaderboard": pl.DataFrame(table)})).text == (
        "Contest one (s): a wins among 2 scored entries, with 5 guesses. "
        "Contest two (s): No entry has a score. Failed: c."
    )


def letters(featured, p80s):
    rows = [{"corpus": "c", "strategy": "s", "threshold": threshold, "p80": p80} for threshold, p80 in p80s.items()]
    return LettersResults({"letters_summary": pl.DataFrame(rows)}, {"featured_threshold": featured})


@pytest.mark.parametrize(
    ("new", "lines"),
    [
        (letters(5, {0: 9, 5: 7, 8: 6}), []),
        (letters(8, {0: 9, 5: 7, 8: 6}), ["threshold=5 → 8 (featured): p80 7 → 6"]),
        (letters(4, {0: 9, 4: 8}), ["threshold=5 → 4 (featured): p80 7 → 8", "threshold=8 (only in a): p80 6"]),
        (letters(5, {0: 10, 5: 7, 8: 6, 9: 6}), ["threshold=0: p80 9 → 10", "threshold=9 (only in b): p80 6"]),
    ],
)
def test_runs_are_compared_by_their_featured_thresholds(new, lines):
    found = compare("letters", ("a", "b"), letters(5, {0: 9, 5: 7, 8: 6}), new).lines()
    assert [line.removeprefix("corpus=c strategy=s ") for line in found] == lines


def test_a_strategys_own_opener_is_compared_whatever_the_word():
    arm = {"list": "l", "mode": "hard", "strategy": "optimal", "auto": True, "threshold": 0}
    runs = [{"wordle_summary": pl.DataFrame([arm | {"opener": word, "total": len(word)}])} for word in ("ab", "cde")]
    (line,) = compare("wordle", ("a", "b"), *map(WordleResults, runs)).lines()
    assert "opener=ab → cde" in line
    assert line.endswith("total 2 → 3")


@pytest.mark.long
def test_diff_draws_a_released_run_beside_a_new_one(finished, tmp_path):
    both = stored_by_a_release("store-format-1", tmp_path / "old")
    history = (finished.results / "runs" / "history.tsv").read_text()
    released = (both.results / "runs" / "history.tsv").read_text()
    shutil.copytree(finished.results, both.results, dirs_exist_ok=True)
    (both.results / "runs" / "history.tsv").write_text(released + history)

    said = both.command("diff", "--figure", "both.svg").stdout
    assert f"corpus=tiny strategy=optimal threshold=0 (only in {released.split()[0]}): total" in said
    drawn = (both.folder / "both.svg").read_text(encoding="utf-8")
    assert f"{float(finished.table('letters_summary')[0]['mean']):.3f} (second only)" in drawn
    assert "Final reward" in drawn
    refused = both.command("diff", "--figure", "both.docx", ok=False)
    assert ".png, .svg or .pdf" in refused.stderr
    assert refused.stdout == ""


@pytest.mark.long
def test_the_command_for_an_openers_total_runs_as_it_is_printed(tmp_path):
    project = Project(tmp_path)
    (tmp_path / "my_words.txt").write_text("batch\ncatch\nhatch\nblimp\ncrane\nslate\n")
    lists = "{lists: [{name: few, answers: few}], strategies: [optimal], modes: [normal], shortlist: 1}"
    (tmp_path / "Jo's $1.yaml").write_text(
        f"studies: [wordle]\ncorpora: {{few: {{path: my_words.txt}}}}\nwordle: {lists}"
    )
    project.run("--configfile", "Jo's $1.yaml")
    page = (project.results / "report.html").read_text(encoding="utf-8")
    command = json.loads(re.search(r'"[^"]*guesslab wordle optimal(\\.|[^"])*"', page)[0]).partition("\nguesslab ")[2]
    assert "crane" in project.command(*shlex.split(command.replace("{}", "crane"))).stdout
