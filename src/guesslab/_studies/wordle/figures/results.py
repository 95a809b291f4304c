"""One list's tables, and the names of its arms."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from guesslab._base.wording import counted
from guesslab._charts.word_games import with_best_own, with_heuristic
from guesslab._studies.wordle.game.strategies import STRATEGIES
from guesslab._study.tables import Tables

Row = dict[str, Any]
ARM = ["mode", "strategy", "opener", "auto", "threshold"]
GREEDY = pl.col("strategy") != "optimal"


@dataclass(frozen=True)
class Results:
    tables: Tables
    threshold: int | None = None  # the one that stands for "with the heuristic"
    cap: int = 0
    mode: str = ""  # for a figure that each mode has

    @property
    def summary(self) -> pl.DataFrame:
        return self.tables["wordle_summary"]

    @property
    def modes(self) -> list[str]:
        return self.summary["mode"].unique(maintain_order=True).to_list()

    @property
    def sizes(self) -> Row:
        return self.tables["wordle_lists"].row(0, named=True)

    @property
    def weighted(self) -> bool:
        return bool(self.sizes["weight"] != self.sizes["answers"])

    @property
    def subject(self) -> str:
        answers = counted(self.sizes["answers"], "weighted answer" if self.weighted else "answer")
        return f"{self.sizes['list']}, {answers} and {counted(self.sizes['guesses'], 'allowed word')}"

    def arms(self, most_own: int) -> tuple[pl.DataFrame, str]:
        """The summary's rows to draw, and the subject."""
        rows, note = with_best_own(self.summary, STRATEGIES, "total", most_own)
        return rows, self.subject + note

    def best(self, mode: str) -> Row | None:
        """The optimal arm with the lowest total. Its `floor` is the lowest bound on any opener searched."""
        rows = self.summary.filter(mode=mode, strategy="optimal")
        solved = rows.drop_nulls("total").sort("total", ~pl.col("auto"), maintain_order=True)
        if solved.is_empty():
            return None
        return solved.row(0, named=True) | {"floor": rows["searched_lower_bound"].min()}

    def standing(self, mode: str) -> str:
        """What the best tree is known to be, so that a partial verdict never reads as the whole game's."""
        best, searched = self.best(mode), self.tables["wordle_optimal"].filter(mode=mode)["opener"]
        assert best
        words = searched.is_in(self.tables["wordle_openers"]["word"].implode()).sum()
        everything = words == self.sizes["guesses"] > 1
        among = f"all {words:,} openers" if everything else f"the {counted(len(searched), 'opener')} searched"
        return f"optimum over {among}" if best["floor"] >= best["total"] else f"best found among {among}"


def strategy_label(strategy: str) -> str:
    return STRATEGIES[strategy].label if strategy in STRATEGIES else strategy


def label(arm: Row) -> str:
    unproven = arm["strategy"] == "optimal" and arm["total"] is not None and not arm["proven"]
    name = "best found" if unproven else strategy_label(arm["strategy"])
    return with_heuristic(f"{name} from {arm['opener']}", arm["threshold"])
