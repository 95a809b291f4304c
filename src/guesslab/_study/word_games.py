"""What the results of both word games share: arms with a threshold, and the heuristic's curve."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import polars as pl

from guesslab._base.limits import ALWAYS
from guesslab._base.wording import counted, listed
from guesslab._study.results import Arm, Results
from guesslab._study.tables import Row, Tables


@dataclass(frozen=True, eq=False)
class WordGameArm(Arm):
    BUILT_IN: ClassVar[Collection[str]] = ()

    strategy: str
    threshold: int
    mean: float
    max: int

    @property
    def own(self) -> bool:
        """Whether it is a user's strategy."""
        return self.strategy not in self.BUILT_IN


AnyArm = TypeVar("AnyArm", bound=WordGameArm)


class WordGameResults(Results[AnyArm]):
    @property
    def featured_threshold(self) -> int:
        """The one that stands for "with the heuristic", or 0."""
        return int(self.settings.get("featured_threshold", 0))

    def role(self, arm: AnyArm) -> dict[str, str]:
        return {"threshold": "featured"} if arm.threshold and arm.threshold == self.featured_threshold else {}


def with_best_own(arms: Sequence[AnyArm], cost: Callable[[AnyArm], Any], most: int) -> tuple[list[AnyArm], str]:
    """The built-in strategies and the best few of the users' own, with a note for a figure if any are left out."""
    names = list(dict.fromkeys(arm.strategy for arm in sorted((arm for arm in arms if arm.own), key=cost)))
    note = f"; the best {most} of {len(names)} own strategies" if len(names) > most else ""
    return [arm for arm in arms if arm.strategy not in names[most:]], note


def tied_for_least(arms: Iterable[AnyArm], cost: Callable[[AnyArm], Any]) -> list[AnyArm]:
    ranked = sorted(arms, key=cost)
    return [arm for arm in ranked if cost(arm) == cost(ranked[0])]


def ties_left_out(shown: pl.Series, counts: pl.DataFrame, thing: str) -> str:
    """`shown` are the costs in a list of the hardest, and `counts` has every cost with its number of words."""
    more = dict(counts.iter_rows())[shown[-1]] - int((shown == shown[-1]).sum())
    return f"Ties go by the alphabet, which leaves out {counted(more, thing)} as hard as the last." if more else ""


def with_certified(
    table: pl.DataFrame, claims: pl.DataFrame | None, key: list[str], covered: pl.Expr, bound: pl.Expr
) -> pl.DataFrame:
    """A searched row is `certified` if certificates cover its kind, and its claims' checked `bound` is its total."""
    holds = pl.lit(False)
    if claims is not None:
        table = table.join(claims.group_by(key).agg(checked=bound), key, "left", maintain_order="left")
        holds = (covered & (pl.col("checked") == pl.col("total"))).fill_null(False)
    return table.with_columns(certified=pl.when(pl.col("proven").is_not_null()).then(holds)).drop(
        "checked", strict=False
    )


def thresholds_in_order(tables: Tables, *key: str | pl.Expr) -> Tables:
    """A strategy's thresholds come from several artefacts. Each part of its key keeps the order of its first rows."""
    first_rows = [pl.col("index").min().over(key[:depth]) for depth in range(1, len(key) + 1)]
    return {
        name: table.with_row_index().sort(*first_rows, "threshold", maintain_order=True).drop("index")
        if "threshold" in table
        else table
        for name, table in tables.items()
    }


def when_on(threshold: int) -> str:
    return "always on" if threshold >= ALWAYS else f"below {threshold:,}"


def with_heuristic(label: str, threshold: int) -> str:
    return f"{label} + heuristic {when_on(threshold)}" if threshold else label


def paired(pair: Row, thing: str) -> str:
    return f"helps {counted(pair['better'], thing)}, hurts {pair['worse']:,} and leaves {pair['equal']:,} as they were"


@dataclass(frozen=True)
class Curve:
    """An arm's total at every threshold: a row for 0, and one for each threshold at which it changes."""

    rows: pl.DataFrame

    @property
    def plain(self) -> Row:
        return self.rows.row(0, named=True)

    @property
    def best(self) -> Row:
        return self.rows.sort("total", "threshold").row(0, named=True)

    @property
    def helps(self) -> bool:
        return bool(self.best["total"] < self.plain["total"])

    @property
    def best_thresholds(self) -> str:
        """All that tie for the least total: `7`, `4 to 6`, `30 to always`."""
        starts = self.rows["threshold"].to_list()
        ends = [*(f"{start - 1:,}" for start in starts[1:]), "always"]
        ranges = [
            end if f"{start:,}" == end else f"{start:,} to {end}"
            for start, end, total in zip(starts, ends, self.rows["total"], strict=True)
            if total == self.best["total"]
        ]
        return listed(ranges, most=len(ranges))

    @property
    def new_opener(self) -> str | None:
        """The opener at the best threshold, if it is not the one without the heuristic."""
        return self.best["opener"] if self.best.get("opener") != self.plain.get("opener") else None

    def finding(self, unit: str) -> str:
        if not self.helps:
            return f"The heuristic never helps: no threshold beats the {self.plain['mean']:.3f} {unit} without it."
        best = self.best_thresholds
        subject = "The best threshold is" if " " not in best else "The best thresholds, which tie, are"
        text = f"{subject} {best}, at {self.best['mean']:.3f} {unit} against {self.plain['mean']:.3f} without it."
        if self.new_opener:
            text += (
                f" That is a change of opener: so high a threshold binds the first guess too, which becomes "
                f"{self.new_opener} in place of {self.plain['opener']}."
            )
        return text
