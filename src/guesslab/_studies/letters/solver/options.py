"""The memory of the letter game's search, and the letters to try in a position, with what it knows of their classes."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, by_reference, inlined
from guesslab._base.lanes import prefetch
from guesslab._studies.letters.game.game import LetterGame
from guesslab._studies.letters.solver.floors import new_counts
from guesslab._studies.letters.solver.splits import (
    BOUND,
    END,
    HIGH,
    HITS,
    LOW,
    MISSED,
    OPEN,
    QUESTIONS,
    SIZE,
    SURVEY_ROWS,
    TOTAL,
    Splitter,
    charge_of,
    new_splitter,
)
from guesslab._trees.entropy import entropy_weights
from guesslab._trees.memo import UNSETTLED, WORK, new_meter, recall

# A level's lists of words. Those that hold the letter being tried are divided again, into one class and the rest.
MISSING, HOLDING, CLASS, REST = range(4)
# While options are sorted, each has its rank above its letter, of which Unicode has fewer than 2**21.
_LETTER_BITS = 21
_LETTER = (1 << _LETTER_BITS) - 1


@by_reference
class LetterSearchState(NamedTuple):
    """Arrays whose first axis is the level hold the state of one position on the current line of play."""

    aim: int
    splitter: Splitter
    memo: Array
    meter: Array
    weights: Array  # by size; classes with a lower sum have a higher entropy
    typical: Array  # by size, a guess at a set's cost; it only steers the search
    counts: Array  # for the floors
    letters: Array  # [level, row, letter]: a survey
    floors: Array  # [level, size]
    options: Array  # [level, option]: the letters worth trying
    unsolved: Array  # [level, index]: each option's open classes, starting at the number of its miss
    words: Array  # [level, list, word]


def new_search(game: LetterGame, aim: int, memo: Array, greedy_cost: int) -> LetterSearchState:
    words = len(game.replies)
    levels = min(game.replies.shape) + 2
    splitter = new_splitter(game, levels)
    weights = entropy_weights(words)
    return LetterSearchState(
        aim,
        splitter,
        memo,
        new_meter(None),
        weights,
        (weights / max(weights[-1], 1) * greedy_cost).astype(np.int64),
        new_counts(splitter),
        np.zeros((levels, SURVEY_ROWS, len(splitter.miss_of)), np.int64),
        np.zeros((levels, words + 4), np.int64),
        np.zeros((levels, len(splitter.miss_of) + 1), np.int64),
        np.zeros((levels, len(splitter.letter_of)), np.uint32),
        np.zeros((levels, REST + 1, words + 1), np.uint32),
    )


@inlined
def list_options(search: LetterSearchState, level: int, size: int, low: int, high: int, target: int) -> tuple[int, int]:
    """List the surveyed letters that may cost less than the target. Return how many, and a bound for the position."""
    letters, options = search.letters[level], search.options[level]
    count = bound = 0
    for letter in range(letters.shape[1]):
        options[np.uint64(count)] = letter
        count += letters[TOTAL, letter] < target
    # All buckets are asked for before any is read, so that the waits for memory overlap.
    for option in range(count):
        options[option] |= _list_classes(search, level, options[option], low, high) << _LETTER_BITS
    for option in range(count):
        letter = options[option] & _LETTER
        _recall_classes(search, level, letter)
        bound = max(bound, bound_from_classes(search, level, letter, size))
    for option in range(1, count):
        ranked = options[option]
        place = option
        while place and options[place - 1] > ranked:
            options[place] = options[place - 1]
            place -= 1
        options[place] = ranked
    for option in range(count):
        options[option] &= _LETTER
    return count, bound


@inlined
def sort_by_size(classes: Array, replies: Array) -> None:
    for index in range(1, len(replies)):
        reply = replies[index]
        place = index
        while place and classes[replies[place - 1], SIZE] > classes[reply, SIZE]:
            replies[place] = replies[place - 1]
            place -= 1
        replies[place] = reply


@inlined
def _list_class(search: LetterSearchState, level: int, reply: int, end: int) -> int:
    """Append it to the open classes if it is large enough, and start to fetch its bucket. Return the list's new end."""
    row = search.splitter.classes[level, reply]
    is_open = row[SIZE] >= (3 if search.aim == QUESTIONS else 2)  # a smaller class costs just its floor
    bucket = row[LOW] & ((len(search.memo) - 4) * is_open)
    prefetch(search.memo, bucket * 4)
    prefetch(search.memo, bucket * 4 + 8)
    search.unsolved[level, np.uint64(end)] = reply
    new_end: int = end + is_open
    return new_end


@inlined
def _list_classes(search: LetterSearchState, level: int, letter: int, low: int, high: int) -> int:
    """Complete the letter's miss, and list its open classes. Return its rank: the likeliest letter has the lowest."""
    splitter, letters = search.splitter, search.letters[level]
    classes = splitter.classes[level]
    miss, missed = splitter.miss_of[letter], letters[MISSED, letter]
    spread = search.weights[np.uint64(missed)]
    end = as_int(miss)
    for index in range(letters[END, letter] - letters[HITS, letter], letters[END, letter]):
        hit = splitter.present[level, np.uint64(index)]
        low -= classes[hit, LOW]
        high -= classes[hit, HIGH]
        spread += search.weights[np.uint64(classes[hit, SIZE])]
        end = _list_class(search, level, hit, end)
    classes[miss, SIZE], classes[miss, LOW], classes[miss, HIGH], classes[miss, BOUND] = missed, low, high, 0
    letters[OPEN, letter] = _list_class(search, level, miss, end) - miss
    rank: int = spread >> _LETTER_BITS if search.aim == QUESTIONS else missed
    return rank


@inlined
def _recall_classes(search: LetterSearchState, level: int, letter: int) -> None:
    """Raise the letter's total by what the memo knows of its classes, and drop those that are solved."""
    classes, letters = search.splitter.classes[level], search.letters[level]
    miss = search.splitter.miss_of[letter]
    unsolved = search.unsolved[level, miss : miss + letters[OPEN, letter]]
    rise = waiting = 0
    for reply in unsolved:
        bound, move = recall(search.memo, classes[reply, LOW], classes[reply, HIGH])
        floor = search.floors[level, np.uint64(classes[reply, SIZE])]
        classes[reply, BOUND] = max(bound, floor)
        rise += max(bound - floor, 0)
        unsolved[np.uint64(waiting)] = reply
        waiting += move == UNSETTLED
    search.meter[WORK] += 2 + len(unsolved)
    letters[TOTAL, letter] += rise
    letters[OPEN, letter] = waiting


@inlined
def bound_from_classes(search: LetterSearchState, level: int, letter: int, size: int) -> int:
    """The position costs at least this."""
    letters = search.letters[level]
    bound: int = letters[TOTAL, letter] - charge_of(search.aim, size, letters[MISSED, letter])
    return bound
