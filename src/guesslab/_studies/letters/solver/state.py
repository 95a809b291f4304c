"""The memory of the letter game's search."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.reference import by_reference
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.solver.floors import new_counts
from guesslab._studies.letters.solver.splits import Splitter, new_splitter
from guesslab._studies.letters.solver.survey import SURVEY_ROWS
from guesslab._trees.entropy import entropy_weights
from guesslab._trees.memo import new_memo, new_meter

_FIRST_MEMO, _LARGEST_MEMO = 1 << 20, 1 << 25  # entries, of 32 bytes
# A level's lists of words. Those that hold the letter being tried are divided again, into one class and the rest.
MISSING, HOLDING, CLASS, REST = range(4)


@by_reference
class LetterSearchState(NamedTuple):
    """Arrays whose first axis is the level hold the state of one position on the current line of play."""

    aim: int
    splitter: Splitter
    memo: Array
    meter: Array
    weights: Array  # by size; classes with a lower sum have a higher entropy
    typical: Array  # by size, a high guess at a set's cost; it only steers the search
    counts: Array  # for the floors
    letters: Array  # [level, row, letter]: a survey
    floors: Array  # [level, size]
    options: Array  # [level, option]: the letters worth trying
    unsolved: Array  # [level, index]: each option's open classes, starting at the number of its miss
    words: Array  # [level, list, word]


def new_search(game: Game, aim: int, budget: int | None, greedy_cost: int) -> LetterSearchState:
    words = len(game.replies)
    levels = min(game.replies.shape) + 2
    splitter = new_splitter(game, levels)
    weights = entropy_weights(words)
    return LetterSearchState(
        aim,
        splitter,
        new_memo(min(words**3, _FIRST_MEMO)),
        new_meter(budget),
        weights,
        (weights / max(weights[-1], 1) * greedy_cost * 1.3).astype(np.int64),
        new_counts(splitter),
        np.zeros((levels, SURVEY_ROWS, len(splitter.miss_of)), np.int64),
        np.zeros((levels, words + 4), np.int64),
        np.zeros((levels, len(splitter.miss_of) + 1), np.int64),
        np.zeros((levels, len(splitter.letter_of)), np.uint32),
        np.zeros((levels, REST + 1, words + 1), np.uint32),
    )


def with_room(search: LetterSearchState) -> LetterSearchState:
    """The search, with its memo doubled if that is filling up.

    It comes back to a position many times, each with a higher target, so forgetting costs far more than memory.
    """
    rows = len(search.memo)
    if rows >= _LARGEST_MEMO or 5 * np.count_nonzero(search.memo[:4096, 0]) < 2 * min(rows, 4096):
        return search
    # One more bit of an entry's key now chooses its bucket, in the lower half or in the upper.
    memo = new_memo(2 * rows)
    upper = (search.memo[:, :1] & rows) != 0
    np.copyto(memo[:rows], search.memo, where=~upper)
    np.copyto(memo[rows:], search.memo, where=upper)
    return search._replace(memo=memo)
