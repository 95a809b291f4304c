"""The columns and the order that take all arms to settle."""

import polars as pl

from guesslab._study.gaps import with_gaps
from guesslab._study.tables import Tables


def finish(tables: Tables) -> Tables:
    fewest_questions = pl.col("lower_bound").filter(pl.col("strategy") == "optimal")
    summary = with_gaps(tables["letters_summary"], ["corpus"], fewest_questions, pl.lit(True))
    return {name: _thresholds_in_order(table) for name, table in (tables | {"letters_summary": summary}).items()}


def _thresholds_in_order(table: pl.DataFrame) -> pl.DataFrame:
    """A strategy's thresholds come from two artefacts."""
    arm = pl.col("index").min().over("corpus", "strategy")
    return table.with_row_index().sort(arm, "threshold", maintain_order=True).drop("index")
