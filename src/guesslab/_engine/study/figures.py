"""The figures of a guessing game. Each is named for its study when it is saved."""

from dataclasses import replace
from math import inf
from typing import Any

import polars as pl
from matplotlib.axes import Axes

from guesslab._base.wording import chance
from guesslab._charts.contest import OVER_THE_CAP, draw_nothing, ladder_figure, threshold_figure
from guesslab._charts.figure import SOURCE, Drawing, Figure, figure
from guesslab._charts.look import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE,
    RED,
    TILES,
    bars,
    dots,
    percentages,
    whole_numbers,
)
from guesslab._charts.saving import read_inputs, save_figures
from guesslab._charts.sheet import Sheet
from guesslab._charts.tree_top import draw_tree
from guesslab._engine.study.results import GuessingArm, GuessingContest, GuessingResults
from guesslab._framework.claims import claim
from guesslab._framework.contest import with_best_own
from guesslab._store.job import Job

_AT_EACH_END = 15
_MOST_ROWS = 25


@figure(
    "openers",
    "The openers that tell most and least",
    "Every allowed word is ranked by the information that its reply gives on average; each bit halves the "
    "candidates. Beside a bar stand its bits, the number of replies that it can get, and the most answers "
    "that it can leave. The opener that tells most need not be the one that wins soonest.",
    key=True,
)
def extremes(sheet: Sheet, results: GuessingResults) -> Drawing:
    openers = results.tables[f"{results.STUDY}_openers"]
    ends = {"Most information": openers.head(_AT_EACH_END)}
    if len(openers) > _AT_EACH_END:
        ends["Least information"] = openers.slice(_AT_EACH_END).tail(_AT_EACH_END)
    names = ([f"{rank:,}. {word}" for rank, word in rows.select("rank", "word").iter_rows()] for rows in ends.values())
    panels = sheet.rows(*names, beside=True, sharex=True)
    for axes, (title, rows), colour in zip(panels, ends.items(), (BLUE, ORANGE), strict=False):
        bars(axes, range(len(rows)), rows["entropy"], sheet.bar, color=colour)
        for place, (bits, patterns, most) in enumerate(rows.select("entropy", "buckets", "max").iter_rows()):
            sheet.note(axes, f"{bits:.2f} · {patterns:,} · {most:,}", bits, place)
        axes.set(title=f"{title}\nbits · replies · worst case", xlabel="Expected information (bits)")
        axes.set_xlim(0, max(openers["entropy"][0], 0.1))
        axes.grid(False)
    top = openers.row(0, named=True)
    finding = f"No opener tells more than “{top['word']}”, with {top['entropy']:.2f} bits."
    return Drawing(pl.concat(ends.values()), results.subject, finding)


@figure(
    "entropy",
    "Every opener's information against its worst case",
    "One dot for each allowed word. The worst case is the largest number of answers that give the same reply.",
)
def entropy(sheet: Sheet, results: GuessingResults) -> Drawing:
    table = results.tables[f"{results.STUDY}_openers"].select(results.ARM.KEY[0], "word", "entropy", "max", SOURCE)
    (axes,) = sheet.panels()
    x = table["entropy"].to_numpy()
    y = table["max"].to_numpy()
    many = len(table) > 500
    dots(axes, x, y, 0.5 if many else 1, color=BLUE, alpha=0.25 if many else 0.8, rasterized=many)
    notable = {"most information": 0, "fewest left at worst": int(y.argmin()), "least information": len(y) - 1}
    # Each is smaller than the last, since one word can be notable twice.
    marks = (("o", 1.0, ORANGE), ("s", 0.6, GREEN), ("D", 0.4, INK))
    for (what, row), (marker, ems, colour) in zip(notable.items(), marks, strict=True):
        measure = y if what == "fewest left at worst" else x
        ties = int((measure == measure[row]).sum()) - 1
        name = f"{what}: {table['word'][row]}" + (f" and {ties:,} more" if ties else "")
        dots(axes, [x[row]], [y[row]], 2.2 * ems, marker=marker, color=colour, label=name)
    axes.set(xlabel="Expected information (bits)", ylabel="Worst case (answers left)", ylim=(0, 1.06 * y.max()))
    whole_numbers(axes.yaxis)
    return Drawing(table, results.subject)


@figure(
    "guesses",
    "How many guesses the games take",
    "Every answer is played once, and the winning guess counts.",
)
def guesses(sheet: Sheet, results: GuessingResults) -> Drawing | None:
    by_mode = [_compared(contest) for contest in results.contests]
    if not any(by_mode):
        return None
    columns = max(map(len, by_mode))
    depths = [max((arm.max for arm in arms), default=1) for arms in by_mode]
    depths = [max(depth, min(results.cap or 0, depth + 2)) for depth in depths]
    if sheet.narrow:
        panels = sheet.grid([1.15 * depth + 4 for depth in depths for _ in range(columns)], sharex=True)
    else:
        panels = sheet.grid([1.5 * depth + 7 for depth in depths], columns, sharex=True)
    for row, (contest, arms, depth) in enumerate(zip(results.contests, by_mode, depths, strict=True)):
        for column, axes in enumerate(panels[row * columns : (row + 1) * columns]):
            if sheet.narrow or not column:
                axes.set_ylabel(f"Guesses\n({contest.panel})" if contest.panel else "Guesses")
            if column < len(arms):
                _draw_counts(sheet, axes, contest, arms[column], depth)
            else:
                draw_nothing(axes, "no tree that keeps the cap was found")
    drawn = [arm for arms in by_mode for arm in arms]
    shown = "share of the weight" if results.contests[0].sizes.weighted else "number of answers"
    reading = "With the heuristic, only candidates are guessed once fewer than its threshold are left."
    return Drawing(
        results.rows(f"{results.STUDY}_distribution", drawn),
        f"{results.subject}; bars give the {shown}",
        reading=reading if any(arm.threshold for arm in drawn) else "",
    )


def _compared(contest: GuessingContest) -> list[GuessingArm]:
    """The first greedy strategy without and with the heuristic, and the best tree."""
    arms, _ = with_best_own([arm for arm in contest.arms if arm.simple], lambda arm: arm.total, 1)
    # A user's own strategy has no threshold, so a built-in one is shown if there is one.
    first = min(arms, key=lambda arm: arm.own, default=None)
    arms = contest.on_curve(first.strategy, None if first.auto else first.opener) if first else []
    arms = [arm for arm in arms if arm.threshold in (0, contest.results.featured_threshold)]
    return [*arms, contest.best] if contest.best else arms


def _draw_counts(sheet: Sheet, axes: Axes, contest: GuessingContest, arm: GuessingArm, depth: int) -> None:
    cap = contest.results.cap or inf
    rows = contest.results.rows(f"{contest.results.STUDY}_distribution", [arm])
    shares = rows["weight"] / arm.weight
    within = rows["guesses"] <= cap
    bars(axes, rows["guesses"].filter(within), shares.filter(within), color=INK if arm.searched else BLUE)
    bars(axes, rows["guesses"].filter(~within), shares.filter(~within), **OVER_THE_CAP)
    for guess, words, share in zip(rows["guesses"], rows["words"], shares, strict=True):
        percent = chance(share, 1)
        text = percent if contest.sizes.weighted else f"{words:,}"
        sheet.note(axes, text, share, guess, color=RED if guess > cap and words else INK)
    if cap <= depth:
        axes.axhline(cap + 0.5, color=RED, linestyle="--", label=f"the cap of {cap}")
    axes.set_title(arm.label.replace(" + ", " + " if sheet.narrow else "\n+ "), size=0.9 * 72 * sheet.em)
    over = f", {arm.over_cap:,} over the cap" if cap < inf else ""
    axes.set_xlabel(f"mean {arm.mean:.3f}, worst {arm.max}{over}", size="small")
    axes.set(xticks=[], yticks=range(1, depth + 1, -(-depth // 30)), ylim=(depth + 0.7, 0.4))
    axes.spines["bottom"].set_visible(False)
    axes.grid(False)


@figure(
    "exact",
    "The best openers under the best play",
    "A dot is an opener's exact mean number of guesses. Beside it stand its total and, in brackets, its rank by "
    "information. Only ranks that are proven are shown.",
    key=True,
)
def exact(sheet: Sheet, results: GuessingResults) -> Drawing | None:
    contests = [contest for contest in results.contests if len(contest.ranked)]
    if not contests:
        return None
    information = results.tables[f"{results.STUDY}_openers"]
    tables = [
        contest.ranked.head(_MOST_ROWS).with_columns(mean=pl.col("total") / contest.sizes.weight)
        for contest in contests
    ]
    labels = ([f"{rank}. {word}" for rank, word in rows.select("rank", "name").iter_rows()] for rows in tables)
    panels = sheet.rows(*labels, beside=len(contests) < 3)
    for axes, contest, rows in zip(panels, contests, tables, strict=True):
        low, high = rows["mean"][0], rows["mean"][-1]
        margin = max(high - low, 0.004) / 12
        axes.hlines(range(len(rows)), low - margin, rows["mean"], color=PALE)
        dots(axes, rows["mean"], range(len(rows)), 1.2, color=INK)
        for place, row in enumerate(rows.iter_rows(named=True)):
            informs = f" ({row['information_rank']:,})" if row["information_rank"] else ""  # a sequence has none
            sheet.note(axes, f" {row['total']:,}{informs}", row["mean"], place, color=GREY)
        axes.set(title=f"{contest.panel.capitalize() or 'Ranked'}\n{contest.ranked_among}", xlabel="Mean guesses")
        axes.set_xlim(low - margin, high + margin)
        axes.locator_params(axis="x", nbins=4)
        axes.grid(False, axis="y")
    cut = max(len(contest.ranked) for contest in contests) > _MOST_ROWS
    subject = f"{contests[0].subject}{f'; the first {_MOST_ROWS} rows' if cut else ''}"
    return Drawing(pl.concat(tables).drop("name"), subject, also=[information])


@figure(
    "traps",
    "An ordinary player's traps",
    "After the opener, this player guesses any word that still fits, each as likely as the next. Beside a trap stand "
    "the answers that its guesses most often fail to tell from it. It is only a model of people.",
    key=True,
)
def traps(sheet: Sheet, results: GuessingResults) -> Drawing | None:
    name = next(iter(results.lists))
    if not len(means := results.ordinary(name).sort("mean", maintain_order=True)):
        return None
    opener, mean, lost = means.row(0)
    rows = results.tables[f"{results.STUDY}_traps"].filter(opener=opener)
    measure = "lost" if rows["lost"][0] else "mean"
    shown = 3 if sheet.narrow else None
    beside = (", ".join(words.split()[:shown]) for words in rows["look_alikes"])
    (axes,) = sheet.rows(
        [f"{answer} ({words})" if words else answer for answer, words in zip(rows["answer"], beside, strict=True)]
    )
    bars(axes, range(len(rows)), rows[measure], sheet.bar, color=ORANGE)
    for place, value in enumerate(rows[measure]):
        sheet.note(axes, chance(value, 1) if measure == "lost" else f"{value:.2f}", value, place)
    if measure == "lost":
        percentages(axes.xaxis)
    axes.locator_params(axis="x", nbins=4)
    axes.set_xlabel(f"Games lost, with a cap of {results.cap}" if measure == "lost" else "Mean guesses")
    finding = f"Over all answers it takes {mean:.3f} guesses a game" + (
        f", and loses {chance(lost, 2)}." if lost else "."
    )
    return Drawing(rows, f"{results.subject}; from {opener}", finding)


@figure(
    "tree",
    "The first three guesses of the best tree",
    "The largest branches only. After each reply come the word to guess next, the answers left, and their mean "
    "number of guesses from the start.",
)
def tree(sheet: Sheet, contest: GuessingContest) -> Drawing | None:
    if not (contest.best and contest.verdict):
        return None
    top = contest.results.tables["tree_top"].filter(**contest.key)
    axes = draw_tree(sheet, top, contest.results.tiles, "guesses")
    for key, meaning in contest.results.TILES.items():
        if any(key in reply for reply in top["reply"].drop_nulls()):
            axes.fill([], [], color=TILES[key], label=meaning)
    reading = "The means, and which branches are largest, go by weight." if contest.sizes.weighted else ""
    subject = "; ".join(filter(None, (contest.sizes.subject, contest.panel, f"the {claim(contest.verdict).play}")))
    return Drawing(top, subject, reading=reading)


def draw_group(
    job: Job, kind: type[GuessingResults], group: str, style: dict[str, Any], settings: dict[str, Any] | None
) -> None:
    """One group of a list's figures: the openers alone, the games played, or the sweep of thresholds."""
    tables = read_inputs(job, lambda table: not table.endswith(("games", "_paths", "_hardest", "_trees")))
    results = kind(kind(tables).finished(), settings)
    name = next(iter(results.lists))

    def of_study(*figures: Figure) -> list[Figure]:
        return [replace(each, name=f"{kind.STUDY}_{each.name}") for each in figures]

    unsolved = not (results.contests and results.contests[0].best)  # then `guesses` opens the chapter
    groups = {
        "openers": of_study(extremes, entropy),
        "games": [ladder_figure(kind), *of_study(replace(guesses, key=unsolved), exact, traps)],
        "sweep": [threshold_figure(kind, "only candidates are guessed", key=False)],
    }
    wanted: list[tuple[Figure, str, Any]] = [(each, name, results) for each in groups[group]]
    if group == "games":
        wanted += [(of_study(tree)[0], "-".join(reversed(each.key.values())), each) for each in results.contests]
    save_figures(job, style, wanted)
