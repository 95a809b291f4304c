"""Branch and bound for the fewest questions, misses or lost words.

A position costs the minimum over letters of the letter's charge plus the costs of its classes. The charge is
every word for questions, the words that miss for misses, and for losses the words that miss on their last life.
A tree for a set also serves each part of it, so any letter's classes together cost no more than the set
does with the same lives: a letter that is bad enough bounds the whole position.
"""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, helper, inlined, kernel
from guesslab._base.lanes import prefetch
from guesslab._base.reference import by_reference
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.solver.floors import FLOOR, LARGEST, MISSED, SPREAD
from guesslab._studies.letters.solver.splits import (
    BOUND,
    HIGH,
    LOW,
    MASKED_LETTERS,
    SIZE,
    START,
    Splitter,
    arrange,
    key_of,
    new_splitter,
    parted_without_a_miss,
    split,
    survey,
)
from guesslab._trees.memo import IMPOSSIBLE, UNSETTLED, WORK, exhausted, new_memo, new_meter, recall, remember

QUESTIONS, MISSES, LOSSES = range(3)
AIMS = {"total": QUESTIONS, "misses": MISSES, "lost": LOSSES}
_FIRST_MEMO, _LARGEST_MEMO = 1 << 20, 1 << 25  # entries, of 32 bytes
# By aim. A class that is asked for less than this is soon asked again, which costs more than it saves.
_LEAST_RISE = (6, 1, 1)
# Work is counted in steps of about equal time, sixteen to a unit.
_STEP_BITS = 4


@by_reference
class LetterSearchState(NamedTuple):
    """Arrays whose first axis is the level hold the state of one position on the current line of play."""

    aim: int
    splitter: Splitter
    memo: Array
    meter: Array
    typical: Array  # by size, a high guess at a set's cost; it only steers the search
    letters: Array  # [level, letter, column]
    floors: Array  # [level, size]
    options: Array  # [level, option]: the letters worth trying
    parts: Array  # [level, word]
    classes: Array  # [level, class, column]
    unsolved: Array  # [level, class]: rows of `classes`, smallest first


def new_search(game: Game, aim: int, budget: int | None, greedy_cost: int) -> LetterSearchState:
    splitter = new_splitter(game)
    words, letters = game.replies.shape
    levels, classes = min(words, letters) + 1, int(game.replies.max()) + 1
    return LetterSearchState(
        aim,
        splitter,
        new_memo(min(words**3, _FIRST_MEMO)),
        new_meter(budget),
        (splitter.weights / max(splitter.weights[-1], 1) * greedy_cost * 1.3).astype(np.int64),
        np.zeros((levels, letters + 1, 5), np.int64),
        np.zeros((levels, words + 4), np.int64),
        np.zeros((levels, letters), np.uint32),
        np.zeros((levels, words + 1), np.uint32),
        np.zeros((levels, classes, 6), np.int64),
        np.zeros((levels, classes), np.uint32),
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
def _charge(aim: int, size: int, missed: int, lives: int) -> int:
    if aim == QUESTIONS:
        return size
    return missed if aim == MISSES or lives == 1 else 0


@inlined
def _with_lives(low: int, lives: int) -> int:
    return low ^ (lives << 2)


@inlined
def _list_options(aim: int, size: int, lives: int, target: int, letters: Array, options: Array) -> tuple[int, int, int]:
    """List the letters that may cost less than the target, likeliest first.

    Return their number, a bound for the letters that cost too much, and one for the position.
    """
    rank = SPREAD if aim == QUESTIONS else MISSED
    count = 0
    left_out = IMPOSSIBLE
    least = IMPOSSIBLE
    peeler = -1
    splitting = 0
    for letter in range(len(letters) - 1):
        splitting += letters[letter, LARGEST] < size
    for letter in range(len(letters) - 1):
        missed, largest = letters[letter, MISSED], letters[letter, LARGEST]
        if largest == size:
            continue
        if aim != QUESTIONS and missed == 0:
            # It charges nothing and costs no life, and its classes cost no more than the set does.
            options[0] = letter
            return 1, IMPOSSIBLE, 0
        # A letter that parts few words from the rest can wait until the rest's best tree has led each of the few
        # to a leaf. That takes fewer turns than there are splitting letters, or words in the rest. The few and
        # their leaves then pay for the letter, and all other words save it.
        few = size - (largest if aim == QUESTIONS else missed)
        if aim != LOSSES and few == 1:
            peeler = letter  # waiting is no worse; a tree of nothing but such letters is the dearest of all
            continue
        if aim != LOSSES and few * (splitting + 1) < size:
            continue  # waiting is better
        total = _charge(aim, size, missed, lives) + letters[letter, FLOOR]
        least = min(least, total)
        if total >= target:
            left_out = min(left_out, total)
            continue
        place = count
        while place and letters[options[place - 1], rank] > letters[letter, rank]:
            options[place] = options[place - 1]
            place -= 1
        options[place] = letter
        count += 1
    if least == IMPOSSIBLE:
        options[0] = peeler
        return 1, IMPOSSIBLE, _charge(aim, size, letters[peeler, MISSED], lives) + letters[peeler, FLOOR]
    return count, left_out, least


@inlined
def _bound_classes(search: LetterSearchState, level: int, count: int, lives: int) -> tuple[int, int]:
    """Give each class the best bound known. Return their sum, and how many are unsolved."""
    classes, unsolved, parts = search.classes[level], search.unsolved[level], search.parts[level]
    for row in range(count):
        if classes[row, SIZE] > 2:
            bucket = _with_lives(classes[row, LOW], max(lives - (row == 0), 0)) & (len(search.memo) - 4)
            prefetch(search.memo, bucket * 4)
            prefetch(search.memo, bucket * 4 + 8)
    total = waiting = 0
    for row in range(count):
        size = classes[row, SIZE]
        start = classes[row, START]
        left = max(lives - (row == 0), 0)
        # The lost have been charged, and no game misses more often than there are other words.
        if size < 2 or (search.aim == LOSSES and (left == 0 or size <= left)):
            bound = 0
        elif size == 2 and search.aim == QUESTIONS:
            bound = 2
        elif size == 2:
            bound = 1 - parted_without_a_miss(search.splitter, parts[start], parts[start + 1])
        else:
            bound, move = recall(search.memo, _with_lives(classes[row, LOW], left), classes[row, HIGH])
            if move == UNSETTLED:
                bound = max(bound, search.floors[level, size])
                place = waiting
                while place and classes[unsolved[place - 1], SIZE] > size:
                    unsolved[place] = unsolved[place - 1]
                    place -= 1
                unsolved[place] = row
                waiting += 1
        classes[row, BOUND] = bound
        total += bound
    return total, waiting


@inlined
def _room(search: LetterSearchState, level: int, row: int) -> int:
    """How far a class's bound is likely to rise."""
    size = search.classes[level, row, SIZE]
    room: int = max(search.typical[size] - search.classes[level, row, BOUND], size // 3)
    return room


@helper
def _solve(
    search: LetterSearchState, level: int, members: Array, lives: int, low: int, high: int, target: int
) -> tuple[int, int]:
    """The cost and best letter if the cost is below the target; else maybe just a bound and UNSETTLED."""
    known, move = recall(search.memo, _with_lives(low, lives), high)
    if move != UNSETTLED or known >= target:
        return known, move
    aim = search.aim
    size = len(members)
    letters = search.letters[level]
    options = search.options[level]
    parts, classes, unsolved = search.parts[level], search.classes[level], search.unsolved[level]
    kinds = survey(search.splitter, members, letters, search.floors[level], aim == QUESTIONS)
    search.meter[WORK] += (size * search.splitter.hits.shape[1] + 4 * kinds + 8 * len(letters) + 100) >> _STEP_BITS
    count, least, floor = _list_options(aim, size, lives, target, letters, options)
    known = max(known, floor)
    best = target
    best_letter = UNSETTLED
    tried = 0
    for option in range(count):
        if known >= best:
            least = known
            break
        letter = as_int(options[option])
        missed = letters[letter, MISSED]
        charge = _charge(aim, size, missed, lives)
        if charge + letters[letter, FLOOR] >= best:
            continue
        rows, companions = split(search.splitter, members, low, high, letter, parts, classes)
        search.meter[WORK] += (size + 4 * (size - missed) + 20 * rows + 60) >> _STEP_BITS
        # If every word with this letter holds one that was tried, ask that one first: its misses would have
        # missed this letter instead, and its hits pay nothing for it.
        if aim != QUESTIONS and companions & tried:
            continue
        tried |= 1 << letter if letter < MASKED_LETTERS else 0
        if aim != QUESTIONS:  # a pair's misses depend on its words
            arrange(search.splitter, letter, size - missed, parts, classes, rows)
        total, waiting = _bound_classes(search, level, rows, lives)
        total += charge
        if aim == QUESTIONS and total < best:
            arrange(search.splitter, letter, size - missed, parts, classes, rows)
        # A bound is far cheaper to prove than a cost. So each class is first asked only for a generous share
        # of what would refute the letter, and only then, if need be, for all of it.
        room = 0
        for index in range(waiting):
            room += _room(search, level, unsolved[index])
        for turn in range(2 * waiting):
            if total >= best:
                break
            row = as_int(unsolved[turn if turn < waiting else turn - waiting])
            rise = best - total
            if turn < waiting:
                share = _room(search, level, row)
                rise = min(rise, as_int(1.5 * rise * share / room) + _LEAST_RISE[aim])
                room = room - share
            start, bound = classes[row, START], classes[row, BOUND]
            words = parts[start : start + classes[row, SIZE]]
            left = max(lives - (row == 0), 0)
            cost, _ = _solve(search, level + 1, words, left, classes[row, LOW], classes[row, HIGH], bound + rise)
            if exhausted(search.meter):
                return known, UNSETTLED
            classes[row, BOUND] = max(bound, cost)
            total += max(cost - bound, 0)
        # After a miss there is a life less, so that class says nothing about this position's losses.
        least = min(least, total)
        known = max(known, total - charge - (classes[0, BOUND] if aim == LOSSES else 0))
        if total < best:
            best, best_letter = total, letter
    cost = max(least, known) if best_letter == UNSETTLED else best
    remember(search.memo, _with_lives(low, lives), high, cost, best_letter)
    return cost, best_letter


@kernel
def solve(search: LetterSearchState, members: Array, lives: int, target: int) -> tuple[int, int]:
    """As _solve, for two words or more. If the work runs out, the bound is true but may be below the target."""
    low, high = key_of(search.splitter, members)
    return _solve(search, as_int(0), members, lives, low, high, target)
