"""What the figures of both word games share: the optimum's line, the ladder of gaps and the axis of thresholds."""

from collections.abc import Collection, Sequence
from typing import Any

import polars as pl
from matplotlib.axes import Axes

from guesslab._charts.look import BLUE, GREY, INK, PALE, RED, ticks_at
from guesslab._charts.sheet import Sheet, wrapped

OWN_CURVES, OWN_ROWS = 3, 10  # so many of the users' own strategies are drawn; the leaderboard has them all
BAND: dict[str, Any] = {"color": PALE, "linewidth": 0, "label": "the optimum is in this band"}
OVER_THE_CAP: dict[str, Any] = {"facecolor": "white", "edgecolor": RED, "hatch": "////", "label": "breaks the cap"}


def with_best_own(arms: pl.DataFrame, built_in: Collection[str], cost: str, most: int) -> tuple[pl.DataFrame, str]:
    """The built-in strategies and the best few of the users' own, with a note for the subject if any are left out."""
    own = arms.filter(~pl.col("strategy").is_in(list(built_in))).sort(cost, nulls_last=True, maintain_order=True)
    names = own["strategy"].unique(maintain_order=True).to_list()
    note = f"; the best {most} of {len(names)} own strategies" if len(names) > most else ""
    return arms.filter(~pl.col("strategy").is_in(names[most:])), note


def with_heuristic(label: str, threshold: int) -> str:
    return f"{label} + heuristic below {threshold}" if threshold else label


def threshold_axis(sheet: Sheet, axes: Axes, thresholds: Sequence[int]) -> None:
    """The values tried stand at equal steps: the first at 0, the second at 1, and so on."""
    ticks_at(axes.xaxis, [f"{threshold or 'off'}" for threshold in thresholds], 8 if sheet.width < 25 else 12)
    axes.set(xlabel="Threshold tried (candidates)", xlim=(-0.4, len(thresholds) - 0.6))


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
