"""Each arm's distance from the optimum."""

import polars as pl


def with_gaps(summary: pl.DataFrame, game: list[str], bound: pl.Expr, comparable: pl.Expr) -> pl.DataFrame:
    """`gap` is a row's total above the best tree found for its game, and `gap_at_most` that above the lower bound."""
    best = pl.col("total").filter(pl.col("strategy") == "optimal").min().over(game)
    return summary.with_columns(
        gap=pl.when(comparable).then(pl.col("total") - best),
        gap_at_most=pl.when(comparable).then(pl.col("total") - bound.min().over(game)),
    )
