"""MENACE's figures."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import polars as pl
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from guesslab._kit.figures.theme import COLOURS, GREY, INK, Drawing, canvas, legend, plain_numbers
from guesslab._kit.tables import Tables
from guesslab._studies.menace.figures.selection import (
    COMPARED,
    MOST_LINES,
    Row,
    by_experiment,
    comparisons,
    describe,
    full_name,
    outline,
    portraits,
    rows_of,
    spread_out,
    varying,
)

_REWARD = "Mean reward (+3 win, +1 draw, −1 loss)"
_LEVELS = {
    "ceiling": ("ceiling", INK, "-"),
    "minimax": ("minimax play", GREY, ":"),
    "baseline": ("no learning", GREY, "--"),
}
_TITLES = {
    "beads": "Learning from different numbers of initial beads",
    "symmetry": "Learning with and without symmetry",
    "learner": "Learners side by side",
}


def _band(axes: Axes, x: pl.Series, mean: pl.Series, error: pl.Series, index: int, label: str) -> None:
    known = mean.is_not_null()
    kept = outline(mean.filter(known))
    x, mean, error = (column.filter(known)[kept] for column in (x, mean, error.fill_null(0)))
    colour = COLOURS[index % len(COLOURS)]
    axes.plot(x, mean, color=colour, linewidth=1.2, label=label, marker="o" if len(x) < 4 else "")
    axes.fill_between(x, mean - 2 * error, mean + 2 * error, color=colour, alpha=0.25, linewidth=0)
    if len(x) == 1:  # a band through one point has no width
        axes.errorbar(x, mean, 2 * error, color=colour, capsize=4 + 3 * index)
    plain_numbers(axes.xaxis)


def _explain_bands(axes: Axes) -> None:
    axes.fill_between([], [], color=GREY, alpha=0.25, linewidth=0, label="± 2 standard errors")


def _levels(axes: Axes, values: dict[str, Any]) -> None:
    for key, (name, colour, line) in _LEVELS.items():
        if values.get(key) is not None:
            axes.axhline(values[key], color=colour, linestyle=line, linewidth=1.1, label=f"{name}: {values[key]:.3f}")


class MenaceFigures:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._variants = tables, tables["menace_summary"].to_dicts()

    def all(self) -> dict[str, Callable[[], Drawing | None]]:
        figures: dict[str, Callable[[], Drawing | None]] = {}
        compared = {key: comparisons(self._variants, key) for key in COMPARED}
        for name, rows in by_experiment(self._variants).items():
            keys = [key for key in COMPARED if name in compared[key]]
            if len(rows) == 1 or not keys:
                figures[f"menace_learning-{name}"] = partial(self.curves, rows, "Learning curve", None)
            for key in keys:
                figures[f"menace_{key}-{name}"] = partial(self.curves, compared[key][name], _TITLES[key], key)
            if len(varying(rows)) > 1 or any(key.startswith("reinforcement") for key in varying(rows)):
                figures[f"menace_sweep-{name}"] = partial(self.sweep, rows)
        for row in portraits(self._variants):
            for kind in ("seats", "outcomes", "boxes"):
                figures[f"menace_{kind}-{row['experiment']}"] = partial(getattr(self, kind), row)
        return figures | {"menace_survival": self.survival, "menace_safety": self.safety}

    def curves(self, variants: list[Row], title: str, key: str | None) -> Drawing:
        shown = spread_out(variants)
        subject = describe(variants) + (f"; {len(shown)} of {len(variants)} variants" if shown != variants else "")
        figure, (axes,) = canvas(title, subject, height=5 + 0.1 * len(shown))
        for index, row in enumerate(shown):
            curve = rows_of(self._tables["menace_curves"], [row])
            name = f"{key}: {row[key]}" if key else row["learner"] if len(variants) == 1 else row["variant"]
            _band(axes, curve["last_game"], curve["mean"], curve["se"], index, name)
        _explain_bands(axes)
        if len({(row["ceiling"], row["baseline"]) for row in shown}) == 1:
            _levels(axes, shown[0])
        else:
            for index, row in enumerate(shown):
                for level, line in (("ceiling", ":"), ("baseline", "--")) if row["ceiling"] is not None else ():
                    axes.axhline(row[level], color=COLOURS[index], linestyle=line, linewidth=1)
            axes.plot([], [], ":", color=GREY, label="each variant's ceiling")
            axes.plot([], [], "--", color=GREY, label="each variant without learning")
        axes.set(xlabel="Games played", ylabel=_REWARD)
        legend(figure, 4)
        levels = pl.DataFrame(shown).select("experiment", "variant", "baseline", "minimax", "ceiling")
        table = rows_of(self._tables["menace_curves"], shown).select("experiment", "variant", "last_game", "mean", "se")
        return Drawing(figure, table.join(levels, ["experiment", "variant"], maintain_order="left"))

    def seats(self, row: Row) -> Drawing | None:
        if row["seats"] != "alternate":
            return None
        curve, exact = (rows_of(self._tables[name], [row]) for name in ("menace_curves", "menace_exact"))
        figure, grid = canvas("Learning curve by seat", describe([row]), 2, sharey=True)
        for index, (axes, seat, mark) in enumerate(zip(grid, ("first", "second"), "XO", strict=True)):
            _band(
                axes,
                curve["last_game"],
                curve[f"{seat}_seat_mean"],
                curve[f"{seat}_seat_se"],
                index,
                row["learner"],
            )
            _explain_bands(axes)
            values = dict(exact.filter(seats=seat).select("policy", "value").iter_rows())
            _levels(axes, values)
            curve = curve.with_columns(**{f"{seat}_seat_{name}": value for name, value in values.items()})
            axes.set(title=f"Moving {seat} ({mark})", xlabel="Games played, in both seats")
            axes.locator_params(axis="x", nbins=5)
            axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=2, fontsize=9)
        grid[0].set_ylabel(_REWARD)
        return Drawing(figure, curve.select("experiment", "variant", "last_game", pl.col("^.*_seat_.*$")))

    def outcomes(self, row: Row) -> Drawing:
        names = {"win_share": "wins", "draw_share": "draws", "loss_share": "losses"}
        curve = rows_of(self._tables["menace_curves"], [row]).select("experiment", "variant", "last_game", *names)
        figure, (axes,) = canvas("Wins, draws and losses over time", describe([row]))
        for (column, name), colour in zip(names.items(), (COLOURS[0], GREY, COLOURS[4]), strict=True):
            label = f"{name} ({curve[column][-1]:.1%} in the last window)"
            axes.plot(
                curve["last_game"],
                curve[column],
                color=colour,
                label=label,
                marker="o" if len(curve) < 4 else "",
            )
        axes.set(xlabel="Games played", ylabel="Share of games", ylim=(0, 1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        plain_numbers(axes.xaxis)
        legend(figure)
        return Drawing(figure, curve)

    def boxes(self, row: Row) -> Drawing | None:
        if row["learner"] != "menace":
            return None
        table = rows_of(self._tables["menace_openings"], [row])
        lids = table["board"].unique(maintain_order=True).to_list()
        # Without symmetry there are nine replies; a corner, an edge and the centre stand for them.
        lids = [lid for lid in lids if len(lids) <= 4 or lid.find("X") in (-1, 0, 1, 4)]
        table = table.filter(pl.col("board").is_in(lids))
        subject = f"{full_name(row)}, trial 0; a blank square has no colour of its own"
        figure, grid = canvas("Beads in the opening matchboxes", subject, len(lids), 5.4, rows=2)
        for axes, (when, lid) in zip(grid, [(when, lid) for when in ("before", "after") for lid in lids], strict=True):
            beads = dict(table.filter(board=lid).select("square", when).iter_rows())
            shares = np.array([beads.get(square, 0) for square in range(9)]) / max(sum(beads.values()), 1)
            edges = [0, 1, 2, 3]
            axes.pcolormesh(
                edges,
                edges,
                shares.reshape(3, 3),
                cmap="Blues",
                vmin=0,
                vmax=1,
                edgecolors=GREY,
                linewidth=0.5,
            )
            for square in range(9):
                text, size = (_beads_text(beads[square]), 9) if square in beads else (lid[square].strip("."), 20)
                ink = "white" if shares[square] > 0.55 else INK
                axes.text(square % 3 + 0.5, square // 3 + 0.5, text, ha="center", va="center", size=size, color=ink)
            time = "before training" if when == "before" else f"after {row['games']:,} games"
            axes.set(
                aspect=1,
                xlim=(-0.02, 3.02),
                ylim=(3.02, -0.02),
                title=f"as {'O' if 'X' in lid else 'X'}, {time}",
            )
            axes.title.set_fontsize(9.5)
            axes.set_axis_off()
        return Drawing(figure, table)

    def sweep(self, variants: list[Row]) -> Drawing:
        *down, across = keys = varying(variants)
        places = [(", ".join(str(row[key]) for key in down), str(row[across])) for row in variants]
        labels = _axis_name(across), _axis_name(*down) if len(down) == 1 else ", ".join(down)
        if len({side for side, _ in places}) * len({top for _, top in places}) > len(variants):
            places, labels = [(row["variant"], "") for row in variants], ("", "")  # a list of settings, not a grid
        rows, columns = (list(dict.fromkeys(names)) for names in zip(*places, strict=True))
        rewards, notes = (
            np.full((len(rows), len(columns)), np.nan),
            np.full((len(rows), len(columns)), "", object),
        )
        for row, (side, top) in zip(variants, places, strict=True):
            cell, error = (rows.index(side), columns.index(top)), row["final_reward_se"]
            rewards[cell] = row["final_reward"]
            notes[cell] = f"{row['final_reward']:.3f}" + ("" if error is None else f"\n± {error:.3f}")
        subject = f"{describe(variants)}" + ("" if "games" in keys else f" of {variants[0]['games']:,} games")
        figure, (axes,) = canvas("Final reward over a grid of settings", subject, height=min(2.6 + 0.6 * len(rows), 14))
        sns.heatmap(
            rewards,
            annot=notes if len(columns) <= 12 and len(rows) <= 20 else False,
            fmt="",
            cmap="viridis",
            xticklabels=columns,
            yticklabels=rows,
            cbar_kws={"label": "Expected reward a game"},
            ax=axes,
        )
        axes.set(xlabel=labels[0], ylabel=labels[1])
        axes.tick_params(axis="y", rotation=0)
        table = pl.DataFrame(variants).select("experiment", "variant", *keys, "final_reward", "final_reward_se")
        return Drawing(figure, table)

    def survival(self) -> Drawing | None:
        mortal = [row for row in self._variants if row["empty_box"] == "resign" and row["learner"] == "menace"]
        return self._checkpoints(
            mortal, "alive", "Survival of machines that resign at an empty box", "Trials still alive"
        )

    def safety(self) -> Drawing | None:
        learners = [row for rows in comparisons(self._variants, "learner").values() for row in rows]
        against_perfect = [row for row in self._variants if row["opponent"] == "perfect"]
        shown: dict[tuple[float, float], Row] = {}
        for row in [*portraits(self._variants), *learners, *against_perfect]:
            shown.setdefault((row["final_reward"], row["loss_to_perfect"]), row)  # twins would hide each other
        title = "When does it stop losing? The chance of losing to a perfect player"
        return self._checkpoints(list(shown.values()), "loss_to_perfect", title, "Games lost to a perfect player")

    def _checkpoints(self, variants: list[Row], column: str, title: str, label: str) -> Drawing | None:
        if not variants:
            return None
        shown = variants[:MOST_LINES]
        subject = "averaged over trials"
        if len(shown) < len(self._variants):
            subject += f"; {len(shown)} of the {len(self._variants)} variants in menace_checkpoints.csv"
        figure, (axes,) = canvas(title, subject, height=4.8 + 0.15 * len(shown))
        table = self._tables["menace_checkpoints"].filter(pl.col("games") > 0)
        axes.set_xscale("log")
        for index, row in enumerate(shown):
            points, name = rows_of(table, [row]), f"{full_name(row)}, against {row['opponent']}"
            _band(axes, points["games"], points[column], points[f"{column}_se"], index, name)
        _explain_bands(axes)
        axes.set(xlabel="Games of training (log scale)", ylabel=f"{label} (share)", ylim=(0, 1.02))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        legend(figure, 2)
        return Drawing(figure, rows_of(table, shown).select("experiment", "variant", "games", column, f"{column}_se"))


def _beads_text(count: int) -> str:
    return f"{count:,}" if count < 10**6 else f"{count:.1e}".replace("e+0", "e").replace("e+", "e")


def _axis_name(key: str) -> str:
    return f"Beads gained for a {key.partition('_')[2]}" if key.startswith("reinforcement") else key
