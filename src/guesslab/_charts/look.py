"""One look for every figure. Curves differ in marker and dashes as well as colour, so that they survive greyscale."""

from typing import Any

from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator, NullLocator

# Seaborn's palette for colour-blind readers.
COLOURS = ("#0173b2", "#de8f05", "#029e73", "#cc78bc", "#d55e00", "#56b4e9", "#ca9161", "#949494")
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


def whole_numbers(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    plain_numbers(axis)


def plain_numbers(axis: Axis) -> None:
    axis.set_major_formatter("{x:,.10g}")
    axis.set_minor_locator(NullLocator())


def percentages(axis: Axis) -> None:
    axis.set_major_formatter(lambda share, _: f"{100 * share:.6g}%")


def settings(font_size: float) -> dict[str, Any]:
    """Matplotlib's settings. Lines and markers keep their proportion to the text."""
    scale = font_size / 11
    return {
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
        "axes.axisbelow": True,
        "axes.grid": True,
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
        "xtick.bottom": False,
        "ytick.left": False,
        **{f"{axis}tick.major.size": 0 for axis in "xy"},
    }
