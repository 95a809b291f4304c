"""Every strategy by the number of questions that it needs."""

from typing import cast

import numpy as np
import polars as pl
from matplotlib.container import BarContainer

from guesslab._base.wording import counted
from guesslab._charts.contest import BAND, OWN_ROWS
from guesslab._charts.figure import Drawing, figure
from guesslab._charts.look import GREY, INK, SMALL, bars, curve, dots, plain_numbers, whole_numbers
from guesslab._charts.sheet import Sheet
from guesslab._charts.tree_top import Tiles, draw_tree
from guesslab._studies.letters.figures.arms import HARDEST, draw_families, look_of, shown_arms
from guesslab._studies.letters.results import LettersContest


@figure(
    "letters_solved",
    "Words solved within a number of questions",
    "Every word is played once, so the curves are exact. The dotted line marks 80% of the words, and each label ends "
    "with the questions that reach it. The original study counts attempts, which are one more.",
)
def solved(sheet: Sheet, contest: LettersContest) -> Drawing | None:
    arms, subject = shown_arms(contest, "total")
    if not arms:
        return None
    for axes in draw_families(sheet, contest, arms, "letters_distribution", "questions", lambda arm: f"{arm.p80}"):
        axes.axhline(0.8, color=GREY, linestyle=":")
    reading = "The best tree is chosen for its mean, so another curve may pass it at single steps."
    table = contest.results.rows("letters_distribution", arms)
    return Drawing(table, subject, reading=reading if contest.searched("total") else "")


@figure(
    "letters_length",
    "Questions by word length",
    "The bars count the words of each length: a mean over a handful of words says little about that length. The only "
    "word of its length needs no question, and has no point.",
)
def length(sheet: Sheet, contest: LettersContest) -> Drawing | None:
    arms, subject = shown_arms(contest, "total")
    table = contest.results.rows("letters_by_length", arms)
    if table.filter(pl.col("words") > 1).is_empty():
        return None
    cost, count = sheet.grid([max(0.36 * sheet.width, 15), 9], sharex=True)
    for arm in arms:
        rows = table.filter(pl.col("words") > 1, **arm.key)
        curve(cost, rows["length"], rows["mean"], **look_of(contest, arm))
        if arm.verdict and not arm.verdict.proven:
            cost.fill_between(rows["length"], rows["lower_bound"] / rows["words"], rows["mean"], **BAND)
    cost.set(ylabel="Mean questions", ylim=(0, None))
    lengths = table.unique("length", keep="first", maintain_order=True)
    bars(count, lengths["length"], lengths["words"], color="#b5b5b5", orient="v")
    crowded = (np.ptp(lengths["length"].to_numpy()) + 2) * len(f"{max(lengths['words']):,}") * 0.52 > sheet.width - 5
    count.bar_label(
        cast(BarContainer, count.containers[0]), fmt="{:,.0f}", size=SMALL, rotation=90 if crowded else 0, padding=2
    )
    count.set(xlabel="Word length (letters)", ylabel="Words", yticks=[])
    count.margins(y=0.9 if crowded else 0.3)
    count.grid(False)
    whole_numbers(count.xaxis)
    return Drawing(table, subject)


@figure(
    "letters_sampling",
    "How far an estimate from random secrets can stray",
    "A study that draws its secrets at random lands inside the bar at least 95% of the time; the bars are computed "
    "from all words. All rows share the same draws, so their dots tend to stray together: they are one sample.",
)
def sampling(sheet: Sheet, contest: LettersContest) -> Drawing | None:
    arms, subject = shown_arms(contest, "total", OWN_ROWS)
    if not arms:
        return None
    table = contest.results.rows("letters_sampling", arms)
    names = [arm.label for arm in arms]
    panels = sheet.rows(names, names, beside=True)
    places = range(len(arms))
    for axes, name, title in zip(panels, ("mean", "p80"), ("Mean", "80% mark"), strict=True):
        axes.use_sticky_edges = False
        low, high, exact = (table[column] for column in (f"{name}_low", f"{name}_high", f"exact_{name}"))
        bars(
            axes,
            places,
            high - low,
            sheet.bar,
            left=(low - exact).to_numpy(),
            color="#a9cde3",
            label="95% of all sets of draws",
        )
        dots(axes, table[f"sample_{name}"] - exact, places, 1.15, color=INK, label="this seed's draws")
        axes.axvline(0, color=GREY, linestyle=":")
        axes.set(title=title, xlabel="Error (questions)")
    plain_numbers(panels[0].xaxis)
    whole_numbers(panels[1].xaxis)
    return Drawing(table, f"{subject}; the same {counted(table['repetitions'][0], 'draw')} in every row")


@figure(
    "letters_tree",
    "The first three questions of a tree",
    "The largest branches for the commonest word length. Tiles show where the last letter asked stands, and are all "
    "blank after a miss. Then come the letter to ask next, the words left, and their mean number of questions from "
    "the start.",
)
def tree(sheet: Sheet, contest: LettersContest) -> Drawing | None:
    results = contest.results
    arms = (
        [arm for arm in contest.ranked("total") if arm.aim in (None, "total")] if "tree_top" in results.tables else []
    )
    best = next((arm for arm in arms if len(results.rows("tree_top", [arm]))), None)
    if not best:
        return None
    top = results.rows("tree_top", [best])
    size = top["length"][0]

    def tiles(letter: str, reply: str) -> Tiles:
        shown = "" if reply == f"no {letter}" else reply
        return [(letter, "G") if shown[place : place + 1] == letter else ("", "B") for place in range(size)]

    draw_tree(sheet, top, tiles, "questions")
    return Drawing(top, f"{contest.corpus}, words of {counted(size, 'letter')}; {best.label}")


@figure(
    "letters_hardest",
    "The words that take the most questions",
    "As played by the strategy named. Which words are hard depends on the strategy.",
)
def hardest(sheet: Sheet, contest: LettersContest) -> Drawing | None:
    best = contest.ranked("total")[0]
    table = contest.results.rows("letters_hardest", [best]).filter(pl.col("questions") > 0).head(HARDEST)
    if table.is_empty():
        return None
    (axes,) = sheet.rows(table["word"].to_list())
    bars(axes, range(len(table)), table["questions"], sheet.bar)
    for place, (count, asked) in enumerate(table.select("questions", "asked").iter_rows()):
        sheet.note(axes, f"{count}: {asked if sheet.narrow else ' '.join(asked)}", count, place)
    axes.set(xlabel="Questions, and the letters asked", xlim=(0, table["questions"][0]))
    whole_numbers(axes.xaxis)
    return Drawing(table, f"{contest.subject}; {best.label}", reading=contest.ties_below(best, table, "questions"))
