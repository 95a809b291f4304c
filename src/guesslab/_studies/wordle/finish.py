"""The columns that take all arms to settle."""

import polars as pl

from guesslab._study.gaps import with_gaps
from guesslab._study.tables import Tables


def finish(tables: Tables) -> Tables:
    """The optimum is the best of the openers searched, and an arm that breaks the cap has no gap."""
    bound, comparable = pl.col("searched_lower_bound"), pl.col("over_cap") == 0
    return tables | {"wordle_summary": with_gaps(tables["wordle_summary"], ["list", "mode"], bound, comparable)}
