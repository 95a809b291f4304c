"""What the report says of partial results, and how two runs are compared."""

import shutil
import zipfile

import polars as pl
import pytest
from support import ROOT, Project

from guesslab._pipeline.config import STUDIES
from guesslab._report.comparison import Side, compare
from guesslab._report.leaderboard import chapter as leaderboard
from guesslab._studies.wordle.chapter.optimum import Search
from guesslab._study.heuristic import best_threshold

EXACT, PRUNED = ("abc", 10, 10, "exact"), ("bcd", None, 11, "pruned")


def search(*rows):
    lists = pl.DataFrame([{"list": "tiny", "answers": 4, "guesses": 3, "weight": 4}])
    table = pl.DataFrame(rows, {"opener": str, "total": int, "lower_bound": int, "status": str}, orient="row")
    return Search({"wordle_lists": lists}, table.with_columns(list=pl.lit("tiny"), mode=pl.lit("hard")), 3)


@pytest.mark.parametrize(
    ("rows", "proven", "said"),
    [
        ([EXACT, PRUNED, ("cde", None, None, "impossible")], True, "abc is the best of all 3 openers"),
        ([EXACT, PRUNED, ("cde", None, 10, "budget")], True, "abc is the best of all 3 openers"),
        ([EXACT, PRUNED, ("cde", None, 9, "budget")], False, "may yet do better, though not better than 9"),
        ([EXACT, PRUNED], False, "the 2 searched, out of 3 openers"),
        ([EXACT, PRUNED, ("abc,bcd", 12, 12, "exact")], False, "not searched may do better"),
        ([("abc", None, None, "impossible")], False, "within 3 guesses is proven impossible for the 1 searched"),
        ([("abc", None, 9, "budget"), ("bcd", None, None, "impossible")], False, "there may be one"),
    ],
)
def test_a_partial_search_never_reads_as_a_proof(rows, proven, said):
    found = search(*rows)
    assert found.proven == proven
    assert said in found.summary()
    assert found.verdicts()["verdict"].n_unique() == len(rows)


@pytest.mark.parametrize(
    ("totals", "said"),
    [
        ([9, 8, 7], "8, at 7.000 x. That is only the largest tried"),
        ([9, 7, 7], "is 5, at"),
        ([7, 7, 8], "No threshold"),
    ],
)
def test_the_best_threshold(totals, said):
    text = best_threshold(pl.DataFrame({"threshold": [0, 5, 8], "total": totals, "mean": totals}), "x")
    assert said in text
    assert ("largest" in text) == ("largest" in said)


def test_a_leaderboard_of_failures_has_no_leader():
    row = {"study": "s", "contest": "c", "entry": "e", "kind": "entry", "status": "timeout"}
    assert "All 2 entries failed" in leaderboard.CHAPTER.headline({"leaderboard": pl.DataFrame([row, row])}, {}).text


def letters(name, featured, p80s):
    rows = [{"corpus": "c", "strategy": "s", "threshold": threshold, "p80": p80} for threshold, p80 in p80s.items()]
    return Side(name, rows, {"thresholds": list(p80s), "featured_threshold": featured})


@pytest.mark.parametrize(
    ("new", "lines"),
    [
        (letters("b", 5, {0: 9, 5: 7, 8: 6}), []),
        (letters("b", 8, {0: 9, 5: 7, 8: 6}), ["threshold=5 → 8 (featured): p80 7 → 6"]),
        (letters("b", 5, {0: 9, 4: 8}), ["threshold=5 → 4 (featured): p80 7 → 8", "threshold=8 (only in a): p80 6"]),
        (letters("b", 5, {0: 10, 5: 7, 8: 6, 9: 6}), ["threshold=0: p80 9 → 10", "threshold=9 (only in b): p80 6"]),
    ],
)
def test_runs_are_compared_by_their_featured_thresholds(new, lines):
    found = compare(STUDIES["letters"], letters("a", 5, {0: 9, 5: 7, 8: 6}), new).lines()
    assert [line.removeprefix("corpus=c strategy=s ") for line in found] == lines


def test_a_strategys_own_opener_is_compared_whatever_the_word():
    arm = {"list": "l", "mode": "hard", "strategy": "optimal", "auto": True, "threshold": 0}
    section = {"thresholds": [0], "featured_threshold": 5}
    old, new = (Side(word, [arm | {"opener": word, "total": len(word)}], section) for word in ("ab", "cde"))
    (line,) = compare(STUDIES["wordle"], old, new).lines()
    assert "opener=ab → cde" in line
    assert line.endswith("total 2 → 3")


@pytest.mark.long
def test_diff_draws_a_released_run_beside_a_new_one(finished, tmp_path):
    with zipfile.ZipFile(ROOT / "tests" / "fixtures" / "store-format-1.zip") as archive:
        archive.extractall(tmp_path / "old")
    history = (finished.results / "runs" / "history.tsv").read_text()
    both = Project(tmp_path / "old")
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
