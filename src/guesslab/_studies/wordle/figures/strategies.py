"""The greedy strategies beside the optimum."""

import polars as pl
from matplotlib.axes import Axes

from guesslab._base.wording import counted
from guesslab._charts.figure import SOURCE, Drawing, figure
from guesslab._charts.look import BLUE, GREY, INK, RED, line_look
from guesslab._charts.sheet import Sheet
from guesslab._charts.word_games import (
    OVER_THE_CAP,
    OWN_ROWS,
    draw_ladder,
    draw_nothing,
    draw_optimum,
    fit_ladders,
    threshold_axis,
)
from guesslab._studies.wordle.figures.results import ARM, GREEDY, Results, Row, label, strategy_label
from guesslab._studies.wordle.game.strategies import STRATEGIES

_MOST_OPENERS = 3
_NO_TREE = {"impossible": "cannot keep the cap", "budget": "no tree found within the budget"}


@figure(
    "wordle_ladder",
    "How far each strategy is from the fewest guesses",
    "A bar is the strategy's mean number of guesses from the opener named, less that of the best tree. The best tree "
    "must win every game within the cap. A hatched strategy does not, so the comparison flatters it; the number of "
    "its games over the cap is in brackets.",
    key=True,
)
def ladder(sheet: Sheet, results: Results) -> Drawing | None:
    bests = {mode: best for mode in results.modes if (best := results.best(mode))}
    if not bests:
        return None
    arms, subject = results.arms(OWN_ROWS)
    lowest = pl.col("threshold") == pl.col("threshold").min().over("strategy")
    arms = arms.filter(lowest, pl.col("mode").is_in(list(bests)))
    arms = arms.unique(["mode", "strategy", "opener"], keep="first", maintain_order=True)
    best_total = pl.col("mode").replace_strict({mode: best["total"] for mode, best in bests.items()})
    rungs = arms.select(
        *("list", "mode", "strategy", "opener", "threshold", "mean"),
        pl.col("gap", "gap_at_most") / pl.col("weight"),
        label=pl.Series([label(arm) for arm in arms.iter_rows(named=True)]),
        note=pl.when(pl.col("over_cap") > 0)
        .then(pl.lit("breaks the cap"))
        .otherwise(pl.col("status").replace(_NO_TREE)),
        distance=(pl.col("total") - best_total) / pl.col("weight"),
        over_cap="over_cap",
        **{SOURCE: SOURCE},
    )
    by_mode = [rungs.filter(mode=mode).sort("distance", GREEDY, nulls_last=True, maintain_order=True) for mode in bests]
    panels, findings = sheet.rows(*(rows["label"].to_list() for rows in by_mode), sharex=True), []
    for axes, rows, (mode, best) in zip(panels, by_mode, bests.items(), strict=True):
        draw_ladder(sheet, axes, rows, "guesses a game")
        verdict = f"{best['mean']:.4f} guesses from {best['opener']}"
        axes.set_title(f"{mode.capitalize()} mode: {verdict},\nthe {results.standing(mode)}")
        findings.append(f"In {mode} mode the {results.standing(mode)} is {verdict}.")
    fit_ladders(panels, rungs)
    return Drawing(pl.concat(by_mode), f"{subject}; cap of {results.cap}", " ".join(findings))


@figure(
    "wordle_guesses",
    "How many guesses the games take",
    "Every answer is played once, and the winning guess counts. With the heuristic, only candidates are guessed once "
    "few are left. A game beyond the dashed line would be lost.",
    key=True,
)
def guesses(sheet: Sheet, results: Results) -> Drawing | None:
    by_mode = [_compared(results, mode) for mode in results.modes]
    if not any(by_mode):
        return None
    columns = max(map(len, by_mode))
    depths = [max((arm["max"] for arm in arms), default=1) for arms in by_mode]
    depths = [max(depth, min(results.cap, depth + 2)) for depth in depths]
    if sheet.narrow:
        panels = sheet.grid([1.15 * depth + 4 for depth in depths for _ in range(columns)], sharex=True)
    else:
        panels = sheet.grid([1.5 * depth + 7 for depth in depths], columns, sharex=True)
    drawn = []
    for row, (mode, arms, depth) in enumerate(zip(results.modes, by_mode, depths, strict=True)):
        for column, axes in enumerate(panels[row * columns : (row + 1) * columns]):
            if sheet.narrow or not column:
                axes.set_ylabel(f"Guesses\n({mode} mode)")
            if column >= len(arms):
                draw_nothing(axes, "no tree that keeps the cap was found")
                continue
            drawn.append(results.tables["wordle_distribution"].filter(**{key: arms[column][key] for key in ARM}))
            _draw_counts(sheet, axes, results, arms[column], drawn[-1], depth)
    shown = "share of the weight" if results.weighted else "number of answers"
    return Drawing(pl.concat(drawn), f"{results.subject}; bars give the {shown}")


def _compared(results: Results, mode: str) -> list[Row]:
    """The first greedy strategy without and with the heuristic, and the best tree."""
    greedy = results.arms(most_own=1)[0].filter(GREEDY, mode=mode)
    # A user's own strategy has no threshold, so a built-in one is shown if there is one.
    greedy = greedy.sort(~pl.col("strategy").is_in(list(STRATEGIES)), maintain_order=True)
    first = greedy.filter(*(pl.col(key) == pl.col(key).first() for key in ("strategy", "opener", "auto")))
    arms = first.filter(pl.col("threshold").is_in([0, results.threshold or 0])).to_dicts()
    return [*arms, best] if (best := results.best(mode)) else arms


def _draw_counts(sheet: Sheet, axes: Axes, results: Results, arm: Row, rows: pl.DataFrame, depth: int) -> None:
    shares = rows["weight"] / arm["weight"]
    within = rows["guesses"] <= results.cap
    axes.barh(rows["guesses"].filter(within), shares.filter(within), color=INK if arm["status"] else BLUE)
    if not within.all():
        axes.barh(rows["guesses"].filter(~within), shares.filter(~within), **OVER_THE_CAP)
    for guess, words, share in zip(rows["guesses"], rows["words"], shares, strict=True):
        percent = f"{share:.1%}" if share >= 0.0005 or not words else "< 0.1%"
        text = percent if results.weighted else f"{words:,}"
        sheet.note(axes, text, share, guess, color=RED if guess > results.cap and words else INK)
    if results.cap <= depth:
        axes.axhline(results.cap + 0.5, color=RED, linestyle="--", label=f"the cap of {results.cap}")
    axes.set_title(label(arm).replace(" + ", " + " if sheet.narrow else "\n+ "), size=0.9 * 72 * sheet.em)
    axes.set_xlabel(f"mean {arm['mean']:.3f}, worst {arm['max']}, {arm['over_cap']:,} over the cap", size="small")
    axes.set(xticks=[], yticks=range(1, depth + 1, -(-depth // 30)), ylim=(depth + 0.7, 0.4))
    axes.spines["bottom"].set_visible(False)
    axes.grid(False)


@figure(
    "wordle_threshold",
    "Guesses against the heuristic's threshold",
    "While fewer candidates remain than the threshold, only candidates are guessed. The thresholds tried stand at "
    "equal steps. A hollow marker breaks the cap, which the best tree may not do.",
)
def threshold(sheet: Sheet, results: Results) -> Drawing | None:
    swept = results.summary.filter(pl.col("threshold").max().over("strategy") > 0)
    if swept.is_empty():
        return None
    named = pl.when("auto").then(pl.lit("")).otherwise("opener")
    openers = swept.select(named).unique(maintain_order=True).to_series().to_list()
    shown, tried, modes = openers[:_MOST_OPENERS], swept["threshold"].unique().sort().to_list(), results.modes
    if sheet.narrow:
        panels = sheet.grid([14] * len(shown) * len(modes), sharey=True)
    else:
        panels = sheet.grid([max(0.3 * sheet.width, 15)] * len(shown), len(modes), sharey=True)
    for axes, (opener, mode) in zip(panels, [(opener, mode) for opener in shown for mode in modes], strict=True):
        arms = swept.filter(named == opener, mode=mode)
        for (strategy,), rows in arms.group_by("strategy", maintain_order=True):
            look = line_look(list(STRATEGIES).index(strategy))
            places = pl.Series([tried.index(value) for value in rows["threshold"]])
            axes.plot(places, rows["mean"], label=strategy_label(strategy), **look)
            over = rows["over_cap"] > 0
            look |= {"linestyle": "", "markerfacecolor": "white"}
            axes.plot(places.filter(over), rows["mean"].filter(over), **look)
        if best := results.best(mode):
            draw_optimum(axes, best["mean"], best["floor"] / best["weight"], "best tree, from the best opener searched")
        if arms["over_cap"].max():
            axes.plot([], [], "o", color=GREY, markerfacecolor="white", label="hollow: breaks the cap")
        axes.set_title(f"{mode.capitalize()} mode, from {opener or 'its own opener'}")
        if sheet.narrow or mode == modes[0]:
            axes.set_ylabel("Mean guesses")
        threshold_axis(sheet, axes, tried)
    drawn = swept.filter(named.is_in(shown))
    left_out = f"; the first {len(shown)} of {len(openers)} openers" * (shown != openers)
    numbers = pl.concat([drawn, results.summary.filter(~GREEDY)])
    return Drawing(numbers, results.subject + left_out, _effect(drawn))


def _effect(swept: pl.DataFrame) -> str:
    curve = ["mode", "strategy", "auto", "opener"]
    without = swept.filter(threshold=0).select(*curve, without="total")
    curves = swept.filter(pl.col("threshold") > 0).join(without, curve).group_by(curve)
    helped = curves.agg(helped=(pl.col("total") < pl.col("without")).any())["helped"]
    if helped.is_empty():
        return ""
    if not helped.any():
        return "The heuristic lowers the mean at none of these thresholds."
    return f"At its best threshold the heuristic lowers the mean on {helped.sum()} of {counted(len(helped), 'curve')}."
