"""What a study tells the leaderboard. Its module `standings` holds one such record, called STANDINGS."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import polars as pl


class Score(NamedTuple):
    contest: str
    name: str
    score: float
    se: float | None = None
    message: str = ""
    bound: bool = False  # the optimum or a ceiling, rather than a player


class Standings(NamedTuple):
    measure: str  # what a score is, for readers
    higher_is_better: bool
    contests: Callable[[dict[str, Any]], list[str]]  # from the parameters of the step that plays an entry
    scores: Callable[[pl.DataFrame], Iterable[Score]]  # from the study's headline table; one a contest and name
