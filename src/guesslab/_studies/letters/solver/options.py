"""The letters to try in a position, in order, each with what the memo knows of its classes."""

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, inlined
from guesslab._base.lanes import prefetch
from guesslab._studies.letters.solver.splits import BOUND, HIGH, LOW, SIZE
from guesslab._studies.letters.solver.state import LetterSearchState
from guesslab._studies.letters.solver.survey import END, HITS, LOSSES, MISSED, OPEN, QUESTIONS, TOTAL, charge_of
from guesslab._trees.memo import IMPOSSIBLE, UNSETTLED, WORK, recall

# While options are sorted, each has its rank above its letter, of which Unicode has fewer than 2**21.
_LETTER_BITS = 21
_LETTER = (1 << _LETTER_BITS) - 1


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
