"""The letter game's figures for one corpus. Each gives None where there is nothing to draw."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import PercentFormatter

from guesslab._base.wording import counted
from guesslab._kit.figures.old_word_games import draw_ladder, draw_optimum, tree_picture, whole_ticks
from guesslab._kit.figures.theme import (
    GREY,
    INK,
    MARKERS,
    Drawing,
    canvas,
    legend,
    plain_numbers,
    strategy_colours,
)
from guesslab._kit.tables import Tables

_ARM = ["strategy", "threshold"]


class LetterFigures:
    def __init__(self, tables: Tables, corpus: str) -> None:
        self._tables = tables
        self._summary = summary = tables["letters_summary"]
        self._subject = f"{corpus}, {counted(summary['words'][0], 'word')}"
        self._colours = strategy_colours(summary["strategy"].to_list())
        self._with_heuristic = summary.filter(pl.col("threshold") > 0)["strategy"].unique(maintain_order=True).to_list()
        self._optimum = next(summary.filter(strategy="optimal").iter_rows(named=True), None)

    def of_main_thresholds(self) -> dict[str, Callable[[], Drawing | None]]:
        """The figures for tables that hold no thresholds but 0 and the featured one."""
        kinds = ("solved", "candidates", "ladder", "length", "misses", "sampling", "tree")
        return {f"letters_{kind}": getattr(self, kind) for kind in kinds}

    def _label(self, strategy: str, threshold: int) -> str:
        if strategy == "optimal" and self._optimum and not self._optimum["proven"]:
            return "best tree found"
        return f"{strategy}, heuristic below {threshold}" if threshold else strategy

    def _arms(self, table: pl.DataFrame) -> Iterator[tuple[pl.DataFrame, dict[str, Any]]]:
        """Each arm's rows and line style. A strategy that has the heuristic is dashed without it."""
        for (strategy, threshold), rows in table.group_by(_ARM, maintain_order=True):
            dashed = strategy in self._with_heuristic and not threshold
            line = ":" if strategy == "optimal" else "--" if dashed else "-"
            yield (
                rows,
                {
                    "color": self._colours[strategy],
                    "linestyle": line,
                    "label": self._label(strategy, threshold),
                },
            )

    def _cumulative(self, axes: Axes, table: pl.DataFrame, unit: str) -> None:
        for rows, style in self._arms(table):
            axes.plot(rows[unit], rows["share_solved"], marker=".", **style)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set(ylim=(0, 1.02), ylabel="Words solved (cumulative share)")
        whole_ticks(axes)

    def solved(self) -> Drawing:
        table = self._tables["letters_distribution"]
        figure, (axes,) = canvas("Share of words solved within a number of questions", self._subject, height=5.2)
        self._cumulative(axes, table, "questions")
        axes.axhline(0.8, color=GREY, linewidth=1)
        text = "80% of words"
        if self._with_heuristic:
            ends = self._summary.filter(strategy=self._with_heuristic[0])["p80"]
            if len(ends) == 2:
                text += f": {self._with_heuristic[0]} needs {ends[0]} questions, or {ends[1]} with the heuristic"
        axes.text(1, 0.785, text.replace(": ", ":\n"), ha="right", va="top", transform=axes.get_yaxis_transform())
        axes.set_xlabel("Questions asked")
        legend(figure)
        return Drawing(figure, table)

    def misses(self) -> Drawing:
        table = self._tables["letters_misses"]
        figure, (axes,) = canvas("Hangman: share of words solved within a number of misses", self._subject, height=5.2)
        self._cumulative(axes, table, "misses")
        axes.set_xlabel("Misses allowed (questions with an empty reply)")
        legend(figure)
        return Drawing(figure, table)

    def candidates(self) -> Drawing:
        strategy = (self._with_heuristic or self._summary["strategy"])[0]
        table = self._tables["letters_reductions"].filter(strategy=strategy)
        panels = table.partition_by("threshold", maintain_order=True)
        subject = f"{self._subject}; {table['repetition'].n_unique()} random secrets"
        figure, grid = canvas("Candidates left after each question", subject, len(panels), sharex=True, sharey=True)
        for axes, rows in zip(grid, panels, strict=True):
            starts = np.flatnonzero(rows["question"].to_numpy() == 0)[1:]
            games = np.split(rows.select("question", "candidates").to_numpy(), starts)
            axes.add_collection(LineCollection(games, colors=[self._colours[strategy]], alpha=0.25, linewidths=0.8))
            longest = int(np.argmax([len(game) for game in games]))
            word = rows.filter(question=0)["word"][longest]
            label = f"longest: {word} ({counted(len(games[longest]) - 1, 'question')})"
            axes.plot(*games[longest].T, color=INK, linewidth=1.5, label=label)
            axes.set(title=self._label(strategy, rows["threshold"][0]), xlabel="Questions asked", yscale="log")
            axes.legend(loc="upper right")
            plain_numbers(axes.yaxis)
            whole_ticks(axes)
        grid[0].set(
            ylabel="Candidates left (words, log scale)",
            ylim=(0.9, 2.5 * table["candidates"].to_numpy().max()),
        )
        return Drawing(figure, table)

    def threshold(self) -> Drawing | None:
        if not self._with_heuristic:
            return None
        table = self._summary.filter(pl.col("strategy").is_in([*self._with_heuristic, "optimal"]))
        table = table.sort(_ARM)
        figure, (mean, p80) = canvas("Cost against the heuristic's threshold", self._subject, 2)
        for strategy, marker in zip(self._with_heuristic, MARKERS, strict=False):
            rows = table.filter(strategy=strategy)
            for axes, column in ((mean, "mean"), (p80, "p80")):
                axes.plot(
                    rows["threshold"],
                    rows[column],
                    marker=marker,
                    color=self._colours[strategy],
                    label=strategy,
                )
        if best := self._optimum:
            draw_optimum(mean, best["mean"], best["lower_bound"] / best["words"])
            p80.axhline(best["p80"], color=INK, linestyle=":", label="that tree's p80")
        for axes, label in (
            (mean, "Mean cost (questions)"),
            (p80, "Cost that covers 80% of words (questions)"),
        ):
            axes.set(xlabel="Threshold (candidates; 0 is off)", ylabel=label)
            axes.set_ylim(bottom=0)
            whole_ticks(axes)
        legend(figure, 4)
        return Drawing(figure, table.select("corpus", *_ARM, "words", "mean", "p80", "lower_bound"))

    def ladder(self) -> Drawing | None:
        if not self._optimum:
            return None
        rows = self._summary
        labels = pl.Series([self._label(*arm) for arm in rows.select(_ARM).iter_rows()])
        rungs = rows.select("corpus", *_ARM, "mean", pl.col("gap", "gap_at_most") / pl.col("words"), label=labels)
        found = "optimum" if self._optimum["proven"] else "best tree found"
        subject = f"{self._subject}; {found}: {self._optimum['mean']:.3f} questions a word"
        figure, (axes,) = canvas("How far each strategy is from the optimum", subject, height=1.9 + 0.36 * len(rungs))
        draw_ladder(axes, rungs, rungs, "questions a word")
        legend(figure)
        return Drawing(figure, rungs)

    def length(self) -> Drawing:
        table = self._tables["letters_by_length"]
        figure, (axes,) = canvas("Cost by word length", self._subject, height=5.2)
        for rows, style in self._arms(table):
            axes.plot(rows["length"], rows["mean"], marker=".", **style)
        if self._optimum and not self._optimum["proven"]:
            best = table.filter(strategy="optimal")
            band: dict[str, Any] = {
                "color": GREY,
                "alpha": 0.2,
                "linewidth": 0,
                "label": "the optimum is in this band",
            }
            axes.fill_between(best["length"], best["lower_bound"] / best["words"], best["mean"], **band)
        axes.set(xlabel="Word length (letters)", ylabel="Mean cost (questions)")
        axes.set_ylim(bottom=0)
        whole_ticks(axes)
        legend(figure)
        return Drawing(figure, table)

    def sampling(self) -> Drawing:
        table = self._tables["letters_sampling"]
        title = f"How far an estimate from {table['repetitions'][0]:,} random draws can stray"
        figure, grid = canvas(title, self._subject, 2, 2.2 + 0.34 * len(table), sharey=True)
        places = np.arange(len(table))
        for axes, name, label in zip(grid, ("mean", "p80"), ("Mean", "p80"), strict=True):
            low, high, exact = (table[column] for column in (f"{name}_low", f"{name}_high", f"exact_{name}"))
            bar: dict[str, Any] = {"color": "#a9cde3", "linewidth": 7, "label": "95% of all sets of draws"}
            axes.hlines(places, low - exact, high - exact, **bar)
            axes.plot(
                table[f"sample_{name}"] - exact,
                places,
                "o",
                color=INK,
                markersize=5,
                label="this seed's draws",
            )
            axes.axvline(0, color=GREY, linewidth=1)
            axes.set_xlabel(f"{label}: error (questions)")
        whole_ticks(grid[1])
        grid[0].set_yticks(places, [self._label(*arm) for arm in table.select(_ARM).iter_rows()])
        grid[0].set_ylim(len(table) - 0.5, -0.5)
        legend(figure)
        return Drawing(figure, table)

    def tree(self) -> Drawing | None:
        if "tree_top" not in self._tables:
            return None
        strategy = self._summary.join(self._tables["tree_top"], _ARM, "semi", maintain_order="left").sort(
            "total", pl.col("strategy") != "optimal", maintain_order=True
        )["strategy"][0]
        top = self._tables["tree_top"].filter(strategy=strategy)
        subject = f"{top['corpus'][0]}, words of {top['length'][0]} letters; {self._label(strategy, 0)}"
        return tree_picture(top, "The first three questions of the best tree", subject, "questions")
