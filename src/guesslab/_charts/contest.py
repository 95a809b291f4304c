"""The figures that every word game has: the ladder of gaps to the best tree, and the heuristic at every threshold."""

from itertools import product
from typing import Any

import polars as pl
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from guesslab._base.limits import ALWAYS
from guesslab._base.wording import counted, sentences
from guesslab._charts.figure import SOURCE, Drawing, Figure
from guesslab._charts.look import GREY, INK, PALE, RED, bars, curve, line_look
from guesslab._charts.sheet import Sheet, wrapped
from guesslab._framework.claims import claim
from guesslab._framework.contest import Contest, ContestArm, ContestResults, Curve, with_best_own

OWN_CURVES, OWN_ROWS = 3, 10  # so many of the users' own strategies are drawn; the leaderboard has them all
BAND: dict[str, Any] = {"color": PALE, "linewidth": 0, "label": "the optimum is in this band"}
OVER_THE_CAP: dict[str, Any] = {"facecolor": "white", "edgecolor": RED, "hatch": "////", "label": "breaks the cap"}
_MOST_OPENERS = 3
_MODEL = "a model of people"
AnyResults = ContestResults[Any, Any]


class _ThresholdAxis:
    """A log scale from 1, which is the same as off, to a place for `always` beyond every change and listed value."""

    def __init__(self, thresholds: pl.Series) -> None:
        self._last = max([10, *thresholds.filter(thresholds < ALWAYS)])
        self._always = 3 * self._last

    def draw_curve(self, axes: Axes, steps: Curve, listed: pl.DataFrame, look: dict[str, Any]) -> None:
        """The whole curve as steps, with a marker at each listed threshold and a star at the best."""
        marks = self._points(listed)
        means = self._points(steps.rows) | {self._always: steps.rows["mean"][-1]} | marks
        places = sorted(means)
        marked = [place in marks for place in places]
        curve(axes, places, [means[at] for at in places], drawstyle="steps-post", markevery=marked, **look)
        best = self._place(steps.best["threshold"]), steps.best["mean"]
        size = 2.6 * rcParams["lines.markersize"]
        axes.plot(*best, "*", color=look["color"], markersize=size, markeredgecolor=INK, markeredgewidth=0.5, zorder=3)

    def finish(self, axes: Axes, ems: float) -> None:
        """`ems` is the panel's width."""
        axes.set_xscale("log")
        powers = [10**power for power in range(1, 8) if 10**power * (5 if ems < 30 else 2) <= self._always]
        ticks = (
            {1: "off"} | {tick: f"{tick:,}" for tick in powers if ems >= 18 or tick == 10} | {self._always: "always"}
        )
        axes.set_xticks(list(ticks), list(ticks.values()))
        axes.xaxis.set_minor_locator(NullLocator())
        axes.set_xlim(0.75, 1.2 * self._always)

    def _points(self, rows: pl.DataFrame) -> dict[int, float]:
        return {self._place(at): mean for at, mean in rows.select("threshold", "mean").iter_rows()}

    def _place(self, threshold: int) -> int:
        return min(max(threshold, 1), self._always)


def draw_nothing(axes: Axes, reason: str) -> None:
    axes.text(0.5, 0.5, wrapped(reason, 14), color=GREY, ha="center", va="center", transform=axes.transAxes)
    axes.set(xticks=[], yticks=[])


def ladder_figure(results: type[AnyResults]) -> Figure:
    unit = results.CONTEST.UNIT
    caption = f"A bar is the strategy's mean number of {unit}, less that of the best tree. Every word is played once."
    return Figure(f"{results.STUDY}_ladder", f"How far each strategy is from the fewest {unit}", caption, True, _ladder)


def threshold_figure(results: type[AnyResults], heuristic: str, key: bool = True) -> Figure:
    caption = (
        f"While fewer candidates remain than the threshold, {heuristic}. A line gives the exact mean at every "
        "threshold, and its small markers are those that the config lists. Among ties, the star is on the lowest."
    )
    title = f"{results.CONTEST.UNIT.capitalize()} against the heuristic's threshold"
    return Figure(f"{results.STUDY}_threshold", title, caption, key, _threshold)


def _ladder(sheet: Sheet, results: AnyResults) -> Drawing | None:
    contests = [contest for contest in results.contests if contest.best]
    if not contests:
        return None
    tables, notes = zip(*map(_rungs, contests), strict=True)
    rungs = pl.concat(tables, how="vertical_relaxed")
    low, high = rungs.select(low=pl.min("distance"), high=pl.max_horizontal("distance", "gap_at_most").max()).row(0)
    panels = sheet.rows(*(rows["label"].to_list() for rows in tables), sharex=True)
    for axes, rows, contest in zip(panels, tables, contests, strict=True):
        assert contest.best and contest.verdict
        _draw_rungs(sheet, axes, rows)
        unit = f"{contest.UNIT} a {contest.EACH}"
        title = f"the {claim(contest.verdict).play} takes {contest.best.mean:.4f} {unit}"
        title = f"{contest.panel}: {title}" if contest.panel else title
        axes.set(title=title[0].upper() + title[1:], xlabel=f"Gap to the best tree ({unit})")
        axes.set_xlim(min(1.05 * low, 0), max(high, 0.01))
    hatched = (
        "The best tree wins every game within the cap. A hatched strategy does not, so the comparison flatters it; "
        "its games over the cap are in brackets."
    )
    return Drawing(rungs, contests[0].subject + notes[0], reading=hatched if rungs["over_cap"].max() else "")


def _rungs(contest: Contest[Any, Any]) -> tuple[pl.DataFrame, str]:
    """Nearest to the best tree first, and a note if some are left out."""
    arms, note = with_best_own(contest.on_ladder, lambda arm: arm.total, OWN_ROWS)
    arms.sort(key=lambda arm: (arm.total is None, arm.total or 0, not arm.verdict))

    def remark(arm: ContestArm) -> str | None:
        if arm.verdict and arm.total is None:
            return claim(arm.verdict).label
        return "breaks the cap" if arm.over_cap else None

    rows = contest.results.rows(contest.results.SUMMARY, arms).select(
        *(column for column in arms[0].KEY if column != "auto"),
        "mean",
        pl.col("gap", "gap_at_most") / contest.weight,
        label=pl.Series([arm.label for arm in arms]),
        note=pl.Series([remark(arm) for arm in arms], dtype=pl.String),
        distance=pl.Series([contest.distance(arm) for arm in arms], dtype=pl.Int64) / contest.weight,
        over_cap=pl.Series([arm.over_cap for arm in arms], dtype=pl.Int64),
        **{SOURCE: SOURCE},
    )
    assert contest.best
    further = [
        contest.key | {"mean": mean, "label": label, "note": _MODEL, "distance": mean - contest.best.mean}
        for label, mean in contest.further_rungs
    ]
    if further:
        source = pl.lit(contest.results.tables[f"{contest.results.STUDY}_ordinary"][SOURCE][0]).alias(SOURCE)
        rows = pl.concat([rows, pl.DataFrame(further).with_columns(source)], how="diagonal_relaxed")
    return rows.sort("distance", nulls_last=True, maintain_order=True), note


def _draw_rungs(sheet: Sheet, axes: Axes, rungs: pl.DataFrame) -> None:
    rungs = rungs.with_row_index("place").with_columns(pl.col("over_cap").fill_null(0))
    unproven = pl.col("gap_at_most") > pl.col("distance") + 1e-12
    for rows, length, look in (
        (rungs.filter(unproven), "gap_at_most", {"color": PALE, "label": "unproven: the gap may reach this far"}),
        (rungs.filter(pl.col("distance").is_not_null(), pl.col("note").is_null()), "distance", {}),
        (rungs.filter(note=_MODEL), "distance", {"color": GREY, "label": _MODEL}),
        (rungs.filter(pl.col("over_cap") > 0), "distance", OVER_THE_CAP),
    ):
        bars(axes, rows["place"], rows[length], sheet.bar, **look)
    for rung in rungs.with_columns(unproven=unproven).iter_rows(named=True):
        distance, at_most = rung["distance"], rung["gap_at_most"]
        if distance is None:
            sheet.note(axes, rung["note"], 0, rung["place"], color=GREY)
            continue
        text = f"{distance:+.3f}" if distance else "0"
        text += f" ({rung['over_cap']:,} over)" if rung["over_cap"] else ""
        text += f" to {at_most:+.3f}" if rung["unproven"] else ""
        sheet.note(axes, text, max(distance, at_most or 0, 0), rung["place"])
    axes.axvline(0, color=INK)
    axes.locator_params(axis="x", nbins=4 if sheet.narrow else 6)


def _threshold(sheet: Sheet, results: AnyResults) -> Drawing | None:
    """A panel for each contest and opener, and in it a curve for each strategy."""
    contests = [contest for contest in results.contests if contest.curves]
    if not contests:
        return None
    openers = list(dict.fromkeys(named for _, named in contests[0].curves))
    shown = openers[:_MOST_OPENERS]
    scale = _ThresholdAxis(
        pl.concat(results.tables[name]["threshold"] for name in (f"{results.STUDY}_thresholds", results.SUMMARY))
    )
    count = len(contests) * len(shown)
    columns = 1 if sheet.narrow else len(contests) if len(contests) > 1 else min(count, 2) if count % 2 == 0 else 1
    panels = sheet.grid([max(0.46 * sheet.width / columns, 19)] * (count // columns), columns, sharey=True)
    parts, findings = [], []
    for index, (named, contest) in enumerate(product(shown, contests)):
        axes = panels[index]
        for strategy in (strategy for strategy, opener in contest.curves if opener == named):
            steps, arms = contest.curves[strategy, named], contest.on_curve(strategy, named)
            listed = results.rows(results.SUMMARY, arms)
            look = line_look(list(arms[0].BUILT_IN).index(strategy)) | {"label": arms[0].strategy_label}
            scale.draw_curve(axes, steps, listed, look)
            parts += [steps.rows.with_columns(mark=pl.lit("curve")), listed.with_columns(mark=pl.lit("listed"))]
            findings.append(
                (steps, f"“{arms[0].strategy_label.capitalize()}”: {steps.finding(f'{contest.UNIT} a {contest.EACH}')}")
            )
        if contest.best and contest.verdict:
            axes.axhline(contest.best.mean, color=INK, label=claim(contest.verdict).play, zorder=1.5)
            if not contest.verdict.settled:
                axes.axhspan((contest.verdict.lower_bound or 0) / contest.weight, contest.best.mean, **BAND)
        opener = f"from {named or 'its own opener'}" if openers != [None] else ""
        title = ", ".join(filter(None, (contest.panel, opener)))
        axes.set_title(title[:1].upper() + title[1:])
        scale.finish(axes, sheet.width / columns)
        axes.set_ylabel("" if index % columns else f"Mean {contest.UNIT}")
        axes.set_xlabel("Threshold (candidates, log scale)" if index >= count - columns else "")
    panels[-1].plot([], [], "*", color="white", markeredgecolor=INK, markersize=72 * sheet.em, label="best threshold")
    best = results.rows(results.SUMMARY, [contest.best for contest in contests if contest.best])
    numbers = pl.concat([*parts, best.with_columns(mark=pl.lit("best tree"))], how="diagonal_relaxed")
    further = [column for column in ("p80", "lower_bound", "over_cap") if column in numbers]
    helped = sum(steps.helps for steps, _ in findings)
    finding = f"At its best threshold the heuristic lowers the mean on {helped} of {counted(len(findings), 'curve')}."
    left_out = f"; the first {len(shown)} of {len(openers)} openers" if shown != openers else ""
    return Drawing(
        numbers.select(*results.ARM.KEY, "mark", "total", "mean", *further, SOURCE),
        contests[0].subject + left_out,
        sentences(*(text for _, text in findings)) if count == 1 and len(findings) <= 2 else finding,
        "The means include any games over the cap." if "over_cap" in numbers and numbers["over_cap"].max() else "",
    )
