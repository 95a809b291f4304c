"""All that is read from one Wordle tree in the leaderboard form."""

from typing import Any
from urllib.parse import quote

import numpy as np
import polars as pl

from guesslab._base.arrays import Array
from guesslab._studies.wordle.game.lists import WordLists
from guesslab._study.tables import Tables
from guesslab._trees.costs import distribution, hardest

_SUMMARY = pl.Schema(
    {
        "answers": pl.Int64,
        "total": pl.Int64,
        "mean": pl.Float64,
        "max": pl.Int64,
        "over_cap": pl.Int64,
        "lower_bound": pl.Int64,
        "proven": pl.Boolean,
        "status": pl.String,
        "openers_searched": pl.Int64,
        "openers_allowed": pl.Int64,
        "searched_lower_bound": pl.Int64,
        "weight": pl.Int64,
        "openers_settled": pl.Int64,
    }
)


def tree_file(*parts: str) -> str:
    """A Nerdle opener may hold a slash."""
    safe = ("".join(c if c.isalnum() or c in "-_," else quote(c, safe="") for c in part) for part in parts)
    return f"trees/wordle.{'.'.join(safe)}.txt"


def costs_of(games: list[str]) -> Array:
    return np.array([game.count(",") + 1 for game in games])


def describe_games(lists: WordLists, games: list[str] | None, cap: int, **search: Any) -> Tables:
    """`games` is None where the search found no tree, and `search` holds the optimum's own columns."""
    summary = {"answers": len(lists.answers), "weight": lists.weight, **search}
    if games is None:
        return {"wordle_summary": pl.DataFrame([summary], _SUMMARY)}
    costs = costs_of(games)
    weights = np.array(lists.weights or [1] * len(games), np.int64)
    total = int(costs @ weights)
    summary |= {"total": total, "mean": total / lists.weight, "max": int(costs.max())}
    summary |= {"over_cap": int((costs > cap).sum())}
    path = pl.Series(games).str.replace_all(",", " ", literal=True)
    paths = pl.DataFrame({"answer": lists.answers, "depth": costs, "path": path, "weight": weights})
    solved = distribution(costs, "guesses").with_columns(weight=np.bincount(costs, weights).astype(np.int64))
    return {
        "wordle_summary": pl.DataFrame([summary], _SUMMARY),
        "wordle_paths": paths,
        "wordle_distribution": solved.filter(pl.col("guesses") > 0),
        "wordle_hardest": hardest(paths, "depth"),
    }
