"""Wordle's figures for one list. Each gives None where there is nothing to draw."""

import textwrap
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import polars as pl
import seaborn as sns
from matplotlib.axes import Axes

from guesslab._base.wording import counted
from guesslab._kit.figures.theme import (
    COLOURS,
    GREY,
    INK,
    MARKERS,
    Drawing,
    canvas,
    legend,
    plain_numbers,
    strategy_colours,
)
from guesslab._kit.figures.word_games import draw_ladder, draw_nothing, draw_optimum, tree_picture, whole_ticks
from guesslab._kit.tables import Tables

_LABELLED = 14


class WordleFigures:
    def __init__(self, tables: Tables, name: str, threshold: int | None) -> None:
        self._tables, self._threshold = tables, threshold
        self._summary, self._openers = tables["wordle_summary"], tables["wordle_openers"]
        answers, allowed = counted(self._summary["answers"][0], "answer"), counted(len(self._openers), "allowed word")
        self._subject = f"{name}, {answers} and {allowed}"
        self._modes = self._summary["mode"].unique(maintain_order=True).to_list()
        self._colours = strategy_colours(self._summary["strategy"].to_list())

    def all(self) -> dict[str, Callable[[], Drawing | None]]:
        kinds = ("openers", "entropy", "guesses", "threshold", "ladder", "exact")
        trees = {f"wordle_tree-{mode}": partial(self.tree, mode) for mode in self._modes}
        return {**{f"wordle_{kind}": getattr(self, kind) for kind in kinds}, **trees}

    def _best(self, mode: str) -> dict[str, Any] | None:
        """The optimal arm with the lowest total, and the lowest bound on any opener searched."""
        rows = self._summary.filter(mode=mode, strategy="optimal")
        solved = rows.drop_nulls("total").sort("total", ~pl.col("auto"), maintain_order=True)
        if solved.is_empty():
            return None
        return solved.row(0, named=True) | {"floor": rows["searched_lower_bound"].min()}

    def _searched(self, mode: str) -> str:
        count = len(self._tables["wordle_optimal"].filter(mode=mode))
        return f"all {count:,} openers" if count == len(self._openers) else f"{counted(count, 'opener')} searched"

    def openers(self) -> Drawing:
        ends = {"Best": self._openers.head(15), "Worst": self._openers.tail(15)}
        figure, grid = canvas("The best and worst openers", self._subject, 2, 5.2, sharex=True)
        for axes, (title, rows), colour in zip(grid, ends.items(), COLOURS, strict=False):
            words = [f"{rank:,}. {word}" for rank, word in rows.select("rank", "word").iter_rows()]
            sns.barplot(x=rows["entropy"].to_numpy(), y=words, color=colour, errorbar=None, ax=axes)
            axes.bar_label(axes.containers[0], fmt="%.2f", padding=3, fontsize=9)  # type: ignore[arg-type]
            axes.set(
                title=title,
                xlabel="Expected information (bits)",
                xlim=(0, self._openers["entropy"][0] * 1.15 + 0.01),
            )
        return Drawing(figure, pl.concat(ends.values()).unique(maintain_order=True))

    def entropy(self) -> Drawing:
        table = self._openers.select("list", "word", "entropy", "max")
        figure, (axes,) = canvas("Every opener's information against its worst case", self._subject)
        x, y = table["entropy"].to_numpy(), table["max"].to_numpy()
        alpha = 0.25 if len(table) > 500 else 0.8
        sns.scatterplot(x=x, y=y, s=9, alpha=alpha, linewidth=0, rasterized=True, ax=axes)
        notable = {
            "most information": 0,
            "smallest worst case": int(y.argmin()),
            "least information": len(y) - 1,
        }
        # Each is smaller than the last, since one word can be notable twice.
        marks = (("o", 12, COLOURS[1]), ("s", 6, COLOURS[2]), ("D", 5, INK))
        for (what, row), (marker, size, colour) in zip(notable.items(), marks, strict=True):
            axes.plot(x[row], y[row], marker, markersize=size, color=colour, label=f"{what}: {table['word'][row]}")
        axes.set(xlabel="Expected information (bits)", ylabel="Largest class (answers)")
        axes.set_ylim(bottom=0)
        plain_numbers(axes.yaxis)
        axes.legend(loc="lower left")
        return Drawing(figure, table)

    def guesses(self) -> Drawing | None:
        if "wordle_distribution" not in self._tables:
            return None
        spread, drawn = self._tables["wordle_distribution"], []
        greedy = spread.filter(pl.col("strategy") != "optimal")
        # A user's own strategy has no threshold, so a built-in one is shown if there is one.
        greedy = greedy.sort(pl.col("threshold").max().over("strategy") == 0, maintain_order=True)
        greedy = greedy.filter(pl.col("strategy") == pl.col("strategy").first())
        compared = self._threshold and {0, self._threshold} <= set(greedy["threshold"])
        title = "Guesses needed, with and without the heuristic" if compared else "Guesses needed"
        figure, grid = canvas(
            title, self._subject, rows=len(self._modes), height=2 + 2.2 * len(self._modes), sharex=True
        )
        for axes, mode in zip(grid, self._modes, strict=True):
            arms: list[tuple[pl.DataFrame, Any]] = []
            if len(greedy):
                first = greedy.filter(mode=mode, auto=greedy["auto"][0])
                for threshold, colour in zip(dict.fromkeys((0, self._threshold or 0)), COLOURS, strict=False):
                    rows = first.filter(threshold=threshold)
                    arms += [(rows.filter(opener=rows["opener"][0]), colour)] if len(rows) else []
            if best := self._best(mode):
                arms.append(
                    (
                        spread.filter(mode=mode, strategy="optimal", opener=best["opener"], auto=best["auto"]),
                        GREY,
                    )
                )
            for place, (rows, colour) in enumerate(arms):
                arm, width = rows.row(0, named=True), 0.84 / len(arms)
                name = "best tree found" if colour == GREY and best and not best["proven"] else arm["strategy"]
                label = f"{name}, {arm['opener']}" + f",\nheuristic below {arm['threshold']}" * bool(arm["threshold"])
                x = rows["guesses"] + (place - (len(arms) - 1) / 2) * width
                bars = axes.bar(x, rows["words"], width, color=colour, label=label)
                axes.bar_label(
                    bars, [f"{count:,}" if count else "" for count in rows["words"]], fontsize=7, rotation=90, padding=2
                )
                drawn.append(rows)
            axes.set(title=f"{mode} mode", ylabel="Answers")
            axes.margins(y=0.22)
            axes.grid(False, axis="x")
            plain_numbers(axes.yaxis)
            whole_ticks(axes)
            if arms:
                axes.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=8.5)
            else:
                draw_nothing(axes, "no tree that keeps the cap was found")
        grid[-1].set_xlabel("Guesses, the winning one included")
        return Drawing(figure, pl.concat(drawn))

    def threshold(self) -> Drawing | None:
        if not self._summary["threshold"].max():
            return None
        figure, grid = canvas(
            "Cost against the heuristic's threshold", self._subject, len(self._modes), 5.6, sharey=True
        )
        for axes, mode in zip(grid, self._modes, strict=True):
            greedy = self._summary.filter(pl.col("strategy") != "optimal", mode=mode)
            named = pl.when(~pl.col("auto")).then("opener").alias("named")
            openers = greedy.select(named).unique(maintain_order=True).to_series().to_list()
            for (strategy, opener), rows in greedy.group_by("strategy", named, maintain_order=True):
                style = openers.index(opener)
                colour, marker = self._colours[strategy], MARKERS[style % len(MARKERS)]
                label, line = f"{strategy}, {opener or 'own opener'}", ("-", "--", ":", "-.")[style % 4]
                axes.plot(rows["threshold"], rows["mean"], marker=marker, linestyle=line, color=colour, label=label)
                over = rows.filter(pl.col("over_cap") > 0)
                axes.plot(over["threshold"], over["mean"], marker, color=colour, markerfacecolor="white")
            if greedy["over_cap"].max():
                axes.plot([], [], "o", color=GREY, markerfacecolor="white", label="hollow: breaks the cap")
            if best := self._best(mode):
                label = f"optimum of {self._searched(mode)}"
                draw_optimum(axes, best["mean"], best["floor"] / best["answers"], label)
            axes.set(title=f"{mode} mode", xlabel="Threshold (candidates; 0 is off)")
            whole_ticks(axes)
        grid[0].set_ylabel("Mean cost (guesses)")
        legend(figure)
        return Drawing(figure, self._summary)

    def ladder(self) -> Drawing | None:
        modes = {mode: best for mode in self._modes if (best := self._best(mode))}
        if not modes:
            return None
        lowest = pl.col("threshold") == pl.col("threshold").min().over("strategy")
        shown = self._summary.filter(lowest, pl.col("mode").is_in(list(modes)))
        heuristic = (
            pl.when(pl.col("threshold") > 0).then(pl.format(", heuristic below {}", "threshold")).otherwise(pl.lit(""))
        )
        rungs = shown.unique(["mode", "strategy", "opener"], keep="first", maintain_order=True).select(
            *("list", "mode", "strategy", "opener", "threshold", "mean"),
            pl.col("gap", "gap_at_most") / pl.col("answers"),
            label=pl.format("{}, {}{}", "strategy", "opener", heuristic),
            note=pl.coalesce(
                pl.when(pl.col("over_cap") > 0).then(pl.format("breaks the cap in {} of the games", "over_cap")),
                "status",
            ),
        )
        height = 1.2 + 0.8 * len(modes) + 0.27 * len(rungs)
        figure, grid = canvas(
            "How far each strategy is from the optimum", self._subject, rows=len(modes), height=height
        )
        for axes, (mode, best) in zip(grid, modes.items(), strict=True):
            draw_ladder(axes, rungs.filter(mode=mode), rungs, "guesses a game")
            found = "found " * (best["floor"] < best["total"])
            axes.set_title(
                f"{mode} mode: {best['opener']} takes {best['mean']:.4f}, best {found}of {self._searched(mode)}"
            )
        legend(figure)
        return Drawing(figure, rungs)

    def exact(self) -> Drawing | None:
        if "wordle_optimal" not in self._tables:
            return None
        entropies = self._openers.select("entropy", opener="word")
        table = self._tables["wordle_optimal"].join(entropies, "opener", maintain_order="left")
        table = table.filter(pl.col("status") != "pruned")
        if not table["proven"].any():
            return None
        title = "An opener's information against its exact cost"
        figure, grid = canvas(title, self._subject, len(self._modes), 5.2)
        for axes, mode in zip(grid, self._modes, strict=True):
            rows = table.filter(mode=mode, status="exact")
            axes.plot(rows["entropy"], rows["total"], "o")
            axes.margins(x=0.2, y=0.1)
            _label_points(axes, rows.head(_LABELLED))
            broken = table.filter(mode=mode, status="impossible")["opener"].to_list()
            listed = ", ".join(broken[:4]) + (f" and {len(broken) - 4:,} more" if len(broken) > 4 else "")
            note = textwrap.fill(f"break the cap: {listed}", 100 // len(self._modes)) if broken else ""
            axes.set_title(f"{mode} mode\n{note}", fontsize=9.5)
            if rows.is_empty():
                draw_nothing(axes, "none solved exactly")
                axes.set_xticks([])
            axes.set_xlabel("Expected information (bits)")
            plain_numbers(axes.yaxis)
        grid[0].set_ylabel("Total under optimal play (guesses)")
        return Drawing(figure, table)

    def tree(self, mode: str) -> Drawing | None:
        if "tree_top" not in self._tables or (top := self._tables["tree_top"].filter(mode=mode)).is_empty():
            return None
        subject = f"{top['list'][0]}, {mode} mode, best of {self._searched(mode)}; B black, Y yellow, G green"
        return tree_picture(top, "The first three guesses of the best tree", subject, "guesses")


def _label_points(axes: Axes, rows: pl.DataFrame) -> None:
    """Put each word on the side of its dot that is furthest from other dots and words."""
    points = rows.select("entropy", "total").to_numpy()
    if not len(points):
        return
    scaled = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9) * (200, 220)
    taken, sides = list(scaled), np.array([(22, 0), (-22, 0), (0, 10), (0, -10), (20, 9), (-20, -9)])
    for word, point, place in zip(rows["opener"], points, scaled, strict=True):
        others = [spot for spot in taken if not np.array_equal(spot, place)]
        room = [min([1.0, *(np.abs((place + side - spot) / (34, 10)).max() for spot in others)]) for side in sides]
        side = sides[int(np.argmax(room))]
        taken.append(place + side)
        axes.annotate(word, tuple(point), tuple(side), textcoords="offset points", ha="center", va="center", fontsize=9)
