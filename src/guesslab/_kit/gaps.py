"""Each arm's distance from the optimum."""

import polars as pl

from guesslab._kit.tables import Tables


def add_gaps(tables: Tables) -> Tables:
    """`gap` is a summary row's total above the best tree found, and `gap_at_most` that above the lower bound.

    Wordle's optimum is the best of the openers searched, and an arm that breaks the cap has no gap.
    """
    rules = {
        "letters_summary": (["corpus"], pl.col("lower_bound"), pl.lit(True)),
        "wordle_summary": (["list", "mode"], pl.col("searched_lower_bound"), pl.col("over_cap") == 0),
    }
    return {name: _with_gaps(table, *rules[name]) if name in rules else table for name, table in tables.items()}


def _with_gaps(summary: pl.DataFrame, game: list[str], bound: pl.Expr, comparable: pl.Expr) -> pl.DataFrame:
    best = pl.col("total").filter(pl.col("strategy") == "optimal").min().over(game)
    return summary.with_columns(
        gap=pl.when(comparable).then(pl.col("total") - best),
        gap_at_most=pl.when(comparable).then(pl.col("total") - bound.min().over(game)),
    )
