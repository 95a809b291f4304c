"""How a mean over trials is drawn."""

from typing import Any

import polars as pl
from matplotlib import rcParams
from matplotlib.axes import Axes

from guesslab._base.wording import sentences
from guesslab._charts.look import GREY, INK, curve, line_look, plain_numbers
from guesslab._studies.menace.figures.selection import LONG_RUN, outline
from guesslab._study.tables import Row

LEVELS = {
    "ceiling": ("best possible against this opponent", INK, "-"),
    "minimax": ("minimax play", GREY, ":"),
    "baseline": ("no learning", GREY, "--"),
}
MARKERS = "Markers only tell the curves apart."
_MINIMAX = (
    "Minimax play never loses, but it expects a perfect opponent and so sets no traps; against this one a learner can "
    "score more."
)


def draw_curve(axes: Axes, x: pl.Series, mean: pl.Series, error: pl.Series | None, index: int, label: str) -> None:
    """Markers tell the curves apart, since dashes are lost in a noisy line."""
    known = mean.is_not_null()
    kept = outline(mean.filter(known))
    x, mean = x.filter(known)[kept], mean.filter(known)[kept]
    look: dict[str, Any] = line_look(index) | {"linestyle": "-", "markeredgecolor": "white"}
    look["markersize"] = 1.45 * rcParams["lines.markersize"]
    curve(axes, x, mean, label=label, markevery=(0.03 * (index % 5), 0.15) if len(x) > 30 else 1, **look)
    if error is not None and error.is_not_null().any():
        reach = 2 * error.fill_null(0).filter(known)[kept]
        axes.fill_between(x, mean - reach, mean + reach, color=look["color"], alpha=0.25, linewidth=0)
        axes.fill([], [], color=GREY, alpha=0.25, linewidth=0, label="shaded: two standard errors either side")
        if len(x) == 1:  # a band through one point has no width
            axes.errorbar(x, mean, reach, color=look["color"], capsize=4 + 3 * index)


def games_axis(axes: Axes, curves: pl.DataFrame, ems: float) -> None:
    """`ems` is the panel's width."""
    games = curves["last_game"].to_numpy()
    if games.max() >= max(LONG_RUN, 100 * games.min()):
        axes.set(xscale="log", xlabel="Games played (log scale)")
    else:
        axes.set(xlabel="Games played", xlim=(0, 1.03 * games.max()))
        axes.locator_params(axis="x", nbins=min(max(int(ems / 7), 2), 6), steps=[1, 2, 2.5, 5, 10], integer=True)
    plain_numbers(axes.xaxis)


def about_levels(values: list[Row]) -> str:
    """How to read the horizontal lines of `draw_levels`."""
    if not (drawn := [each for each in values if each.get("ceiling") is not None]):
        return ""
    beatable = any(each["minimax"] < each["ceiling"] for each in drawn)
    return sentences("Horizontal lines are exact.", _MINIMAX if beatable else "")


def draw_levels(axes: Axes, values: Row, *, with_values: bool = True) -> None:
    for key, (name, colour, line) in LEVELS.items():
        if values.get(key) is not None:
            text = f"{name}: {values[key]:.2f}".replace(": -", ": −") if with_values else name
            axes.axhline(values[key], color=colour, linestyle=line, label=text, zorder=1.5)
