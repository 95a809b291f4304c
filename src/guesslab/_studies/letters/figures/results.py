"""One corpus's tables, and the choice, names and looks of the arms that a figure shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl
from matplotlib.axes import Axes

from guesslab._base.wording import counted
from guesslab._charts.look import INK, line_look, percentages, whole_numbers
from guesslab._charts.word_games import OWN_CURVES, with_best_own, with_heuristic
from guesslab._studies.letters.game.strategies import STRATEGIES
from guesslab._study.tables import Tables

Row = dict[str, Any]
ARM = ["strategy", "threshold"]
_PLAYED = [name for name, record in STRATEGIES.items() if not record.aim]


@dataclass(frozen=True)
class Results:
    tables: Tables

    @property
    def summary(self) -> pl.DataFrame:
        return self.tables["letters_summary"]

    @property
    def subject(self) -> str:
        return f"{self.summary['corpus'][0]}, {counted(self.summary['words'][0], 'word')}"

    @cached_property
    def with_thresholds(self) -> list[str]:
        """The strategies that were played with the heuristic, the original study's first."""
        played = set(self.summary.filter(pl.col("threshold") > 0)["strategy"])
        return [name for name in STRATEGIES if name in played]

    def optimum(self, aim: str) -> Row | None:
        return next(self.summary.filter(aim=aim).iter_rows(named=True), None)

    def arms(self, aim: str, most_own: int = OWN_CURVES) -> tuple[pl.DataFrame, str]:
        """The summary's rows for a figure of that quantity, and its subject. Another aim's optimum is left out."""
        rows = self.summary.filter(pl.col("aim").fill_null(aim) == aim)
        rows, note = with_best_own(rows, STRATEGIES, aim, most_own)
        return rows, self.subject + note

    def rows(self, table: str, arms: pl.DataFrame) -> pl.DataFrame:
        return self.tables[table].join(arms, ARM, "semi", maintain_order="left")

    def curves(self, table: pl.DataFrame, arms: pl.DataFrame) -> Iterator[tuple[Row, pl.DataFrame, dict[str, Any]]]:
        """Each arm with its rows and its look. A strategy looks the same in every figure."""
        order = list(dict.fromkeys([*_PLAYED, *arms.filter(pl.col("aim").is_null())["strategy"]]))
        for arm in arms.iter_rows(named=True):
            look: dict[str, Any] = {"color": INK, "marker": "."}
            if not arm["aim"]:
                look = line_look(order.index(arm["strategy"])) | {"linestyle": "-"}
            if arm["strategy"] in self.with_thresholds and not arm["threshold"]:
                look |= {"linestyle": "--", "markerfacecolor": "white"}
            yield arm, table.filter(strategy=arm["strategy"], threshold=arm["threshold"]), look | {"label": label(arm)}


def label(arm: Row) -> str:
    record = STRATEGIES.get(arm["strategy"])
    if arm["aim"] and record:
        return f"{record.label} ({'optimal' if arm['proven'] else 'best found'})"
    return with_heuristic(record.label if record else arm["strategy"], arm["threshold"])


def labels(arms: pl.DataFrame) -> list[str]:
    return [label(arm) for arm in arms.iter_rows(named=True)]


def draw_share_solved(axes: Axes, rows: pl.DataFrame, cost: str, look: dict[str, Any]) -> None:
    """As steps, since a cost is a whole number."""
    axes.plot(rows[cost], rows["share_solved"], drawstyle="steps-post", **look)
    axes.set(ylim=(0, 1.03), ylabel="Words solved")
    percentages(axes.yaxis)
    whole_numbers(axes.xaxis)
