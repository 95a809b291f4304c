"""A study's part of the report. Its findings.py holds one of these records, named CHAPTER."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import polars as pl

from guesslab._base.wording import counted
from guesslab._kit.tables import Tables

Row = dict[str, Any]


class Comparison(NamedTuple):
    """A published figure beside ours, where the inputs and settings are those of the publication."""

    what: str
    ours: str
    published: str
    source: str


class Chapter(NamedTuple):
    """Its functions get the published tables and the whole config."""

    study: str
    title: str
    tables: dict[str, str]  # the titles of those that the page shows, by name
    findings: Callable[[Tables, dict[str, Any]], Iterable[str]]
    comparisons: Callable[[Tables, dict[str, Any]], Iterable[Comparison]] = lambda tables, config: ()


def first(table: pl.DataFrame) -> Row | None:
    return table.row(0, named=True) if len(table) else None


def featured(table: pl.DataFrame, wanted: int) -> Row | None:
    """The first row whose threshold is nearest to the one that the figures show."""
    heuristic = table.filter(pl.col("threshold") > 0)
    return first(heuristic.sort((pl.col("threshold") - wanted).abs(), "threshold", maintain_order=True))


def paired(pairs: pl.DataFrame, thing: str, **arm: Any) -> str:
    row = pairs.filter(**arm).row(0, named=True)
    return f"it helps {counted(row['better'], thing)}, hurts {row['worse']:,} and leaves {row['equal']:,} as they were"
