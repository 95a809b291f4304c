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
    LOSSES,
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
from guesslab._trees.memo import IMPOSSIBLE, UNSETTLED, WORK, new_memo, new_meter, recall

_FIRST_MEMO, _LARGEST_MEMO = 1 << 20, 1 << 25  # entries, of 32 bytes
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
    typical: Array  # by size, a high guess at a set's cost; it only steers the search
    counts: Array  # for the floors
    letters: Array  # [level, row, letter]: a survey
    floors: Array  # [level, size]
    options: Array  # [level, option]: the letters worth trying
    unsolved: Array  # [level, index]: each option's open classes, starting at the number of its miss
    words: Array  # [level, list, word]


def new_search(game: LetterGame, aim: int, budget: int | None, greedy_cost: int) -> LetterSearchState:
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


@inlined
def with_lives(low: int, lives: int) -> int:
    return low ^ (lives << 2)


@inlined
def list_options(
    search: LetterSearchState, level: int, size: int, lives: int, low: int, high: int, target: int
) -> tuple[int, int]:
    """List the surveyed letters that may cost less than the target. Return how many, and a bound for the position."""
    letters, options = search.letters[level], search.options[level]
    count = bound = 0
    for letter in range(letters.shape[1]):
        options[np.uint64(count)] = letter
        count += letters[TOTAL, letter] < target
    # All buckets are asked for before any is read, so that the waits for memory overlap.
    for option in range(count):
        options[option] |= _list_classes(search, level, options[option], lives, low, high) << _LETTER_BITS
    for option in range(count):
        letter = options[option] & _LETTER
        _recall_classes(search, level, letter, lives)
        bound = max(bound, bound_from_classes(search, level, letter, size, lives))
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
def _smallest_open(aim: int, lives: int) -> int:
    """A smaller class costs just its floor."""
    if aim == LOSSES:  # the lost have been charged, and no game misses more often than there are other words
        return lives + 1 if lives else IMPOSSIBLE
    return 3 if aim == QUESTIONS else 2


@inlined
def _list_class(search: LetterSearchState, level: int, reply: int, lives: int, end: int) -> int:
    """Append it to the open classes if it is large enough, and start to fetch its bucket. Return the list's new end."""
    row = search.splitter.classes[level, reply]
    is_open = row[SIZE] >= _smallest_open(search.aim, lives)
    bucket = with_lives(row[LOW], lives) & ((len(search.memo) - 4) * is_open)
    prefetch(search.memo, bucket * 4)
    prefetch(search.memo, bucket * 4 + 8)
    search.unsolved[level, np.uint64(end)] = reply
    new_end: int = end + is_open
    return new_end


@inlined
def _list_classes(search: LetterSearchState, level: int, letter: int, lives: int, low: int, high: int) -> int:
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
        end = _list_class(search, level, hit, lives, end)
    classes[miss, SIZE], classes[miss, LOW], classes[miss, HIGH], classes[miss, BOUND] = missed, low, high, 0
    letters[OPEN, letter] = _list_class(search, level, miss, max(lives - 1, 0), end) - miss
    rank: int = spread >> _LETTER_BITS if search.aim == QUESTIONS else missed
    return rank


@inlined
def _recall_classes(search: LetterSearchState, level: int, letter: int, lives: int) -> None:
    """Raise the letter's total by what the memo knows of its classes, and drop those that are solved."""
    classes, letters = search.splitter.classes[level], search.letters[level]
    miss = search.splitter.miss_of[letter]
    unsolved = search.unsolved[level, miss : miss + letters[OPEN, letter]]
    rise = waiting = 0
    for reply in unsolved:
        left = max(lives - (reply == miss), 0)
        bound, move = recall(search.memo, with_lives(classes[reply, LOW], left), classes[reply, HIGH])
        floor = search.floors[level, np.uint64(classes[reply, SIZE])]
        classes[reply, BOUND] = max(bound, floor)
        rise += max(bound - floor, 0)
        unsolved[np.uint64(waiting)] = reply
        waiting += move == UNSETTLED
    search.meter[WORK] += 2 + len(unsolved)
    letters[TOTAL, letter] += rise
    letters[OPEN, letter] = waiting


@inlined
def bound_from_classes(search: LetterSearchState, level: int, letter: int, size: int, lives: int) -> int:
    """The position costs at least this. After a miss there is a life less, so that class says nothing of losses."""
    letters = search.letters[level]
    left_out = search.splitter.classes[level, search.splitter.miss_of[letter], BOUND] if search.aim == LOSSES else 0
    bound: int = letters[TOTAL, letter] - charge_of(search.aim, size, letters[MISSED, letter], lives) - left_out
    return bound
