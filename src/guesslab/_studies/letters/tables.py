"""All that is read from one tree of the letter game."""

import math

import numpy as np
import polars as pl

from guesslab._base.arrays import Array
from guesslab._base.verdict import Verdict
from guesslab._framework.tables import Tables
from guesslab._studies.letters.game.game import LetterGame
from guesslab._trees.costs import distribution, hardest, p80, tree_top
from guesslab._trees.tree import Tree

_SEARCH_TYPES = {"aim": pl.String, "lower_bound": pl.Int64, "proven": pl.Boolean}
_TAILS = (0.025, 0.975)


def describe_tree(
    game: LetterGame,
    tree: Tree,
    secrets: Array,
    lives: int,
    aim: str | None = None,
    bounds: dict[int, int] | None = None,
) -> Tables:
    """`secrets` are the seeded draws. A searched tree has an `aim`, and lower `bounds` on it by length."""
    scores = game.scores(tree, lives)
    weights = game.counts.astype(float)
    costs, misses = scores["total"], scores["misses"]
    games = pl.DataFrame({"word": game.words, "questions": costs, "misses": misses, "asked": game.questions(tree)})

    def totals(chosen: Array, bound: int | None) -> dict[str, object]:
        words = int(chosen.sum())
        sums = {name: int(score[chosen].sum()) for name, score in scores.items()}
        return {
            "words": words,
            "total": sums["total"],
            "mean": sums["total"] / words,
            "p80": p80(costs[chosen]),
            "max": int(costs[chosen].max()),
            "lower_bound": bound,
            "proven": Verdict(sums[aim], bound).proven if aim else None,
            "aim": aim,
            "misses": sums["misses"],
            "lost": sums["lost"],
            "lives": lives,
            "lost_share": sums["lost"] / words,
            "mean_misses": sums["misses"] / words,
            "mean_attempts": (sums["total"] + words) / words,
            "p80_attempts": p80(costs[chosen]) + 1,
        }

    summary = totals(game.lengths > 0, sum(bounds.values()) if bounds else None) | {
        "weighted_mean": math.fsum(np.bincount(costs, weights * costs)) / math.fsum(weights.tolist()),
        "weighted_p80": p80(costs, weights),
    }
    lengths = [
        {"length": length, **totals(game.lengths == length, bounds[length] if bounds else None)}
        for length in np.unique(game.lengths).tolist()
    ]
    by_length = pl.DataFrame(lengths, schema_overrides=_SEARCH_TYPES)
    drawn = games[secrets].with_row_index("repetition", 1)
    return {
        "letters_summary": pl.DataFrame([summary], schema_overrides=_SEARCH_TYPES),
        "letters_by_length": by_length,
        "letters_first_letters": _first_letters(games, by_length),
        "letters_distribution": distribution(costs, "questions", weights),
        "letters_misses": distribution(misses, "misses", weights),
        "letters_hardest": hardest(games, "questions"),
        "letters_hardest_by_misses": hardest(games, "misses"),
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


def _first_letters(games: pl.DataFrame, by_length: pl.DataFrame) -> pl.DataFrame:
    """The only word of its length needs no question, and has no row."""
    word = pl.col("word")
    letter = pl.col("asked").str.head(1)
    opened = games.filter(pl.col("questions") > 0).group_by(length=word.str.len_chars().cast(pl.Int64))
    firsts = opened.agg(letter=letter.first(), hits=word.str.contains(letter, literal=True).sum())
    table = by_length.join(firsts, "length", maintain_order="left")
    return table.select("length", "words", "letter", "hits", "aim", "proven")


def _reductions(drawn: pl.DataFrame, candidates: Array) -> pl.DataFrame:
    row, question = np.nonzero(candidates > 0)
    table = drawn[row].with_columns(question=pl.Series(question), candidates=pl.Series(candidates[row, question]))
    letter = pl.when(pl.col("question") > 0).then(pl.col("asked").str.slice(pl.col("question") - 1, 1))
    return table.select("repetition", "word", "question", letter.alias("letter"), "candidates")


def sampling_error(costs: Array, drawn: Array) -> pl.DataFrame:
    """The central 95% of the mean and of p80 over all possible sets of draws, beside those of one set."""
    shares = np.bincount(costs) / len(costs)
    draws = len(drawn)
    # The total of the draws has the costs' distribution convolved with itself once for each draw.
    size = 1 << ((len(shares) - 1) * draws + 1).bit_length()
    totals = np.cumsum(np.fft.irfft(np.fft.rfft(shares, size) ** draws, size))
    needed = -(-4 * draws // 5)
    covers = np.array([_at_least(needed, draws, share) for share in np.cumsum(np.bincount(costs)) / len(costs)])
    mean_low, mean_high = (int(np.argmax(totals >= tail - 1e-9)) / draws for tail in _TAILS)
    p80_low, p80_high = (int(np.argmax(covers >= tail - 1e-9)) for tail in _TAILS)
    row = {
        "repetitions": draws,
        "exact_mean": int(costs.sum()) / len(costs),
        "sample_mean": int(drawn.sum()) / draws,
        "mean_low": mean_low,
        "mean_high": mean_high,
        "exact_p80": p80(costs),
        "sample_p80": p80(drawn),
        "p80_low": p80_low,
        "p80_high": p80_high,
    }
    return pl.DataFrame([row])


def _at_least(needed: int, draws: int, chance: float) -> float:
    """The binomial's upper tail."""
    if chance in (0.0, 1.0):
        return chance
    hits = np.arange(draws + 1)
    log_ways = np.concatenate(([0.0], np.cumsum(np.log((draws - hits[:-1]) / hits[1:]))))
    return float(np.exp(log_ways + hits * math.log(chance) + (draws - hits) * math.log1p(-chance))[needed:].sum())
