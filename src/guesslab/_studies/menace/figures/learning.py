"""Reward against games played, for one variant or several, and a sweep's final rewards as a heat map."""

import numpy as np
import pandas as pd
import polars as pl
import seaborn as sns
from matplotlib.axes import Axes

from guesslab._base.wording import chance, counted, sentences
from guesslab._charts.figure import SOURCE, Drawing, figure
from guesslab._charts.look import COLOURS, GREY, INK, SMALL
from guesslab._charts.sheet import Sheet, wrapped
from guesslab._framework.tables import Row
from guesslab._studies.menace.figures.curves import (
    MARKERS,
    Selection,
    about_levels,
    draw_curve,
    draw_levels,
    games_axis,
    spread_out,
)
from guesslab._studies.menace.variants import varying
from guesslab._studies.menace.wording import REWARD, caveat, describe, difference, setting

_HOW_TO_READ = f"A point is the mean reward in the window of games that ends there, over independent trials. {MARKERS}"
_MOST_PANELS, _MOST_IN_A_PANEL = 4, 5
_MOST_LABELS = 30


@figure("menace_learning", "Learning tic-tac-toe", _HOW_TO_READ, key=True)
def learning(sheet: Sheet, selection: Selection) -> Drawing:
    drawing = _curves(sheet, selection, varying(selection.variants) or ["learner"])
    return drawing._replace(title=f"Learning tic-tac-toe: experiment “{selection.variants[0]['experiment']}”")


@figure("menace_learner", "Learners side by side", f"{_HOW_TO_READ} The opponent is the same for each.", key=True)
def learner(sheet: Sheet, selection: Selection) -> Drawing:
    return _curves(sheet, selection, ["learner"])


@figure("menace_beads", "Learning from different numbers of initial beads", _HOW_TO_READ)
def beads(sheet: Sheet, selection: Selection) -> Drawing:
    return _curves(sheet, selection, ["beads"])


@figure(
    "menace_symmetry",
    "Learning with and without symmetry",
    f"{_HOW_TO_READ} Boards that are turned or mirrored copies of each other can share a box, and so what is learnt.",
)
def symmetry(sheet: Sheet, selection: Selection) -> Drawing:
    return _curves(sheet, selection, ["symmetry"])


def _curves(sheet: Sheet, selection: Selection, keys: list[str]) -> Drawing:
    """A small grid of two settings gets a panel for each value of the first."""
    variants = selection.variants
    counts = [len({row[key] for row in variants}) for key in keys]
    if len(keys) == 2 and counts[0] <= _MOST_PANELS and counts[1] <= _MOST_IN_A_PANEL:
        shown = variants
        titles = [setting(row, keys[0]) for row in variants]
        keys = keys[1:]
    else:
        shown = spread_out(variants)
        titles = [""] * len(shown)
    names = list(dict.fromkeys(_name(row, keys) for row in shown))
    looks = selection.looks.of([[row for row in shown if _name(row, keys) == name] for name in names])
    table = selection.rows("menace_curves", shown).select("experiment", "variant", "last_game", "mean", "se", SOURCE)
    panels = sheet.panels(len(set(titles)), sharey=True)
    alike = len({(row["ceiling"], row["baseline"]) for row in shown}) == 1
    for axes, title in zip(panels, dict.fromkeys(titles), strict=True):
        for row in (row for row, own in zip(shown, titles, strict=True) if own == title):
            curve = selection.rows("menace_curves", [row])
            index = looks[names.index(_name(row, keys))]
            draw_curve(axes, curve["last_game"], curve["mean"], curve["se"], index, _name(row, keys))
            if not alike and row["ceiling"] is not None:
                _draw_own_levels(axes, row, index)
        if alike:
            draw_levels(axes, shown[0])
        axes.set(title=title, ylabel=REWARD if sheet.narrow or axes is panels[0] else "")
        games_axis(axes, table, sheet.width / (1 if sheet.narrow else len(panels)))
    if not alike:
        panels[-1].plot([], [], ":", color=GREY, label="each variant's best possible")
        panels[-1].plot([], [], "--", color=GREY, label="each variant without learning")
    levels = pl.DataFrame(shown, infer_schema_length=None).select(
        "experiment", "variant", "baseline", "minimax", "ceiling"
    )
    subject = [describe(variants)]
    if "window" not in varying(shown):
        subject.append(f"windows of {counted(shown[0]['window'], 'game')}")
    if len(shown) < len(variants):
        subject.append(f"{len(shown)} of {len(variants)} variants, from best to worst")
    slashes = "Numbers split by slashes are the beads for the first, second, third and fourth move."
    return Drawing(
        table.join(levels, ["experiment", "variant"], maintain_order="left"),
        "; ".join(subject),
        sentences(_finding(variants), caveat(variants)),
        sentences(about_levels(shown) if alike else "", slashes if any("/" in row["beads"] for row in shown) else ""),
    )


def _name(row: Row, keys: list[str]) -> str:
    died = f" ({chance(row['died'])} die)" if row["died"] and len(keys) == 1 and keys[0] == "beads" else ""
    return difference(row, keys) + died


def _draw_own_levels(axes: Axes, row: Row, index: int) -> None:
    for level, line in (("ceiling", ":"), ("baseline", "--")):
        axes.axhline(row[level], color=COLOURS[index % len(COLOURS)], linestyle=line, alpha=0.7)


def _finding(variants: list[Row]) -> str:
    ranked = sorted(variants, key=lambda row: -row["final_reward"])
    best, worst = ranked[0], ranked[-1]
    if len(ranked) == 1:
        ceiling = "" if best["ceiling"] is None else f", where {best['ceiling']:.2f} is the best possible"
        found = f"The final reward is {best['final_reward']:.2f} a game{ceiling}."
    else:
        keys = varying(variants)
        top, bottom = (f"{row['final_reward']:.2f} ({difference(row, keys)})" for row in (best, worst))
        found = f"The final reward runs from {bottom} to {top}."
    if any(row["loss_to_perfect"] is not None for row in variants):
        found += " That is the exact value of the final policy, and not the curve's last point."
    if deaths := [row["died"] for row in variants if row["died"]]:
        shares = " to ".join(dict.fromkeys(map(chance, (min(deaths), max(deaths)))))
        found += f" In {shares} of the trials the machine dies: an opening box runs empty, and it resigns from then on."
    return found.replace(" -0.", " −0.").replace(" -1.", " −1.")


@figure(
    "menace_sweep",
    "Final reward over a grid of settings",
    "A cell is the trials' mean final reward. The highest is flattered by being chosen; menace_best.csv scores it on "
    "fresh seeds.",
)
def sweep(sheet: Sheet, selection: Selection) -> Drawing:
    variants = selection.variants
    *down, across = keys = varying(variants)
    places = [(difference(row, down), setting(row, across)) for row in variants]
    if len({side for side, _ in places}) * len({top for _, top in places}) > len(variants):
        places = [(difference(row, keys), "") for row in variants]  # a list of settings, not a grid
    rows, columns = (list(dict.fromkeys(names)) for names in zip(*places, strict=True))
    rewards, notes = np.full((len(rows), len(columns)), np.nan), np.full((len(rows), len(columns)), "", object)
    for row, (side, top) in zip(variants, places, strict=True):
        cell, error = (rows.index(side), columns.index(top)), row["final_reward_se"]
        rewards[cell] = row["final_reward"]
        notes[cell] = f"{row['final_reward']:.3f}" + ("" if error is None else f"\n± {error:.3f}")
    cell_width = (0.8 * sheet.width - 7) / len(columns)  # ems
    annotated = cell_width >= 3.6 and len(rows) <= 20
    (axes,) = sheet.grid([max(5 + 3.4 * min(len(rows), 20), 14)])
    sns.heatmap(
        pd.DataFrame(rewards),
        ax=axes,
        cmap=sns.color_palette("viridis", as_cmap=True),
        cbar_kws={"label": "Reward a game"},
        xticklabels=False,
        yticklabels=False,
    )
    shades = axes.collections[0].to_rgba(rewards)
    for (y, x), note in np.ndenumerate(notes) if annotated else ():  # seaborn's own would be white on mid green
        ink = INK if sns.utils.relative_luminance(shades[y, x]) > 0.2 else "white"
        axes.text(x + 0.5, y + 0.5, note, color=ink, size=SMALL, ha="center", va="center")
    upright = cell_width >= 3.6
    for axis, names, ems in ((axes.xaxis, columns, cell_width if upright else 20), (axes.yaxis, rows, sheet.width / 5)):
        step = -(-len(names) // _MOST_LABELS)
        axis.set_ticks(np.arange(0, len(names), step) + 0.5, [wrapped(name, ems) for name in names[::step]])
    axes.tick_params(axis="x", rotation=0 if upright else 90)
    axes.grid(False)
    finding = sentences(selection.results.comparison(variants), caveat(variants))
    table = pl.DataFrame(variants, infer_schema_length=None)
    numbers = table.select("experiment", "variant", *keys, "final_reward", "final_reward_se", SOURCE)
    games = "" if "games" in keys else f"; {counted(variants[0]['games'], 'game')}"
    has_errors = annotated and table["final_reward_se"].count()
    return Drawing(numbers, describe(variants) + games, finding, "A ± is one standard error." if has_errors else "")
