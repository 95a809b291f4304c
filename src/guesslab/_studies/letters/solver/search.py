"""Branch and bound for the fewest questions or misses.

A position costs the minimum over letters of the letter's charge plus the costs of its classes. The charge is
every word for questions, and the words that miss for misses. A tree for a set also serves each part of it, so any
letter's classes together cost no more than the set does: a letter that is bad enough bounds the whole position.
"""

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, helper, inlined, kernel
from guesslab._studies.letters.solver.floors import fill_floors
from guesslab._studies.letters.solver.options import (
    CLASS,
    HOLDING,
    MISSING,
    REST,
    LetterSearchState,
    bound_from_classes,
    list_options,
    sort_by_size,
)
from guesslab._studies.letters.solver.splits import (
    BOUND,
    HIGH,
    LOW,
    MASKED_LETTERS,
    MISSED,
    OPEN,
    QUESTIONS,
    SIZE,
    TOTAL,
    common_letters,
    divide,
    fill_totals,
    key_of,
    least_total,
    survey,
    tally,
)
from guesslab._trees.memo import IMPOSSIBLE, UNSETTLED, WORK, exhausted, recall, remember

# By aim. A class that is asked for less than this is soon asked again, which costs more than it saves.
_LEAST_RISE = (6, 1)
# Work is counted in steps of about equal time, sixteen to a unit.
_STEP_BITS = 4
_COPYING_A_TALLY = 6  # takes about as long as tallying so many words


@inlined
def _bound_by_sizes(search: LetterSearchState, level: int, members: Array, gone: Array) -> int:
    """Survey the position, and return the least of its letters' totals."""
    splitter, letters = search.splitter, search.letters[level]
    size = len(members)
    tally(splitter, level, members, gone)
    survey(splitter, level, size, letters)
    if search.aim == QUESTIONS:
        fill_floors(splitter, level, search.counts, size, letters, search.floors[level])
    tallying = (len(gone) or size) * splitter.hits.shape[1] + 2 * splitter.kinds[level - 1]
    surveying = size + 8 * splitter.kinds[level] + 8 * letters.shape[1] + 200
    search.meter[WORK] += (tallying + surveying) >> _STEP_BITS
    return fill_totals(search.aim, size, letters)


@inlined
def _room(search: LetterSearchState, classes: Array, reply: int) -> int:
    """How far a class's bound is likely to rise."""
    size = classes[reply, SIZE]
    room: int = max(search.typical[size] - classes[reply, BOUND], size // 10)
    return room


@helper
def _solve(
    search: LetterSearchState, level: int, members: Array, gone: Array, low: int, high: int, target: int
) -> tuple[int, int]:
    """The cost and best letter if the cost is below the target; else maybe just a bound and UNSETTLED."""
    known, move = recall(search.memo, low, high)
    if move != UNSETTLED or known >= target:
        return known, move
    aim = search.aim
    splitter = search.splitter
    size = len(members)
    letters, classes, lists = search.letters[level], splitter.classes[level], search.words[level]
    known = max(known, _bound_by_sizes(search, level, members, gone))
    count = 0
    if known < target:
        count, recalled = list_options(search, level, size, low, high, target)
        known = max(known, recalled)
    best = target
    best_letter = UNSETTLED
    tried = 0
    for letter in search.options[level, :count]:
        if known >= best:
            break
        earlier = tried
        tried |= 1 << letter if letter < MASKED_LETTERS else 0
        total = letters[TOTAL, letter]
        if total >= best:
            continue
        miss, missed = splitter.miss_of[letter], letters[MISSED, letter]
        divide(splitter, members, letter, miss, lists[MISSING], lists[HOLDING])
        holding = lists[HOLDING, : size - missed]
        search.meter[WORK] += (size + 100) >> _STEP_BITS
        # If every word with this letter holds one that was tried, ask that one first: its misses would have
        # missed this letter instead, and its hits pay nothing for it.
        if aim != QUESTIONS and common_letters(splitter, holding) & earlier:
            letters[TOTAL, letter] = IMPOSSIBLE
            continue
        waiting = letters[OPEN, letter]
        unsolved = search.unsolved[level, miss : miss + waiting]
        sort_by_size(classes, unsolved)
        # A bound is far cheaper to prove than a cost. So each class is first asked only for a generous share
        # of what would refute the letter, and only then, if need be, for all of it.
        room = 0
        for reply in unsolved:
            room += _room(search, classes, reply)
        for turn in range(2 * waiting):
            if total >= best:
                break
            reply = unsolved[turn if turn < waiting else turn - waiting]
            rise = best - total
            if turn < waiting:
                share = _room(search, classes, reply)
                rise = min(rise, as_int(1.5 * rise * share / room) + _LEAST_RISE[aim])
                room = room - share
            if reply == miss:
                words = lists[MISSING, :missed]
                leaving = holding if len(holding) + _COPYING_A_TALLY < missed else holding[:0]
            else:
                divide(splitter, holding, letter, reply, lists[CLASS], lists[REST])
                words = lists[CLASS, : classes[reply, SIZE]]
                leaving = holding[:0]
            row = classes[reply]
            cost, _ = _solve(search, level + 1, words, leaving, row[LOW], row[HIGH], row[BOUND] + rise)
            if exhausted(search.meter):
                return known, UNSETTLED
            total += max(cost - row[BOUND], 0)
            row[BOUND] = max(row[BOUND], cost)
        letters[TOTAL, letter] = total
        known = max(known, bound_from_classes(search, level, letter, size))
        if total < best:
            best, best_letter = total, letter
    cost = max(least_total(letters), known) if best_letter == UNSETTLED else best
    remember(search.memo, low, high, cost, best_letter)
    return cost, best_letter


@kernel
def solve(search: LetterSearchState, members: Array, target: int) -> tuple[int, int]:
    """As _solve, for two words or more. If the work runs out, the bound is true but may be below the target."""
    low, high = key_of(search.splitter, members)
    return _solve(search, as_int(1), members, members[:0], low, high, target)
