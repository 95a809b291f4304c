"""What each first guess tells. These need no search."""

import polars as pl

from guesslab._charts.figure import SOURCE, Drawing, figure
from guesslab._charts.look import BLUE, GREEN, INK, ORANGE, whole_numbers
from guesslab._charts.sheet import Sheet
from guesslab._studies.wordle.results import WordleResults

_AT_EACH_END = 15


@figure(
    "wordle_openers",
    "The openers that tell most and least",
    "Every allowed word is ranked by the information that its colours give on average; each bit halves the "
    "candidates. Beside a bar stand its bits, the number of colour patterns that it can show, and the most answers "
    "that it can leave. The opener that tells most need not be the one that wins soonest.",
    key=True,
)
def extremes(sheet: Sheet, results: WordleResults) -> Drawing:
    openers = results.tables["wordle_openers"]
    ends = {"Most information": openers.head(_AT_EACH_END)}
    if len(openers) > _AT_EACH_END:
        ends["Least information"] = openers.slice(_AT_EACH_END).tail(_AT_EACH_END)
    names = ([f"{rank:,}. {word}" for rank, word in rows.select("rank", "word").iter_rows()] for rows in ends.values())
    panels = sheet.rows(*names, beside=True, sharex=True)
    for axes, (title, rows), colour in zip(panels, ends.items(), (BLUE, ORANGE), strict=False):
        axes.barh(range(len(rows)), rows["entropy"], sheet.bar, color=colour)
        for place, (bits, patterns, most) in enumerate(rows.select("entropy", "buckets", "max").iter_rows()):
            sheet.note(axes, f"{bits:.2f} · {patterns:,} · {most:,}", bits, place)
        axes.set(title=f"{title}\nbits · patterns · worst case", xlabel="Expected information (bits)")
        axes.set_xlim(0, max(openers["entropy"][0], 0.1))
        axes.grid(False)
    top = openers.row(0, named=True)
    finding = f"No opener tells more than “{top['word']}”, with {top['entropy']:.2f} bits."
    return Drawing(pl.concat(ends.values()), results.subject, finding)


@figure(
    "wordle_entropy",
    "Every opener's information against its worst case",
    "One dot for each allowed word. The worst case is the largest number of answers that give the same colours.",
)
def entropy(sheet: Sheet, results: WordleResults) -> Drawing:
    table = results.tables["wordle_openers"].select("list", "word", "entropy", "max", SOURCE)
    (axes,) = sheet.panels()
    x = table["entropy"].to_numpy()
    y = table["max"].to_numpy()
    many = len(table) > 500
    axes.plot(x, y, "." if many else "o", color=BLUE, alpha=0.25 if many else 0.8, markeredgewidth=0, rasterized=many)
    notable = {"most information": 0, "smallest worst case": int(y.argmin()), "least information": len(y) - 1}
    # Each is smaller than the last, since one word can be notable twice.
    marks = (("o", 1.0, ORANGE), ("s", 0.6, GREEN), ("D", 0.4, INK))
    for (what, row), (marker, ems, colour) in zip(notable.items(), marks, strict=True):
        measure = y if what == "smallest worst case" else x
        ties = int((measure == measure[row]).sum()) - 1
        name = f"{what}: {table['word'][row]}" + (f" and {ties:,} more" if ties else "")
        axes.plot(x[row], y[row], marker, markersize=72 * sheet.em * ems, color=colour, label=name)
    axes.set(xlabel="Expected information (bits)", ylabel="Worst case (answers left)", ylim=(0, 1.06 * y.max()))
    whole_numbers(axes.yaxis)
    return Drawing(table, results.subject)
