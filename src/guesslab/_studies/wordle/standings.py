"""Wordle on the leaderboard: a contest is a list and a mode."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from guesslab._base.wording import counted
from guesslab._study.standings import Score, Standings


def _scores(summary: pl.DataFrame) -> Iterator[Score]:
    """A strategy stands by its own opener or, where the list has no `auto`, by the best of the named ones."""
    own_opener = pl.col("auto") & (pl.col("strategy") != "optimal")
    rows = summary.drop_nulls("total").sort("threshold", ~own_opener, "total", maintain_order=True)
    for row in rows.unique(["list", "mode", "strategy"], keep="first", maintain_order=True).iter_rows(named=True):
        contest, optimal = f"{row['list']} {row['mode']}", row["strategy"] == "optimal"
        yield Score(contest, row["strategy"], row["total"], message="; ".join(_remarks(row)), bound=optimal)


def _remarks(row: dict[str, Any]) -> Iterator[str]:
    if not row["auto"]:
        yield f"opening with {row['opener']}"
    if row["threshold"]:
        yield f"with threshold {row['threshold']}"
    if row["over_cap"]:
        yield f"{counted(row['over_cap'], 'game')} over the cap"
    if row["strategy"] == "optimal" and row["auto"] and row["openers_searched"] < row["openers_allowed"]:
        yield f"the best of {counted(row['openers_searched'], 'opener')} searched"
    if row["strategy"] == "optimal" and not row["proven"]:
        yield "the best tree found, not a proven optimum"


STANDINGS = Standings(
    "guesses in total", False, lambda parameters: [f"{parameters['name']} {parameters['mode']}"], _scores
)
