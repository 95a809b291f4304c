"""Learners on the leaderboard: a contest is an experiment, at one setting of whatever else it sweeps."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from guesslab._base.wording import counted
from guesslab._study.standings import Score, Standings


def _contests(parameters: dict[str, Any]) -> list[str]:
    return [variant["contest"] for variant in parameters["variants"]]


def _scores(summary: pl.DataFrame) -> Iterator[Score]:
    for row in summary.iter_rows(named=True):
        message = f"{counted(row['illegal_moves'], 'game')} lost by an illegal move" if row["illegal_moves"] else ""
        yield Score(row["contest"], row["learner"], row["final_reward"], row["final_reward_se"], message)
    for row in summary.drop_nulls("ceiling").unique("contest", maintain_order=True).iter_rows(named=True):
        yield Score(row["contest"], "ceiling", row["ceiling"], bound=True)


STANDINGS = Standings("final reward a game", True, _contests, _scores)
