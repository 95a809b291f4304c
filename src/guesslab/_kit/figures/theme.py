"""One look for every figure, and saving it so that the bytes repeat."""

import logging
import re
import textwrap
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
import polars as pl
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import NullLocator

COLOURS: list[Any] = [sns.color_palette("colorblind")[index] for index in (0, 1, 2, 4, 3, 9, 5, 7, 6, 8)]
INK, GREY = "#1a1a1a", "#6e6e6e"
MARKERS = "osD^vP<X>p"
_FIXED_COLOURS = {
    **{"frequency-hits": 0, "frequency": 1, "coverage": 3, "entropy": 2},
    **{"expected-size": 0, "minimax": 1, "most-parts": 3},
}

matplotlib.rcdefaults()  # a user's matplotlibrc must not change published bytes
sns.set_theme(
    style="whitegrid",
    palette=COLOURS,
    font="DejaVu Sans",  # ships with matplotlib, and covers Latin, Greek and Cyrillic
    font_scale=0.9,
    rc={
        "svg.hashsalt": "guesslab",
        "text.parse_math": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.useoffset": False,
        "grid.color": "#e6e6e6",
        "legend.frameon": False,
        "figure.constrained_layout.w_pad": 0.1,
        "figure.constrained_layout.h_pad": 0.07,
    },
)
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


class Drawing(NamedTuple):
    figure: Figure
    numbers: pl.DataFrame


def canvas(title: str, subject: str, panels: int = 1, height: float = 4.8, **grid: Any) -> tuple[Figure, list[Axes]]:
    figure = Figure((9, height), dpi=130, layout="constrained")
    FigureCanvasAgg(figure)
    figure.set_label(f"{title} ({subject})")
    figure.suptitle("\n".join([title, *textwrap.wrap(subject, 95)]), fontsize=12, color=INK)
    return figure, list(figure.subplots(grid.pop("rows", 1), panels, squeeze=False, **grid).ravel())


def legend(figure: Figure, columns: int = 3) -> None:
    """One legend below all panels, with each label once."""
    entries = {
        label: mark for axes in figure.axes for mark, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if entries:
        fitting = max(1, min(columns, 118 // (max(map(len, entries)) + 6)))
        figure.legend(list(entries.values()), list(entries), loc="outside lower center", ncols=fitting)


def strategy_colours(strategies: Sequence[str]) -> dict[str, Any]:
    """A built-in strategy has one colour in every figure, and the optimum is black."""
    own = [name for name in dict.fromkeys(strategies) if name not in (*_FIXED_COLOURS, "optimal")]
    indexes = _FIXED_COLOURS | {name: 4 + index % (len(COLOURS) - 4) for index, name in enumerate(own)}
    return {name: COLOURS[index] for name, index in indexes.items()} | {"optimal": INK}


def plain_numbers(axis: Axis) -> None:
    axis.set_major_formatter("{x:,.10g}")
    axis.set_minor_locator(NullLocator())


def save(figure: Figure, png: Path, svg: Path) -> str:
    """Returns the characters that the font lacks, and says so on the figure too."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        # Laid out once here, since savefig would draw twice for each file.
        figure.set_layout_engine(None)
        ConstrainedLayoutEngine().execute(figure)
        figure.savefig(png, metadata={"Software": None}, pil_kwargs={"compress_level": 3})
        points = {int(found[1]) for warning in caught if (found := re.match(r"Glyph (\d+)", str(warning.message)))}
        if points:
            note = "Some letters are missing from the font; the CSV beside this figure has the words."
            figure.text(0.005, 0.005, note, fontsize=7, color=COLOURS[4])
            figure.savefig(png, metadata={"Software": None})
        figure.savefig(svg, metadata={"Date": None, "Creator": None})
    return "".join(map(chr, sorted(points)))
