"""The results of any word game: arms with a threshold, the contests that they play, and the heuristic's curve."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

import polars as pl

from guesslab._base.limits import ALWAYS
from guesslab._base.verdict import Verdict
from guesslab._base.wording import counted, listed
from guesslab._framework.chapter import Table, table_of
from guesslab._framework.results import Arm, Results
from guesslab._framework.tables import Row, Tables


@dataclass(frozen=True, eq=False)
class ContestArm(Arm, ABC):
    BUILT_IN: ClassVar[Collection[str]] = ()
    LABELS: ClassVar[Mapping[str, str]] = {}  # a strategy that is not here goes by its name

    strategy: str
    threshold: int
    total: int  # None where a search found no tree
    mean: float
    max: int
    over_cap: int | None

    @property
    @abstractmethod
    def verdict(self) -> Verdict | None:
        """Of a searched arm."""

    @property
    @abstractmethod
    def label(self) -> str: ...

    @property
    def contest(self) -> Row:
        """The columns of its key that stand before the strategy."""
        return {column: self.row[column] for column in self.KEY[: self.KEY.index("strategy")]}

    @property
    def named(self) -> str | None:
        """The opener that it was given, if any."""
        return None if self.row.get("auto", True) else str(self.row["opener"])

    @property
    def own(self) -> bool:
        """Whether it is a user's strategy."""
        return self.strategy not in self.BUILT_IN

    @property
    def strategy_label(self) -> str:
        return self.LABELS.get(self.strategy, self.strategy)

    @property
    def full_label(self) -> str:
        return f"{', '.join(self.contest.values())}: {self.label}"


AnyArm = TypeVar("AnyArm", bound=ContestArm)
AnyContest = TypeVar("AnyContest", bound="Contest[Any, Any]")
AnyResults = TypeVar("AnyResults", bound="ContestResults[Any, Any]")


class ContestResults(Results[AnyArm], Generic[AnyArm, AnyContest]):
    STUDY: ClassVar[str]  # how its tables' names start
    CONTEST: ClassVar[Any]  # the class of its contests

    @cached_property
    def contests(self) -> list[AnyContest]:
        keys = dict.fromkeys(tuple(arm.contest.values()) for arm in self.arms)
        return [self.CONTEST(self, [arm for arm in self.arms if tuple(arm.contest.values()) == key]) for key in keys]

    @property
    def featured_threshold(self) -> int:
        """The one that stands for "with the heuristic", or 0."""
        return int(self.settings.get("featured_threshold", 0))

    def role(self, arm: AnyArm) -> dict[str, str]:
        return {"threshold": "featured"} if arm.threshold and arm.threshold == self.featured_threshold else {}


@dataclass(frozen=True)
class Contest(ABC, Generic[AnyArm, AnyResults]):
    """The arms that played the same words by the same rules."""

    UNIT: ClassVar[str]  # of the cost
    EACH: ClassVar[str]  # what a mean is over

    results: AnyResults
    arms: list[AnyArm]

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def subject(self) -> str:
        """The line below a figure's title."""

    @property
    @abstractmethod
    def weight(self) -> int:
        """A total over this is a mean."""

    @property
    @abstractmethod
    def best(self) -> AnyArm | None:
        """The searched arm with the lowest total."""

    @property
    @abstractmethod
    def verdict(self) -> Verdict | None:
        """On the lowest total, if that was searched for."""

    @property
    @abstractmethod
    def finding(self) -> str:
        """What that search found, and how far it is proven."""

    @property
    @abstractmethod
    def on_ladder(self) -> list[AnyArm]: ...

    @abstractmethod
    def details(self, arm: AnyArm) -> Row:
        """The game's own columns in the table of strategies."""

    @property
    def key(self) -> Row:
        return self.arms[0].contest

    @property
    def panel(self) -> str:
        """What tells it from the other contests of one figure, if there can be any."""
        return ""

    @property
    def further_rungs(self) -> list[tuple[str, float]]:
        """For the ladder, the names and means of players that follow no tree."""
        return []

    @cached_property
    def distinct_arms(self) -> list[AnyArm]:
        """An opener that is both named and the strategy's own choice stands once."""
        distinct: dict[tuple[object, ...], AnyArm] = {}
        for arm in self.arms:
            distinct.setdefault((arm.strategy, arm.row.get("opener"), arm.threshold, arm.total), arm)
        return list(distinct.values())

    def distance(self, arm: AnyArm) -> int | None:
        """Its total above the best tree's. Unlike the tables' `gap`, an arm that breaks the cap has one."""
        return arm.total - self.best.total if self.best and arm.total is not None else None

    @cached_property
    def curves(self) -> dict[tuple[str, str | None], "Curve"]:
        """By strategy and by the opener that was named, if one was. The built-in strategies keep their own order."""
        if (table := self.results.tables.get(f"{self.results.STUDY}_thresholds")) is None:
            return {}
        named = pl.when(~pl.col("auto")).then("opener") if "auto" in table else pl.lit(None, pl.String)
        groups = table.filter(**self.key).group_by("strategy", named.alias("named"), maintain_order=True)
        order = list(self.arms[0].BUILT_IN)
        return {(key[0], key[1]): Curve(rows) for key, rows in sorted(groups, key=lambda each: order.index(each[0][0]))}

    def on_curve(self, strategy: str, named: str | None = None) -> list[AnyArm]:
        return [arm for arm in self.arms if (arm.strategy, arm.named) == (strategy, named)]

    def at(self, threshold: int, strategy: str, named: str | None = None) -> AnyArm | None:
        return next((arm for arm in self.on_curve(strategy, named) if arm.threshold == threshold), None)

    def featured(self, strategy: str, named: str | None = None) -> AnyArm | None:
        """The strategy with the heuristic."""
        threshold = self.results.featured_threshold
        return self.at(threshold, strategy, named) if threshold else None

    def on_heuristic(self, strategy: str, named: str | None = None) -> str:
        """Sentences on a curve's best threshold, and on the featured one."""
        text = self.curves[strategy, named].finding(f"{self.UNIT} a {self.EACH}")
        if (arm := self.featured(strategy, named)) and (table := f"{self.results.STUDY}_paired") in self.results.tables:
            pair = self.results.rows(table, [arm]).row(0, named=True)
            text += (
                f" The heuristic {when_on(arm.threshold)} helps {counted(pair['better'], self.EACH)}, hurts "
                f"{pair['worse']:,} and leaves {pair['equal']:,} as they were."
            )
        return text

    def every_strategy(self) -> Table:
        rows = table_of(
            {
                "Strategy": arm.label,
                f"Mean {self.UNIT}": arm.mean,
                "In all": arm.total,
                "Above the best tree": self.distance(arm),
                "Most": arm.max,
                **self.details(arm),
            }
            for arm in self.distinct_arms
        )
        flattered = self.best and any(arm.over_cap for arm in self.arms)
        note = "The best tree keeps the cap, which flatters those that break it. Their gap is empty in the data."
        return Table(f"Every strategy: {self.title}", rows, self.results.SUMMARY, note if flattered else "", decimals=4)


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

    @property
    def advice(self) -> str:
        """Nothing where the best threshold lies between the ends."""
        if not self.helps:
            return "Leave it off."
        return "Leave it always on." if self.rows["total"][-1] == self.best["total"] else ""

    def finding(self, unit: str) -> str:
        if not self.helps:
            plain = f"{self.plain['mean']:.3f} {unit}"
            return f"The heuristic never helps on average: no threshold beats the {plain} without it."
        best = self.best_thresholds
        subject = "The best threshold is" if " " not in best else "The best thresholds, which tie, are"
        text = f"{subject} {best}, at {self.best['mean']:.3f} {unit} against {self.plain['mean']:.3f} without it."
        if self.new_opener:
            text += (
                f" That is a change of opener: so high a threshold binds the first guess too, which becomes "
                f"{self.new_opener} in place of {self.plain['opener']}."
            )
        return text
