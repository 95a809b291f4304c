"""The greedy strategies beside the optimum."""

import polars as pl
from matplotlib.axes import Axes

from guesslab._base.wording import counted, sentences
from guesslab._charts.figure import SOURCE, Drawing, figure
from guesslab._charts.look import BLUE, INK, RED, line_look
from guesslab._charts.sheet import Sheet
from guesslab._charts.word_games import (
    OVER_THE_CAP,
    OWN_ROWS,
    ThresholdAxis,
    draw_ladder,
    draw_nothing,
    draw_optimum,
    fit_ladders,
)
from guesslab._studies.wordle.results import Contest, WordleArm, WordleResults
from guesslab._study.claims import claim
from guesslab._study.word_games import with_best_own

_MOST_OPENERS = 3


@figure(
    "wordle_ladder",
    "How far each strategy is from the fewest guesses",
    "A bar is the strategy's mean number of guesses from the opener named, less that of the best tree, which must win "
    "every game within the cap.",
    key=True,
)
def ladder(sheet: Sheet, results: WordleResults) -> Drawing | None:
    contests = [contest for contest in results.contests if contest.best]
    if not contests:
        return None
    by_mode, notes = zip(*map(_rungs, contests), strict=True)
    panels = sheet.rows(*(rows["label"].to_list() for rows in by_mode), sharex=True)
    for axes, rows, contest in zip(panels, by_mode, contests, strict=True):
        assert contest.best and contest.verdict
        draw_ladder(sheet, axes, rows, "guesses a game")
        play = claim(contest.verdict).play
        axes.set_title(f"{contest.mode.capitalize()} mode: the {play}\ntakes {contest.best.mean:.4f} guesses a game")
    rungs = pl.concat(by_mode, how="vertical_relaxed")
    fit_ladders(panels, rungs)
    hatched = (
        "A hatched strategy breaks the cap, so the comparison flatters it; its games over the cap are in brackets."
    )
    return Drawing(
        rungs,
        f"{results.subject}{notes[0]}; cap of {results.cap}",
        sentences(*(contest.finding for contest in contests)),
        hatched if rungs["over_cap"].max() else "",
    )


def _rungs(contest: Contest) -> tuple[pl.DataFrame, str]:
    """Each strategy at its lowest threshold, nearest to the best tree first, and a note if some are left out."""
    arms, note = with_best_own(contest.distinct_arms, lambda arm: arm.total, OWN_ROWS)
    lowest = {arm.strategy: arm.threshold for arm in sorted(arms, key=lambda arm: -arm.threshold)}
    arms = [arm for arm in arms if arm.threshold == lowest[arm.strategy]]
    arms.sort(key=lambda arm: (arm.total is None, arm.total or 0, not arm.searched))

    def remark(arm: WordleArm) -> str | None:
        if arm.verdict and arm.total is None:
            return claim(arm.verdict).label
        return "breaks the cap" if arm.over_cap else None

    rows = contest.results.rows("wordle_summary", arms).select(
        *("list", "mode", "strategy", "opener", "threshold", "mean"),
        pl.col("gap", "gap_at_most") / pl.col("weight"),
        label=pl.Series([arm.label for arm in arms]),
        note=pl.Series([remark(arm) for arm in arms], dtype=pl.String),
        distance=pl.Series([contest.distance(arm) for arm in arms], dtype=pl.Int64) / pl.col("weight"),
        over_cap="over_cap",
        **{SOURCE: SOURCE},
    )
    return rows, note


@figure(
    "wordle_guesses",
    "How many guesses the games take",
    "Every answer is played once, and the winning guess counts.",
    key=True,
)
def guesses(sheet: Sheet, results: WordleResults) -> Drawing | None:
    by_mode = [_compared(contest) for contest in results.contests]
    if not any(by_mode):
        return None
    columns = max(map(len, by_mode))
    depths = [max((arm.max for arm in arms), default=1) for arms in by_mode]
    depths = [max(depth, min(results.cap, depth + 2)) for depth in depths]
    if sheet.narrow:
        panels = sheet.grid([1.15 * depth + 4 for depth in depths for _ in range(columns)], sharex=True)
    else:
        panels = sheet.grid([1.5 * depth + 7 for depth in depths], columns, sharex=True)
    for row, (contest, arms, depth) in enumerate(zip(results.contests, by_mode, depths, strict=True)):
        for column, axes in enumerate(panels[row * columns : (row + 1) * columns]):
            if sheet.narrow or not column:
                axes.set_ylabel(f"Guesses\n({contest.mode} mode)")
            if column < len(arms):
                _draw_counts(sheet, axes, contest, arms[column], depth)
            else:
                draw_nothing(axes, "no tree that keeps the cap was found")
    drawn = [arm for arms in by_mode for arm in arms]
    shown = "share of the weight" if results.contests[0].sizes.weighted else "number of answers"
    reading = "With the heuristic, only candidates are guessed once fewer than its threshold are left."
    return Drawing(
        results.rows("wordle_distribution", drawn),
        f"{results.subject}; bars give the {shown}",
        reading=reading if any(arm.threshold for arm in drawn) else "",
    )


def _compared(contest: Contest) -> list[WordleArm]:
    """The first greedy strategy without and with the heuristic, and the best tree."""
    arms, _ = with_best_own([arm for arm in contest.arms if not arm.searched], lambda arm: arm.total, 1)
    # A user's own strategy has no threshold, so a built-in one is shown if there is one.
    first = min(arms, key=lambda arm: arm.own, default=None)
    arms = contest.on_curve(first.strategy, None if first.auto else first.opener) if first else []
    arms = [arm for arm in arms if arm.threshold in (0, contest.results.featured_threshold)]
    return [*arms, contest.best] if contest.best else arms


def _draw_counts(sheet: Sheet, axes: Axes, contest: Contest, arm: WordleArm, depth: int) -> None:
    cap = contest.results.cap
    rows = contest.results.rows("wordle_distribution", [arm])
    shares = rows["weight"] / arm.weight
    within = rows["guesses"] <= cap
    axes.barh(rows["guesses"].filter(within), shares.filter(within), color=INK if arm.searched else BLUE)
    if not within.all():
        axes.barh(rows["guesses"].filter(~within), shares.filter(~within), **OVER_THE_CAP)
    for guess, words, share in zip(rows["guesses"], rows["words"], shares, strict=True):
        percent = f"{share:.1%}" if share >= 0.0005 or not words else "< 0.1%"
        text = percent if contest.sizes.weighted else f"{words:,}"
        sheet.note(axes, text, share, guess, color=RED if guess > cap and words else INK)
    if cap <= depth:
        axes.axhline(cap + 0.5, color=RED, linestyle="--", label=f"the cap of {cap}")
    axes.set_title(arm.label.replace(" + ", " + " if sheet.narrow else "\n+ "), size=0.9 * 72 * sheet.em)
    axes.set_xlabel(f"mean {arm.mean:.3f}, worst {arm.max}, {arm.over_cap:,} over the cap", size="small")
    axes.set(xticks=[], yticks=range(1, depth + 1, -(-depth // 30)), ylim=(depth + 0.7, 0.4))
    axes.spines["bottom"].set_visible(False)
    axes.grid(False)


@figure(
    "wordle_threshold",
    "Guesses against the heuristic's threshold",
    "While fewer candidates remain than the threshold, only candidates are guessed. A line gives the exact mean at "
    "every threshold, games over the cap included, and its markers are the thresholds that the config lists.",
)
def threshold(sheet: Sheet, results: WordleResults) -> Drawing | None:
    contests = [contest for contest in results.contests if contest.curves]
    if not contests:
        return None
    strategies = list(dict.fromkeys(strategy for strategy, _ in contests[0].curves))
    openers = list(dict.fromkeys(named for _, named in contests[0].curves))
    shown = openers[:_MOST_OPENERS]
    scale = ThresholdAxis(
        pl.concat(results.tables[name]["threshold"] for name in ("wordle_thresholds", results.SUMMARY))
    )
    columns = 1 if sheet.narrow else len(contests)
    panels = sheet.grid([12] * (len(strategies) * len(contests) // columns), columns, sharey=True)
    parts = []
    for index, (strategy, contest) in enumerate((each, contest) for each in strategies for contest in contests):
        axes = panels[index]
        for place, named in enumerate(shown):
            curve = contest.curves[strategy, named].rows
            listed = results.rows("wordle_summary", contest.on_curve(strategy, named))
            scale.draw_curve(axes, curve, listed, line_look(place) | {"label": f"from {named or 'its own opener'}"})
            parts += [curve.with_columns(mark=pl.lit("curve")), listed.with_columns(mark=pl.lit("listed"))]
        if contest.best and contest.verdict:
            floor = (contest.verdict.lower_bound or 0) / contest.sizes.weight
            draw_optimum(axes, contest.best.mean, floor, claim(contest.verdict).play)
        label = contest.on_curve(strategy, shown[0])[0].strategy_label
        axes.set_title(f"{label.capitalize()}, {contest.mode} mode")
        scale.finish(axes, sheet.width / columns)
        if index % columns == 0:
            axes.set_ylabel("Mean guesses")
        if index >= len(panels) - columns:
            axes.set_xlabel("Threshold (candidates, log scale)")
    best = results.rows("wordle_summary", [contest.best for contest in contests if contest.best])
    numbers = pl.concat([*parts, best.with_columns(mark=pl.lit("best tree"))], how="diagonal_relaxed")
    curves = [contest.curves[strategy, named] for contest in contests for strategy in strategies for named in shown]
    helped = sum(curve.helps for curve in curves)
    finding = f"At its best threshold the heuristic lowers the mean on {helped} of {counted(len(curves), 'curve')}."
    left_out = f"; the first {len(shown)} of {len(openers)} openers" if shown != openers else ""
    return Drawing(
        numbers.select(*WordleArm.KEY, "mark", "total", "mean", "over_cap", SOURCE),
        results.subject + left_out,
        finding if helped else "No threshold lowers the mean.",
    )
