"""All that is read from one tree of the letter game."""

import math

import numpy as np
import polars as pl

from guesslab._base.arrays import Array
from guesslab._kit.costs import distribution, hardest, p80, tree_top
from guesslab._kit.tables import Tables
from guesslab._kit.trees.tree import Tree
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.sampling import sampling_error

_BOUND_TYPES = {"lower_bound": pl.Int64, "proven": pl.Boolean}


def describe_tree(game: Game, tree: Tree, secrets: Array, bounds: dict[int, int] | None) -> Tables:
    """`secrets` are the seeded draws, and `bounds` the optimum's lower bounds by length."""
    costs, misses, weights = tree.costs, game.misses(tree), game.counts.astype(float)
    games = pl.DataFrame({"word": game.words, "questions": costs, "misses": misses, "asked": game.questions(tree)})
    summary = _totals(costs, sum(bounds.values()) if bounds else None) | {
        "mean_misses": int(misses.sum()) / len(costs),
        "weighted_mean": math.fsum(np.bincount(costs, weights * costs)) / math.fsum(weights.tolist()),
        "weighted_p80": p80(costs, weights),
    }
    by_length = [
        {"length": length, **_totals(costs[game.lengths == length], bounds[length] if bounds else None)}
        for length in np.unique(game.lengths).tolist()
    ]
    drawn = games[secrets].with_row_index("repetition", 1)
    return {
        "letters_summary": pl.DataFrame([summary], schema_overrides=_BOUND_TYPES),
        "letters_by_length": pl.DataFrame(by_length, schema_overrides=_BOUND_TYPES),
        "letters_distribution": distribution(costs, "questions", weights),
        "letters_misses": distribution(misses, "misses", weights),
        "letters_hardest": hardest(games, "questions"),
        "letters_repetitions": drawn.with_columns(attempts=pl.col("questions") + 1),
        "letters_reductions": _reductions(drawn, tree.along_paths(tree.candidates, secrets)),
        "letters_sampling": sampling_error(costs, costs[secrets]),
        "games": games,
    }


def describe_top(games: pl.DataFrame) -> Tables:
    """The top of the tree for the commonest length, unless no word needs a question."""

    def reply(letter: str, secret: str) -> str:
        return "".join(found if found == letter else "·" for found in secret) if letter in secret else f"no {letter}"

    lengths = games["word"].str.len_chars().to_numpy()
    length = int(np.bincount(lengths).argmax())
    asked = dict(games.filter(lengths == length).select("word", "asked").iter_rows())
    return {"tree_top": tree_top(asked, reply).with_columns(length=length)} if len(asked) > 1 else {}


def _totals(costs: Array, bound: int | None) -> dict[str, object]:
    total = int(costs.sum())
    return {
        "words": len(costs),
        "total": total,
        "mean": total / len(costs),
        "p80": p80(costs),
        "max": int(costs.max()),
        "lower_bound": bound,
        "proven": None if bound is None else bound == total,
    }


def _reductions(drawn: pl.DataFrame, candidates: Array) -> pl.DataFrame:
    row, question = np.nonzero(candidates > 0)
    table = drawn[row].with_columns(question=pl.Series(question), candidates=pl.Series(candidates[row, question]))
    letter = pl.when(pl.col("question") > 0).then(pl.col("asked").str.slice(pl.col("question") - 1, 1))
    return table.select("repetition", "word", "question", letter.alias("letter"), "candidates")
