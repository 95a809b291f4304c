"""Two runs' headline numbers side by side."""

from itertools import takewhile
from typing import Any, NamedTuple

import polars as pl

from guesslab._audit.comparison import Comparison, Pair
from guesslab._charts.figure import Drawing, figure
from guesslab._charts.look import PALE, line_look
from guesslab._charts.sheet import Sheet

_MOST_ROWS = 10


class _Panel(NamedTuple):
    comparison: Comparison
    column: str
    unit: str
    pairs: list[Pair]
    left_out: int


@figure("diff", "Two runs compared", "A row is one arm of a study, with its number in each run.")
def two_runs(sheet: Sheet, comparisons: list[Comparison]) -> Drawing | None:
    """Only the studies that changed are drawn, unless none did."""
    changed = [comparison for comparison in comparisons if any(map(comparison.changed, comparison.pairs))]
    panels = [
        panel
        for comparison in changed or comparisons
        for column, unit in comparison.results.DRAWN.items()
        if (panel := _panel(comparison, column, unit)).pairs
    ]
    if not panels:
        return None
    names = comparisons[0].names
    drawn = []
    labels = [[_label(pair) for pair in panel.pairs] for panel in panels]
    for axes, panel, texts in zip(sheet.rows(*labels), panels, labels, strict=True):
        for place, pair in enumerate(panel.pairs):
            values = [arm.row[panel.column] if arm else None for arm in (pair.old, pair.new)]
            known = [value for value in values if value is not None]
            axes.hlines(place, min(known), max(known), color=PALE, linewidth=3)
            for side, value in enumerate(values):
                if value is not None:
                    look: dict[str, Any] = line_look(side) | {"linestyle": "none", "label": names[side]}
                    if not side:  # a ring, which stays visible around the second run's mark
                        look |= {"fillstyle": "none", "markersize": 72 * sheet.em}
                    axes.plot(value, place, **look)
            sheet.note(axes, " " + _values(values), max(known), place)
            drawn.append((panel.comparison.study, texts[place], panel.column, *values))
        title = panel.comparison.study
        if panel.left_out:
            title += f": the {len(panel.pairs)} of {len(panel.pairs) + panel.left_out} rows that changed most"
        axes.set(xlabel=panel.unit, title=title)
        axes.locator_params(axis="x", nbins=4 if sheet.narrow else 6)
    numbers = pl.DataFrame(drawn, {"study": str, "arm": str, "measure": str, "old": float, "new": float}, orient="row")
    return Drawing(numbers, " → ".join(names) + ("" if changed else "; no headline number differs"))


def _panel(comparison: Comparison, column: str, unit: str) -> _Panel:
    def interest(pair: Pair) -> tuple[bool, bool, float]:
        known = [arm.row[column] for arm in pair.arms if arm.row[column] is not None]
        return not comparison.changed(pair), len(known) < 2, min(known) - max(known)

    pairs = sorted((pair for pair in comparison.pairs if pair.has(column)), key=interest)
    # Rows that stayed the same give context only where there is room for all.
    shown = pairs if len(pairs) <= _MOST_ROWS else ([*filter(comparison.changed, pairs)] or pairs)[:_MOST_ROWS]
    return _Panel(comparison, column, unit, shown, len(pairs) - len(shown))


def _label(pair: Pair) -> str:
    """Where the two arms' labels differ, the second gives only its own end."""
    old, new = pair.arms[0].full_label.split(" "), pair.arms[-1].full_label.split(" ")
    shared = len(list(takewhile(lambda words: words[0] == words[1], zip(old, new, strict=False))))
    return " ".join(old if old == new else [*old, "→", *new[shared:]])


def _values(values: list[float | None]) -> str:
    texts = [f"{value:,.3f}" if isinstance(value, float) else f"{value:,}" for value in values if value is not None]
    if len(texts) == 1:
        return f"{texts[0]} ({'second' if values[0] is None else 'first'} only)"
    return texts[0] if values[0] == values[1] else " → ".join(texts)
