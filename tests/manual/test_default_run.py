"""Checks on the results of `make`, which .ci/run runs after it: `make test-default`."""

import polars as pl
import promised
import pytest
from support import ROOT, reference

from guesslab import load_table

pytestmark = pytest.mark.default_run
RESULTS = ROOT / "results"


def test_the_documented_files_are_published():
    assert [name for name in promised.FILES if not (RESULTS / name).is_file()] == []


def test_the_ten_best_openers_are_proven_in_each_mode():
    ranked = table("wordle_optimal").filter(pl.col("rank") <= 10, list="classic").select("mode", "opener", "total")
    classic = [row for row in reference("wordle_optimal") if (row["answers"], row["max_guesses"]) == ("2315", "6")]
    assert ranked.rows() == [
        (row["mode"], row["opener"], int(row["total"])) for row in classic if row["mode"] != "strict"
    ]
    assert set(ranked.rows()) <= set(table("wordle_trees").filter(list="classic").select(ranked.columns).rows())


@pytest.mark.parametrize("wanted", reference("thresholds"), ids=lambda row: "-".join(row.values()))
def test_the_threshold_curves_have_the_reference_totals(wanted):
    if wanted["game"] == "letters":
        curve = table("letters_thresholds").filter(corpus=wanted["words"], strategy=wanted["strategy"])
    else:
        arm = {"list": wanted["words"], "mode": wanted["mode"], "strategy": wanted["strategy"]}
        curve = table("wordle_thresholds").filter(**arm, opener=wanted["opener"])
    assert curve.filter(pl.col("threshold") <= int(wanted["threshold"]))["total"][-1] == int(wanted["total"])


def table(name):
    return load_table(name, ROOT)


def row(name, **where):
    return table(name).filter(**where).row(0, named=True)


def assert_quoted(page, *quotes):
    text = " ".join((ROOT / page).read_text(encoding="utf-8").split())
    assert [quote for quote in quotes if quote not in text] == []


def cells(*values):
    return "| " + " | ".join(f"{value:,}" if isinstance(value, int) else value for value in values) + " |"


def test_the_default_run_settles_what_the_manual_says_it_does():
    optima = table("wordle_summary").filter(strategy="optimal", auto=True)
    assert optima.select(pl.col("openers_settled") == pl.col("openers_allowed")).to_series().to_list() == [True] * 4
    lengths = table("letters_by_length").drop_nulls("aim")
    assert lengths.filter(corpus="lalka-summary")["proven"].all()
    open_cases = lengths.filter(corpus="english", proven=False).group_by("aim").agg(pl.col("length").max())
    assert dict(open_cases.iter_rows()) == {"total": 4, "misses": 6}
    assert lengths.filter(pl.col("lives_needed").is_null(), aim="lost").select("corpus", "length").rows() == [
        ("english", 4),
        ("english", 5),
        ("english", 6),
    ]


def test_the_readme_quotes_the_tables():
    lalka = {"corpus": "lalka-summary"}
    off, on = (row("letters_summary", **lalka, strategy="frequency-hits", threshold=t) for t in (0, 5))
    best, safest = (row("letters_summary", **lalka, strategy=name) for name in ("optimal", "fewest-losses"))
    english = row("letters_summary", corpus="english", strategy="fewest-losses")
    normal, hard = (row("wordle_summary", list="classic", strategy="optimal", mode=m) for m in ("normal", "hard"))
    entropy = row("wordle_summary", list="classic", strategy="entropy")
    short, long = (row("menace_summary", experiment=name) for name in ("classroom", "long-run"))
    assert_quoted(
        "README.md",
        f"from {off['p80'] + 1} to {on['p80'] + 1}. The proven optimum needs {best['mean']:.2f} questions a word",
        f"that strategy's {on['mean']:.2f}",
        f"loses {safest['lost']} of the {safest['words']} words",
        f"and {english['lost']:,} of {english['words']:,} English",
        f"`{normal['opener']}` solves the {normal['answers']:,} classic answers in {normal['total']:,} guesses",
        f"({hard['total']:,} in hard mode)",
        f"none of the {normal['openers_settled']:,} openers does better. Greedy entropy takes {entropy['total']:,}",
        f"earns {short['final_reward']:.2f} a game against a random opponent after the classroom's {short['games']:,}",
        f"{long['final_reward']:.2f} after {long['games']:,}, still rising. The ceiling is {long['ceiling']:.2f}",
    )
    before, last = table("menace_checkpoints").filter(experiment="long-run")["reward"].tail(2)
    assert before < last


def test_the_letter_games_page_quotes_the_tables():
    arms = table("letters_summary").filter(pl.col("aim").is_null(), pl.col("threshold").is_in([0, 5]))
    for (strategy, threshold), rows in arms.group_by("strategy", "threshold"):
        numbers = [number for arm in rows.select("total", "p80", "misses", "lost").rows() for number in arm]
        assert_quoted(
            "docs/letters.md", cells(f"`{strategy}`, threshold 5" if threshold else f"`{strategy}`", *numbers)
        )
    found = [row("letters_summary", corpus="english", aim=aim)[aim] for aim in ("total", "misses", "lost")]
    assert_quoted("docs/letters.md", "| {:,} | | {:,} | {:,} |".format(*found))
    for aim in ("total", "misses", "lost"):
        proven = table("letters_by_length").filter(corpus="english", aim=aim, proven=True)
        assert_quoted("docs/letters.md", cells(*proven[aim]))
    assert_quoted("docs/letters.md", cells(*proven["lives_needed"].drop_nulls()))


def test_wordles_page_quotes_the_tables():
    for (strategy,), rows in table("wordle_summary").filter(list="classic", threshold=0).group_by("strategy"):
        arms = rows.sort("auto", "mode", descending=True).to_dicts()
        totals = [f"{arm['total']:,}" + (f" ({arm['over_cap']})" if arm["over_cap"] else "") for arm in arms]
        assert_quoted("docs/wordle.md", cells(f"`{strategy}`", arms[0]["opener"], *totals))


def test_wordles_page_quotes_the_ten_best_openers():
    for (mode,), best in table("wordle_optimal").filter(pl.col("rank") <= 10, list="classic").group_by("mode"):
        assert_quoted("docs/wordle.md", cells(mode, *best["opener"]), cells(*best["total"]))


def test_menaces_page_quotes_the_tables():
    def percent(arm, key):
        return f"{100 * arm[key]:.1f} ± {arm[f'{key}_se']:.1%}" if arm[key] else "0"

    lines = {
        cells(
            arm["games"],
            f"{arm['final_reward']:.3f} ± {arm['final_reward_se']:.3f}",
            f"{arm['ceiling']:.3f}",
            percent(arm, "loss_to_perfect"),
            percent(arm, "died"),
        )
        for arm in table("menace_summary").to_dicts()
    }
    quoted = [
        line[line.index("|", 1) :] for line in (ROOT / "docs/menace.md").read_text().splitlines() if "% |" in line
    ]
    assert quoted
    assert set(quoted) <= lines
    checkpoints = table("menace_checkpoints").filter(experiment="long-run").select("reward", "games").rows()
    assert_quoted("docs/menace.md", *(f"{checkpoints[at][0]:.2f} after {checkpoints[at][1]:,}" for at in (-5, -3, -1)))
