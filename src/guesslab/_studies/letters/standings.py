"""The letter game on the leaderboard: a contest is a corpus."""

from collections.abc import Iterator

import polars as pl

from guesslab._study.standings import Score, Standings


def _scores(summary: pl.DataFrame) -> Iterator[Score]:
    for row in summary.filter(threshold=0).iter_rows(named=True):
        optimal = row["strategy"] == "optimal"
        message = "the best tree found, not a proven optimum" if optimal and not row["proven"] else ""
        yield Score(row["corpus"], row["strategy"], row["total"], message=message, bound=optimal)


STANDINGS = Standings("questions in total", False, lambda parameters: [parameters["corpus"]], _scores)
