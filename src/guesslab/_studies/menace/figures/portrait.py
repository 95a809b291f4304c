"""One learner in detail."""

import numpy as np
import polars as pl
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh

from guesslab._base.wording import chance, counted
from guesslab._charts.figure import SOURCE, Drawing, figure
from guesslab._charts.look import BLUE, COLOURS, GREY, INK, RED, percentages
from guesslab._charts.sheet import Sheet
from guesslab._studies.menace.figures.curves import (
    MARKERS,
    Selection,
    about_levels,
    draw_curve,
    draw_levels,
    games_axis,
)
from guesslab._studies.menace.wording import REWARD, describe, setting

_STEP = 3.5  # from one board to the next, in squares


@figure(
    "menace_seats",
    "Learning when moving first and second",
    f"The same games, split by who started. {MARKERS}",
)
def seats(sheet: Sheet, selection: Selection) -> Drawing | None:
    (row,) = selection.variants
    if row["seats"] != "alternate":
        return None
    curve, exact = selection.rows("menace_curves"), selection.rows("menace_exact")
    (look,) = selection.looks.of([[row]])
    panels = sheet.panels(2, shape=0.42, sharey=True)
    for axes, seat, mark in zip(panels, ("first", "second"), "XO", strict=True):
        mean, error = curve[f"{seat}_seat_mean"], curve[f"{seat}_seat_se"]
        draw_curve(axes, curve["last_game"], mean, error, look, setting(row, "learner"))
        values = dict(exact.filter(seats=seat).select("policy", "value").iter_rows())
        draw_levels(axes, values, with_values=False)
        curve = curve.with_columns(**{f"{seat}_seat_{name}": value for name, value in values.items()})
        axes.set(title=f"Moving {seat} ({mark})", ylabel=REWARD if sheet.narrow or axes is panels[0] else "")
        games_axis(axes, curve, sheet.width / (1 if sheet.narrow else 2))
    numbers = curve.select("experiment", "variant", "last_game", pl.col("^.*_seat_.*$"), SOURCE)
    return Drawing(numbers, describe([row]), reading=about_levels([row]))


@figure(
    "menace_outcomes",
    "Wins, draws and losses over time",
    f"The shares in each window of games, over all trials. The labels give those of the last window. {MARKERS}",
)
def outcomes(sheet: Sheet, selection: Selection) -> Drawing:
    names = {"win_share": "wins", "draw_share": "draws", "loss_share": "losses"}
    curve = selection.rows("menace_curves").select("experiment", "variant", "last_game", *names, SOURCE)
    (axes,) = sheet.panels()
    for colour, (column, name) in zip((BLUE, COLOURS[-1], RED), names.items(), strict=True):
        index = COLOURS.index(colour)
        draw_curve(axes, curve["last_game"], curve[column], None, index, f"{name}: {chance(curve[column][-1], 1)}")
    axes.set(ylabel="Share of games", ylim=(-0.02, 1.02))
    percentages(axes.yaxis)
    games_axis(axes, curve, sheet.width)
    return Drawing(curve, describe(selection.variants))


@figure(
    "menace_boxes",
    "Beads in the opening matchboxes",
    "The boxes for the learner's first move, in the first trial. A number counts the beads for that square, and the "
    "shade is their share of the box.",
)
def boxes(sheet: Sheet, selection: Selection) -> Drawing | None:
    (row,) = selection.variants
    if row["learner"] != "menace":
        return None
    table = selection.rows("menace_openings")
    lids = table["board"].unique(maintain_order=True).to_list()
    # Without symmetry there are nine replies; a corner, an edge and the centre stand for them.
    lids = [lid for lid in lids if len(lids) <= 4 or lid.find("X") in (-1, 0, 1, 4)]
    table = table.filter(pl.col("board").is_in(lids))
    along_rows = len(lids) > 2 and not sheet.narrow
    across, down = (len(lids), 2) if along_rows else (2, len(lids))
    square = min((sheet.width - 2) / (across * _STEP), 4.4)  # ems
    axes, scale = sheet.grid([down * (_STEP + 0.3) * square, 4.5], height_ratios=[down * _STEP * square, 0.8])
    times = {"before": "at the start", "after": f"after {counted(row['games'], 'game')}"}
    for box, lid in enumerate(lids):
        for time, (when, words) in enumerate(times.items()):
            left, top = (box, time) if along_rows else (time, box)
            beads = dict(table.filter(board=lid).select("square", when).iter_rows())
            mesh = _draw_box(axes, lid, beads, left * _STEP, top * (_STEP + 0.3), min(0.9, square / 4) * 72 * sheet.em)
            title = f"as {'O' if 'X' in lid else 'X'}, {words}"
            size = min(0.9, 5.8 * square / len(title)) * 72 * sheet.em
            axes.text(left * _STEP + 1.5, top * (_STEP + 0.3) - 0.12, title, ha="center", size=size)
    axes.set(aspect=1, xlim=(-0.05, across * _STEP - 0.45), ylim=(down * (_STEP + 0.3) - 0.75, -0.5))
    axes.set_axis_off()
    sheet.figure.colorbar(mesh, scale, orientation="horizontal", label="Share of the box's beads")
    scale.set_box_aspect(1 / 30)
    percentages(scale.xaxis)
    subject = describe([row]).replace(f"; {counted(row['trials'], 'trial')}", "; one trial")
    mirrored = "A free square with no number is played as its mirror image is."
    return Drawing(table, subject, reading=mirrored if row["symmetry"] == "moves" else "")


def _draw_box(axes: Axes, lid: str, beads: dict[int, int], left: float, top: float, size: float) -> QuadMesh:
    shares = np.array([beads.get(square, 0) for square in range(9)]) / max(sum(beads.values()), 1)
    for square in range(9):
        text, scale = (_short(beads[square]), 1) if square in beads else (lid[square].strip("."), 2)
        x = left + square % 3 + 0.5
        y = top + square // 3 + 0.5
        ink = "white" if shares[square] > 0.55 else INK
        axes.text(x, y, text, ha="center", va="center", size=scale * size, color=ink, in_layout=False)
    shades = sns.color_palette("Blues", as_cmap=True)
    edges = np.arange(4)
    cells = shares.reshape(3, 3)
    return axes.pcolormesh(left + edges, top + edges, cells, cmap=shades, vmin=0, vmax=1, edgecolors=GREY, lw=0.5)


def _short(count: int) -> str:
    return f"{count:,}" if count < 10**6 else f"{count:.1e}".replace("e+0", "e").replace("e+", "e")
