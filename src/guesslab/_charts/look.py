"""One look for every figure, and its marks. Curves differ in marker and dashes too, so that they survive greyscale."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from cycler import cycler
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator, NullLocator

# The palette for colour-blind readers, without its two palest colours and with its likeliest pairs apart.
COLOURS = tuple(sns.color_palette("colorblind").as_hex()[index] for index in (0, 1, 2, 4, 3, 9, 5, 7))
BLUE, ORANGE, GREEN, PINK, RED = COLOURS[:5]
INK, GREY, PALE = "#1a1a1a", "#6e6e6e", "#d9d9d9"
TILES = {"B": "#e2e2e2", "Y": "#dfb32c", "G": "#2a7236"}  # light, middle and dark in greyscale
TILE_TEXT = {"B": INK, "Y": INK, "G": "white"}
_MARKERS = "osD^vP<X>p*"
_DASHES = ("-", (0, (4, 1.5)), (0, (5, 1.3, 1, 1.3)), (0, (1, 1.2)), (0, (8, 2)))
SMALL = "small"  # for notes inside a panel


def line_look(index: int) -> dict[str, Any]:
    """Arguments for `plot`, for the curve of that number."""
    return {
        "color": COLOURS[index % len(COLOURS)],
        "marker": _MARKERS[index % len(_MARKERS)],
        "linestyle": _DASHES[index % len(_DASHES)],
    }


def bars(axes: Axes, places: Iterable[float], lengths: Iterable[float], thickness: float = 0.8, **look: Any) -> None:
    """From the left, or with `orient="v"` from below."""
    frame = pd.DataFrame({"place": list(places), "length": list(lengths)})
    if frame.empty:
        return
    look = {"orient": "h", "color": BLUE, **look}
    x, y = ("length", "place") if look["orient"] == "h" else ("place", "length")
    # Seaborn's widths are shares of the closest two bars' distance.
    width = thickness / (np.diff(np.sort(frame["place"])).min() if len(frame) > 1 else 1)
    _draw(sns.barplot, axes, frame, x=x, y=y, width=width, native_scale=True, errorbar=None, saturation=1, **look)


def curve(axes: Axes, x: Iterable[float], y: Iterable[float], **look: Any) -> None:
    frame = pd.DataFrame({"x": list(x), "y": list(y)})
    look = {"markeredgecolor": look["color"], "markeredgewidth": rcParams["lines.markeredgewidth"], **look}
    _draw(sns.lineplot, axes, frame, x="x", y="y", estimator=None, errorbar=None, sort=False, **look)


def dots(axes: Axes, x: Iterable[float], y: Iterable[float], size: float = 1, **look: Any) -> None:
    """`size` is the width of a marker, beside that of a curve's."""
    frame = pd.DataFrame({"x": list(x), "y": list(y)})
    look = {"s": (size * rcParams["lines.markersize"]) ** 2, "linewidth": 0, "zorder": 2.5, **look}
    _draw(sns.scatterplot, axes, frame, x="x", y="y", **look)


def _draw(plot: Callable[..., object], axes: Axes, frame: pd.DataFrame, **options: Any) -> None:
    """Our numbers are exact already, so seaborn estimates nothing. The labels and the legend are the sheet's."""
    labels = {"xlabel": axes.get_xlabel(), "ylabel": axes.get_ylabel()}
    axes.set(xlabel="x", ylabel="y")  # before it labels an axis itself, seaborn lays out all its ticks
    plot(frame, ax=axes, legend=False, **options)
    axes.set(**labels)


def whole_numbers(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    plain_numbers(axis)


def plain_numbers(axis: Axis) -> None:
    axis.set_major_formatter("{x:,.10g}")
    axis.set_minor_locator(NullLocator())


def percentages(axis: Axis) -> None:
    axis.set_major_formatter(lambda share, _: f"{100 * share:.6g}%")


def settings(font_size: float) -> dict[str, Any]:
    """Seaborn's theme, with our sizes. Lines and markers keep their proportion to the text."""
    scale = font_size / 11
    return {
        **sns.axes_style("whitegrid"),
        "axes.prop_cycle": cycler(color=COLOURS),
        "patch.force_edgecolor": False,
        "lines.solid_capstyle": "projecting",
        "font.size": font_size,
        # The first ships with matplotlib and covers Latin, Greek and Cyrillic. The second is for an SVG's viewer.
        "font.sans-serif": ["DejaVu Sans", "Verdana"],
        "text.parse_math": False,
        "text.color": INK,
        "text.hinting": "no_hinting",  # quicker, and text is as wide in every format
        "svg.fonttype": "none",
        "svg.hashsalt": "guesslab",
        "pdf.fonttype": 42,
        "axes.titlesize": font_size,
        "axes.titley": 1.0,
        "axes.titlepad": 6 * scale,
        "axes.labelcolor": INK,
        "axes.edgecolor": "#999999",
        "axes.linewidth": 0.8 * scale,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.useoffset": False,
        "grid.color": "#e6e6e6",
        "grid.linewidth": 0.8 * scale,
        "lines.linewidth": 1.6 * scale,
        "lines.markersize": 5.5 * scale,
        "lines.markeredgewidth": scale,
        "patch.linewidth": 0.9 * scale,
        "hatch.linewidth": 0.8 * scale,
        "legend.fontsize": 0.9 * font_size,
        "legend.frameon": False,
        "legend.handlelength": 2.8,
        "legend.columnspacing": 1.5,
        "legend.labelspacing": 0.35,
        "legend.borderaxespad": 0.2,
        **{f"{axis}tick.labelsize": 0.9 * font_size for axis in "xy"},
        **{f"{axis}tick.color": INK for axis in "xy"},
        **{f"{axis}tick.major.size": 0 for axis in "xy"},
    }
