"""The one account of a study's results. The report, the figures, the leaderboard and `diff` ask it, and decide nothing.

A study's results.py holds a subclass, named there as RESULTS.
"""

import importlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

import polars as pl

from guesslab._framework.tables import Row, Tables


@dataclass(frozen=True, eq=False)
class Arm:
    """A row of a study's summary. A subclass's further fields are columns, or None where an old store lacks one."""

    KEY: ClassVar[tuple[str, ...]] = ()  # the columns that name it

    row: Row

    @classmethod
    def of(cls, row: Row) -> Self:
        return cls(row, **{field.name: row.get(field.name) for field in fields(cls)[1:]})

    @property
    def key(self) -> Row:
        return {column: self.row[column] for column in self.KEY}

    @property
    def full_label(self) -> str:
        """For readers, among all of the study's arms."""
        return ", ".join(map(str, self.key.values()))


class Score(NamedTuple):
    """A player's result in a contest of the leaderboard."""

    contest: str
    name: str
    score: float
    se: float | None = None
    message: str = ""
    bound: bool = False  # the best play or a ceiling, rather than a player


AnyArm = TypeVar("AnyArm", bound=Arm)


class Results(Generic[AnyArm]):
    """Made from whichever of the study's tables a job has, and from as much of its config section as the job knows."""

    SUMMARY: ClassVar[str] = ""  # the table with a row for each arm
    ARM: ClassVar[Any] = Arm  # the class of its arms
    COMPARED: ClassVar[tuple[str, ...]] = ()  # the columns by which `diff` compares two runs
    DRAWN: ClassVar[Mapping[str, str]] = {}  # those that `diff --figure` draws, with their units
    MEASURE: ClassVar[str] = ""  # what a score is, for readers
    HIGHER_IS_BETTER: ClassVar[bool] = False
    ALSO_READS: ClassVar[tuple[str, ...]] = ()  # tables that `finished` needs, and that are not published

    def __init__(self, tables: Tables, settings: Mapping[str, Any] | None = None) -> None:
        self.tables = tables
        self.settings = settings or {}

    @cached_property
    def arms(self) -> list[AnyArm]:
        """There are none if every player was a submission that failed."""
        return [self.ARM.of(row) for row in self.tables[self.SUMMARY].to_dicts()] if self.SUMMARY in self.tables else []

    def rows(self, table: str, arms: Iterable[Arm]) -> pl.DataFrame:
        """The arms' rows of one of the tables, in the arms' order."""
        whole = self.tables[table]
        return pl.concat([whole.clear(), *(whole.filter(**arm.key) for arm in arms)])

    def finished(self) -> Tables:
        """The tables, with the columns and tables that take all arms to settle."""
        return self.tables

    def reproducible(self) -> Tables:
        """The numbers that any right version of the code must give: none that depends on how a search breaks ties."""
        return self.tables

    def role(self, arm: AnyArm) -> dict[str, str]:
        """Words for parts of its key. Arms of one role are compared across runs, though their keys differ."""
        return {}

    def scores(self) -> Iterator[Score]:
        """One for each contest and player."""
        yield from ()


def results_class(module: str) -> type[Results[Any]]:
    found: type[Results[Any]] = importlib.import_module(module).RESULTS
    return found
