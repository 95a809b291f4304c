"""What the figures of both word games share: the optimum's line, the ladder of gaps and the axis of thresholds."""

from collections.abc import Sequence
from typing import Any

import polars as pl
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from guesslab._base.limits import ALWAYS
from guesslab._charts.look import BLUE, GREY, INK, PALE, RED
from guesslab._charts.sheet import Sheet, wrapped

OWN_CURVES, OWN_ROWS = 3, 10  # so many of the users' own strategies are drawn; the leaderboard has them all
BAND: dict[str, Any] = {"color": PALE, "linewidth": 0, "label": "the optimum is in this band"}
OVER_THE_CAP: dict[str, Any] = {"facecolor": "white", "edgecolor": RED, "hatch": "////", "label": "breaks the cap"}


class ThresholdAxis:
    """A log scale from 1, which is the same as off, to a place for `always` beyond every change and listed value."""

    def __init__(self, thresholds: pl.Series) -> None:
        self._last = max([10, *thresholds.filter(thresholds < ALWAYS)])
        self._always = 3 * self._last

    def draw_curve(self, axes: Axes, curve: pl.DataFrame, listed: pl.DataFrame, look: dict[str, Any]) -> None:
        """The whole curve as steps, with a marker at each listed threshold."""
        places = [*self._places(curve), self._always]
        line: dict[str, Any] = {"color": look["color"], "linestyle": look["linestyle"], "drawstyle": "steps-post"}
        axes.plot(places, [*curve["mean"], curve["mean"][-1]], **line)
        markers: dict[str, Any] = look | {"linestyle": "", "label": ""}
        axes.plot(self._places(listed), listed["mean"], **markers)
        axes.plot([], [], **look)

    def finish(self, axes: Axes, ems: float) -> None:
        """`ems` is the panel's width."""
        axes.set_xscale("log")
        powers = [10**power for power in range(1, 8) if 10**power * (5 if ems < 30 else 2) <= self._always]
        ticks = (
            {1: "off"} | {tick: f"{tick:,}" for tick in powers if ems >= 18 or tick == 10} | {self._always: "always"}
        )
        axes.set_xticks(list(ticks), list(ticks.values()))
        axes.xaxis.set_minor_locator(NullLocator())
        axes.set_xlim(0.85, 1.2 * self._always)

    def _places(self, rows: pl.DataFrame) -> list[int]:
        return [min(max(threshold, 1), self._always) for threshold in rows["threshold"]]


def draw_nothing(axes: Axes, reason: str) -> None:
    axes.text(0.5, 0.5, wrapped(reason, 14), color=GREY, ha="center", va="center", transform=axes.transAxes)
    axes.set(xticks=[], yticks=[])


def draw_optimum(axes: Axes, best: float, bound: float, label: str) -> None:
    axes.axhline(best, color=INK, label=label, zorder=1.5)
    if bound < best:
        axes.axhspan(bound, best, **BAND)


def draw_ladder(sheet: Sheet, axes: Axes, rungs: pl.DataFrame, unit: str) -> None:
    """A rung has a `distance` from the best tree, or else a `note`. It may have a `gap_at_most`, and `over_cap`."""
    for place, rung in enumerate(rungs.iter_rows(named=True)):
        distance, at_most = rung["distance"], rung["gap_at_most"]
        if distance is None:
            sheet.note(axes, rung["note"], 0, place, color=GREY)
            continue
        text = f"{distance:+.3f}" if distance else "0"
        if rung.get("over_cap"):
            axes.barh(place, distance, sheet.bar, **OVER_THE_CAP)
            text += f" ({rung['over_cap']:,} over)"
        else:
            axes.barh(place, distance, sheet.bar, color=BLUE)
        if at_most is not None and at_most > distance + 1e-12:
            unproven = "unproven: the gap may reach this far"
            axes.barh(place, at_most - distance, sheet.bar, left=distance, color=PALE, label=unproven)
            text += f" to {at_most:+.3f}"
        sheet.note(axes, text, max(distance, at_most or 0, 0), place)
    axes.axvline(0, color=INK)
    axes.locator_params(axis="x", nbins=4 if sheet.narrow else 6)
    axes.set_xlabel(f"Gap to the best tree ({unit})")


def fit_ladders(panels: Sequence[Axes], rungs: pl.DataFrame) -> None:
    low, high = rungs.select(low=pl.min("distance"), high=pl.max_horizontal("distance", "gap_at_most").max()).row(0)
    for axes in panels:
        axes.set_xlim(min(1.05 * low, 0), max(high, 0.01))
