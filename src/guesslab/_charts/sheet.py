"""What a figure is drawn on. Sizes are in ems, so that one drawing serves any width and font size."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.text import Annotation, Text
from matplotlib.ticker import FixedLocator

from guesslab._charts.figure import is_narrow
from guesslab._charts.look import GREY, INK, SMALL

LETTER = 0.56  # the mean width of a character, in ems
_PIXELS = 1350  # across a PNG: 150 an inch by default, and 386 in a journal's column
# Matplotlib's own legend would leave out every label that starts with an underscore, a user's too.
_UNLABELLED = re.compile(r"(_child\d+|_container\d+|_nolegend_|None)?")
_MARGINS = 5.0  # ems that a panel's title, ticks and label take from its height


def wrapped(text: str, ems: float) -> str:
    width = max(int(ems / LETTER), 8)
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))


class Sheet:
    """A function asks once for `panels` or `rows`, and draws. The title, the legend and the layout are added here."""

    def __init__(self, style: Mapping[str, Any]) -> None:
        self.em = style["font_size"] / 72  # inches
        self.width = style["width"] / self.em
        self.narrow = is_narrow(style)
        self.bar = 0.68  # the thickness of a bar in `rows`
        self.figure = Figure((style["width"], 1), dpi=max(style.get("pixels", _PIXELS) / style["width"], 100))
        self.canvas: Any = FigureCanvasAgg(self.figure)
        self._notes: list[Annotation] = []

    def grid(self, heights: Sequence[float], columns: int = 1, **options: Any) -> list[Axes]:
        """Rows of panels of these heights in ems, their labels included. `options` are those of `subplots`."""
        self.figure.set_figheight(sum(heights) * self.em)
        options.setdefault("height_ratios", [max(height - _MARGINS, 1) for height in heights])
        panels = list(self.figure.subplots(len(heights), columns, squeeze=False, **options).ravel())
        for axes in panels if options.get("sharex") else []:
            axes.tick_params(labelbottom=True)
        return panels

    def panels(self, count: int = 1, shape: float = 0.46, **options: Any) -> list[Axes]:
        """Side by side, or stacked on a narrow sheet. `shape` is their height as a share of the sheet's width."""
        height = max(shape * self.width, 19)
        return self.grid([height] * count, **options) if self.narrow else self.grid([height], count, **options)

    def rows(self, *panels: Sequence[str], beside: bool = False, **options: Any) -> list[Axes]:
        """A panel for each list of labels, with row i at y = i from the top. Long labels stand above their rows
        on a narrow sheet. Panels that stand `beside` each other show equal labels once."""
        above = self.narrow and max(len(label) for labels in panels for label in labels) * LETTER > self.width / 3
        room = (self.width - 2 if above else self.width * 0.46) / 0.9
        texts = [[wrapped(label, room) for label in labels] for labels in panels]
        lines = max(text.count("\n") + 1 for labels in texts for text in labels)
        pitch = 1.1 * lines + (1.4 if above else 0.5)
        self.bar = (0.9 if above else 1.1) / pitch
        heights = [_MARGINS + 1 + self.narrow + pitch * len(labels) for labels in panels]
        beside = beside and not self.narrow
        grid = self.grid([max(heights)], len(panels), **options) if beside else self.grid(heights, **options)
        for index, (axes, labels) in enumerate(zip(grid, texts, strict=True)):
            axes.set(yticks=[], ylim=(len(labels) - 0.4, -0.95 if above else -0.6))
            place: dict[str, Any] = {"xycoords": axes.get_yaxis_transform(), "textcoords": "offset fontsize"}
            place |= {"xytext": (0.2, 0.55), "va": "bottom"} if above else {"xytext": (-0.5, 0), "va": "center"}
            for row, label in enumerate([] if beside and index and labels == texts[0] else labels):
                axes.annotate(label, (0, row), ha="left" if above else "right", size=0.9 * 72 * self.em, **place)
        return grid

    def note(self, axes: Axes, text: str, x: float, y: float, **look: Any) -> None:
        """Text to the right of a point, such as a bar's value. The axis grows to hold it."""
        place: dict[str, Any] = {"textcoords": "offset fontsize", "va": "center", "annotation_clip": False}
        place |= {"size": SMALL, "in_layout": False, **look}
        self._notes.append(axes.annotate(text, (x, y), (0.5, 0), **place))

    def finish(self, title: str, subject: str) -> None:
        """The sheet grows by its heading and its legend, so that neither squeezes a panel."""
        figure = self.figure
        pixels = self.em * self.figure.dpi
        heading = [
            figure.text(0.5, 0, wrapped(text, (self.width - 1) / size), size=size * 72 * self.em, color=colour)
            for text, size, colour in ((title, 1.1, INK), (subject, 0.9, GREY))
            if text
        ]
        heights = [text.get_window_extent().height / pixels + 0.4 for text in heading]
        below = self._add_legend() / pixels
        whole = figure.get_figheight() / self.em + sum(heights) + below
        figure.set_figheight(whole * self.em)
        for index, text in enumerate(heading):
            text.set(y=1 - (0.5 + sum(heights[:index])) / whole, ha="center", va="top")
        bottom = below / whole
        top = 1 - (sum(heights) + 0.2) / whole
        self._lay_out(bottom, top)
        self._fit_notes()

    def _lay_out(self, bottom: float, top: float) -> None:
        """Mostly one pass, where savefig's own layout would take two for each file."""
        self.figure.subplots_adjust(bottom=bottom + 0.2 * (top - bottom), top=top - 0.1 * (top - bottom))
        self._fix_ticks()
        layout = TightLayoutEngine(pad=0.5, h_pad=1.0, w_pad=1.2, rect=(0, bottom, 1 - 0.6 / self.width, top))
        layout.execute(self.figure)
        if self._wrap_labels():
            layout.execute(self.figure)

    def _fix_ticks(self) -> None:
        """Else a panel that the layout resizes could get wider ticks, and every pass would choose them again."""
        growing = {note.axes for note in self._notes}
        for axes in (axes for axes in self.figure.axes if axes.axison):
            for axis in (axes.yaxis,) if axes in growing else (axes.xaxis, axes.yaxis):
                low, high = sorted(axis.get_view_interval())
                slack = 1e-9 * (high - low)
                ticks = [tick for tick in axis.get_majorticklocs() if low - slack <= tick <= high + slack]
                axis.set_major_locator(FixedLocator(ticks))

    def _add_legend(self) -> float:
        """One legend below all panels, with each label once. Returns its height in pixels."""
        marks: list[Any] = []
        for axes in self.figure.axes:
            marks += [*axes.lines, *axes.collections, *axes.patches, *axes.containers]
        entries = {
            wrapped(str(mark.get_label()), (self.width - 4) / 0.9): mark
            for mark in marks
            if not _UNLABELLED.fullmatch(str(mark.get_label()))
        }
        if not entries:
            return 0
        widths = [0.9 * (4.7 + LETTER * max(map(len, label.split("\n")))) for label in entries]
        depth = next(
            depth
            for depth in range(1, len(widths) + 1)
            if depth == len(widths) or _legend_width(widths, -(-len(widths) // depth)) <= self.width
        )
        columns = -(-len(widths) // depth)
        legend = self.figure.legend(list(entries.values()), list(entries), loc="lower center", ncols=columns)
        return legend.get_window_extent().height

    def _wrap_labels(self) -> bool:
        """Fold the titles and labels that are longer than their panel. Says whether there was one."""
        changed = False
        pixels = self.em * self.figure.dpi
        for axes in self.figure.axes:
            across, up = axes.bbox.width / pixels + 1.5, axes.bbox.height / pixels + 1
            texts: list[tuple[Text, float]] = [(axes.title, across), (axes.xaxis.label, across), (axes.yaxis.label, up)]
            for text, room in texts:
                folded = wrapped(text.get_text(), room * 72 * self.em / float(text.get_fontsize()))
                changed |= folded != text.get_text()
                text.set_text(folded)
        return changed

    def _fit_notes(self) -> None:
        for note in self._notes:
            axes = note.axes
            assert isinstance(axes, Axes)
            share = (note.get_window_extent().width + 0.6 * self.em * self.figure.dpi) / axes.bbox.width
            low, high = axes.get_xlim()
            axes.set_xlim(low, max(high, low + (note.xy[0] - low) / max(1 - share, 0.2)))


def _legend_width(widths: list[float], columns: int) -> float:
    """Matplotlib fills a legend column by column, the longer columns first."""
    depth, longer = divmod(len(widths), columns)
    starts = [column * depth + min(column, longer) for column in range(columns + 1)]
    return sum(max(widths[starts[column] : starts[column + 1]]) for column in range(columns))
