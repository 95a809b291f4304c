"""Branch and bound for the fewest questions in total.

The cost of n > 1 candidates is the minimum over letters of n plus the costs of the letter's classes.
A tree for a set also serves each part of it, so any letter's classes together cost no more than the
set does: a letter that is bad enough bounds the whole position.
"""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, helper, inlined, kernel
from guesslab._kit.trees.memo import (
    BEST_MOVE,
    IMPOSSIBLE,
    UNSETTLED,
    WORK,
    exhausted,
    new_memo,
    new_meter,
    recall,
    remember,
)
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.game.splits import (
    BOUND,
    END,
    FIRST,
    HIGH,
    LETTER,
    LOW,
    REPLY,
    SCORE,
    SETTLED,
    SIZE,
    TOTAL,
    Splitter,
    bound_options,
    list_options,
    new_splitter,
)

QUESTIONS, MISSES, LOSSES = range(3)
_TRIED = 1 << 62
# Setting a position up costs about as much as looking at this many more words.
_OVERHEAD = 40


class Search(NamedTuple):
    """Arrays whose first axis is the level hold the state of one position on the current line of play."""

    aim: int
    splitter: Splitter
    memo: Array
    meter: Array
    members: Array  # [level, word]
    options: Array  # [level, option, column]
    classes: Array  # [level, class, column]


def new_search(game: Game, aim: int, work: int | None) -> Search:
    splitter = new_splitter(game)
    words, letters = game.replies.shape
    levels = min(words, letters) + 2
    return Search(
        aim,
        splitter,
        new_memo(min(words**3, 1 << 23, (1 << 23) if work is None else work // _OVERHEAD)),
        new_meter(work),
        np.zeros((levels, words + 1), np.uint32),
        np.zeros((levels, letters, 5), np.int64),
        np.zeros((levels, len(splitter.letter_of) + letters, 6), np.int64),
    )


@helper
def _consult_memo(memo: Array, options: Array, classes: Array, budget: int) -> int:
    """Raise the bounds of the options that are still in the running, and return one for the position."""
    least = IMPOSSIBLE
    for option in range(len(options)):
        for row in range(options[option, FIRST], options[option, END]):
            if options[option, TOTAL] < budget and not classes[row, SETTLED]:
                cost, move = recall(memo, classes[row, LOW], classes[row, HIGH])
                options[option, TOTAL] += max(cost - classes[row, BOUND], 0)
                classes[row, BOUND], classes[row, SETTLED] = max(cost, classes[row, BOUND]), move != UNSETTLED
        least = min(least, options[option, TOTAL])
    return least


@inlined
def _take_best_option(options: Array) -> int:
    best = 0
    for option in range(1, len(options)):
        if options[option, SCORE] < options[best, SCORE]:
            best = option
    options[best, SCORE] = _TRIED
    return best


@inlined
def _take_smallest_class(classes: Array, first: int, end: int) -> int:
    smallest = -1
    for row in range(first, end):
        if not classes[row, SETTLED] and (smallest < 0 or classes[row, SIZE] < classes[smallest, SIZE]):
            smallest = row
    if smallest >= 0:
        classes[smallest, SETTLED] = 1
    return smallest


@helper
def _solve(search: Search, level: int, size: int, lives: int, low: int, high: int, budget: int) -> tuple[int, int]:
    """The cost and best letter if the cost is below the budget; else maybe just a bound and UNSETTLED."""
    known, move = recall(search.memo, low, high)
    if move != UNSETTLED or known >= budget:
        return known, move
    search.meter[WORK] += size + _OVERHEAD
    members, classes = search.members[level, :size], search.classes[level]
    count = list_options(search.splitter, members, low, high, search.options[level], classes)
    options = search.options[level, :count]
    bound_options(search.splitter, size, options, classes)
    if search.aim != QUESTIONS:
        for option in range(count):
            miss = options[option, FIRST]
            for row in range(miss, options[option, END]):
                classes[row, BOUND], classes[row, SETTLED] = 0, classes[row, SIZE] <= max(lives - (row == miss), 1)
            options[option, SCORE] = classes[miss, SIZE] << 16 | options[option, LETTER]
            options[option, TOTAL] = classes[miss, SIZE] if lives <= 1 else 0
            if lives:
                classes[miss, HIGH] ^= lives ^ (lives - 1)
                classes[miss, SETTLED] |= lives == 1
            for row in range(miss + 1, options[option, END]):
                classes[row, HIGH] ^= lives
    known = max(known, _consult_memo(search.memo, options, classes, budget))
    best, best_letter, least = budget, UNSETTLED, IMPOSSIBLE
    for _ in range(count):
        if known >= best:
            least = known
            break
        option = _take_best_option(options)
        total, letter = options[option, TOTAL], options[option, LETTER]
        miss = options[option, FIRST]
        step = size if search.aim == QUESTIONS else classes[miss, SIZE]
        if lives and step:
            step = IMPOSSIBLE
        while total < best:
            row = _take_smallest_class(classes, options[option, FIRST], options[option, END])
            if row < 0:
                break
            kept, part, replies = 0, search.members[level + 1], search.splitter.replies[letter]
            for word in members:
                part[kept] = word
                kept += replies[word] == classes[row, REPLY]
            rest = total - classes[row, BOUND]
            left = max(lives - (row == miss), 0)
            cost, move = _solve(search, level + 1, kept, left, classes[row, LOW], classes[row, HIGH], best - rest)
            total = max(total, rest + cost)
            if exhausted(search.meter):
                return max(known, total - step), UNSETTLED
        least, known = min(least, total), max(known, total - step)
        if total < best:
            best, best_letter = total, letter
            if level == 0:
                search.meter[BEST_MOVE] = letter
    cost = max(least, known) if best_letter == UNSETTLED else best
    remember(search.memo, low, high, cost, best_letter)
    return cost, best_letter


@kernel
def solve(search: Search, members: Array, lives: int, budget: int) -> tuple[int, int]:
    """As _solve. If the work runs out, the meter holds the best letter whose classes were all solved."""
    low = high = 0
    for index in range(len(members)):
        search.members[0, index] = members[index]
        low ^= search.splitter.keys[members[index], 0]
        high ^= search.splitter.keys[members[index], 1]
    search.meter[BEST_MOVE] = UNSETTLED
    return _solve(search, as_int(0), len(members), lives, low, high ^ lives, budget)
