"""A sweep's final rewards as a heat map."""

import numpy as np
import pandas as pd
import polars as pl
import seaborn as sns

from guesslab._base.wording import counted, sentences
from guesslab._charts.figure import SOURCE, Drawing, figure
from guesslab._charts.sheet import Sheet, wrapped
from guesslab._studies.menace.figures.selection import Selection
from guesslab._studies.menace.variants import varying
from guesslab._studies.menace.wording import caveat, describe, difference, setting

_MOST_LABELS = 30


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
        annot=notes if annotated else False,
        fmt="",
        annot_kws={"size": "small"},
        cbar_kws={"label": "Reward a game"},
        xticklabels=False,
        yticklabels=False,
    )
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
