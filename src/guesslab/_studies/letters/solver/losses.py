"""Branch and bound for the fewest lost words.

A position costs the minimum over letters of its classes' costs, where the words that miss have a life less. A tree for
a set also serves each part of it, so the classes of any letter's hits together cost no more than the set does.

The wasted life: a word that leaves a set saves at most one loss. So a letter that h words hold costs, by its miss
alone, at least what the whole set loses with a life less, minus h. A life is worth far more than a rare letter's words,
and the search with a life less is far smaller. Letters are tried from the likeliest down, so the first that this
refutes ends the list. A position tries about two, which is why their classes are not all tallied beforehand.
"""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_bool, as_int, by_reference, helper, inlined, kernel
from guesslab._base.lanes import (
    LANES,
    add,
    add_row,
    first_lane,
    keep,
    largest,
    load,
    padded_rows,
    prefetch,
    spread,
    store,
    where_equal,
)
from guesslab._studies.letters.game.game import LetterGame
from guesslab._trees.memo import UNSETTLED, WORK, exhausted, new_meter, random_keys, recall, remember

# The columns of a class. LOW and HIGH are its key in the memo.
SIZE, LOW, HIGH, REPLY, BOUND = range(5)
_HOLDING, _CLASS = range(2)  # a level's lists of words
_SOLVED = -1  # as a class's BOUND
# The memo forgets its cheapest entries, and most sets lose nothing. So an entry has its work above its cost.
_COST_BITS, _MOST_WORK = 32, 1 << 30
_STEP_BITS = 4  # work is counted in steps of about equal time, sixteen to a unit
# These two only steer the search, by the losses that would refute a letter. If more than _LIKELY words hold it for each
# of those, the wasted life is not searched. If the set has _AMPLE words for each, doubled for each life, they are few.
_LIKELY, _AMPLE = 5, 0.35


@by_reference
class LossSearchState(NamedTuple):
    """Arrays whose first axis is the level hold the state of one position on the current line of play."""

    memo: Array
    meter: Array
    replies: Array  # [letter, word]
    holds: Array  # [block, word]: a bit for each letter of the block that the word holds
    alone: Array  # [word, column]: the class that holds only this word
    tally: Array  # [reply, column], zero between two uses
    present: Array  # the replies that are in the tally
    holders: Array  # [level, letter]: how many words hold it, or 0 once it has had its turn
    classes: Array  # [level, index, column]: those of the letter being tried that may lose a word, smallest first
    words: Array  # [level, list, word]


def new_loss_search(game: LetterGame, memo: Array) -> LossSearchState:
    words, letters = game.replies.shape
    levels = 2 * min(words, letters) + 2  # each asks a letter or wastes a life
    kinds = int(game.replies.max()) + 2
    bits = np.packbits(np.pad(game.replies > 0, ((0, 0), (0, -letters % LANES))), axis=1, bitorder="little")
    keys = random_keys(words, ",".join(game.words))
    return LossSearchState(
        memo,
        new_meter(None),
        np.ascontiguousarray(game.replies.T, np.uint32),
        np.ascontiguousarray(bits.view("<i8").T),
        np.column_stack((np.ones(words, np.int64), keys, np.zeros(words, np.int64))),
        np.zeros((kinds, 4), np.int64),
        np.zeros(kinds, np.uint32),
        padded_rows(levels, letters, np.promote_types(np.uint16, np.min_scalar_type(words))),
        np.zeros((levels, kinds, BOUND + 1), np.int64),
        np.zeros((levels, _CLASS + 1, words + 1), np.uint32),
    )


@inlined
def _with_lives(low: int, lives: int) -> int:
    return low ^ (lives << 2)


@inlined
def _recall(search: LossSearchState, low: int, high: int, lives: int) -> tuple[int, int]:
    stored, move = recall(search.memo, _with_lives(low, lives), high)
    return stored & ((1 << _COST_BITS) - 1), move


@inlined
def _count_holders(search: LossSearchState, holders: Array, members: Array, spent: int) -> None:
    ones = spread(holders, 1)
    for block in range(len(search.holds)):
        counts = spread(holders, 0)
        for word in members:
            counts = add(counts, keep(ones, search.holds[block, word]))
        store(holders, block * LANES, keep(counts, -1 if block else ~spent))


@inlined
def _take_likeliest(holders: Array) -> tuple[int, int]:
    """The letter, and how many words hold it."""
    letter = most = as_int(0)
    for first in range(0, len(holders), LANES):
        counts = load(holders, first)
        top = largest(counts)
        if top > most:
            letter, most = first + first_lane(where_equal(counts, spread(holders, top))), top
    holders[np.uint64(letter)] = 0
    return letter, most


@inlined
def _select(replies: Array, members: Array, reply: int, giving: bool, chosen: Array) -> None:
    """Copy the words that give this reply, or those that do not."""
    count = np.uint64(0)
    for word in members:
        chosen[count] = word
        count += np.uint64((replies[word] == reply) == giving)


@inlined
def _list_classes(
    search: LossSearchState, classes: Array, holding: Array, letter: int, missed: int, lives: int, low: int, high: int
) -> tuple[int, int]:
    """List those that have more words than lives. Return their number, and that of all the letter's hits."""
    tally, present = search.tally, search.present
    hits = np.uint64(0)
    for word in holding:
        present[hits] = reply = search.replies[letter, word]
        hits += np.uint64(tally[reply, SIZE] == 0)
        add_row(tally, reply, search.alone, word)
    present[hits] = 0  # the miss comes last, when it is all that is left of the key
    count = as_int(0)
    for reply in present[: as_int(hits) + 1]:
        size, own_low, own_high, left = tally[reply, SIZE], tally[reply, LOW], tally[reply, HIGH], lives
        tally[reply, SIZE] = tally[reply, LOW] = tally[reply, HIGH] = 0
        if not reply:
            size, own_low, own_high, left = missed, low, high, lives - 1
        low -= own_low
        high -= own_high
        if 0 < left < size:
            prefetch(search.memo, (_with_lives(own_low, left) & (len(search.memo) - 4)) * 4)
            place = count
            while place and classes[place - 1, SIZE] > size:
                for column in range(BOUND):
                    classes[place, column] = classes[place - 1, column]
                place -= 1
            row = classes[place]
            row[SIZE], row[LOW], row[HIGH], row[REPLY] = size, own_low, own_high, reply
            count += 1
    return count, as_int(hits)


@helper
def _solve(
    search: LossSearchState,
    level: int,
    members: Array,
    lives: int,
    low: int,
    high: int,
    spent: int,
    known: int,
    target: int,
) -> tuple[int, int]:
    """The cost and best letter if the cost is below the target; else maybe just a bound and UNSETTLED.

    The cost is `known` to be at least that much. `spent` has a bit for letters that no longer split the set.
    """
    size, meter = len(members), search.meter
    holders, classes, lists = search.holders[level], search.classes[level], search.words[level]
    started = meter[WORK]
    meter[WORK] += (size + 64) >> _STEP_BITS
    _count_holders(search, holders, members, spent)
    best, best_letter = target, as_int(UNSETTLED)
    least = size  # of the letters' bounds
    wasted, settled = size * (lives == 1), lives == 1  # the set's cost with a life less, or a bound
    turns = tried = as_int(0)
    while known < best:
        letter, held = _take_likeliest(holders)
        if not held:
            break
        if turns and not settled and wasted < best + held:
            wasted, move = _recall(search, low, high, lives - 1)
            if move == UNSETTLED and wasted < best + held <= size - lives + 1 and held <= _LIKELY * best:
                wasted, move = _solve(search, level + 1, members, lives - 1, low, high, spent, wasted, best + held)
                if exhausted(meter):
                    return known, UNSETTLED
            settled = move != UNSETTLED
        if wasted - held >= best:
            least = min(least, wasted - held)
            break
        meter[WORK] += (size + 2 * held + 100) >> _STEP_BITS
        replies, holding, missed = search.replies[letter], lists[_HOLDING, :held], size - held
        _select(replies, members, as_int(0), as_bool(False), lists[_HOLDING])
        # If every word with this letter holds one that was tried, ask that one first: its misses would have
        # missed this letter instead, and its hits pay nothing for it.
        common = tried
        for word in holding:
            common &= search.holds[0, word]
        if common:
            continue
        count, hits = _list_classes(search, classes, holding, letter, missed, lives, low, high)
        bit = 1 << letter if letter < LANES else 0
        if hits == 1 and not missed:
            spent |= bit
            continue
        total = by_miss = missed if lives == 1 else 0
        for index in range(count):
            row = classes[index]
            bound, move = _recall(search, row[LOW], row[HIGH], lives - (row[REPLY] == 0))
            if not row[REPLY]:
                bound = by_miss = max(bound, wasted - held)
            total += bound
            row[BOUND] = bound if move == UNSETTLED else _SOLVED
        # Small classes are quick to solve, and leave less to prove of the large. But where few losses refute
        # the letter, a large class soon shows them, and the small have none.
        backwards = turns and best * _AMPLE * (1 << min(lives, 30)) < size
        for index in range(count):
            row = classes[count - 1 - index if backwards else index]
            bound, reply = row[BOUND], row[REPLY]
            if total >= best or bound == _SOLVED:
                continue
            _select(replies, holding if reply else members, reply, as_bool(True), lists[_CLASS])
            words, left, goal = lists[_CLASS, : row[SIZE]], lives - (reply == 0), bound + best - total
            cost, _ = _solve(search, level + 1, words, left, row[LOW], row[HIGH], spent | bit, bound, goal)
            if exhausted(meter):
                return known, UNSETTLED
            total += cost - bound
            by_miss = by_miss if reply else cost
        turns += 1
        tried |= bit
        least = min(least, total)
        # A letter that no word misses costs no life, so its total is the set's and ends the loop.
        known = max(known, total - by_miss)
        if total < best:
            best, best_letter = total, letter
    cost = best if best_letter != UNSETTLED else known if known >= best else least
    if turns:
        work = min(meter[WORK] - started + size * lives, _MOST_WORK)
        remember(search.memo, _with_lives(low, lives), high, work << _COST_BITS | cost, best_letter)
    return cost, best_letter


@kernel
def solve_losses(search: LossSearchState, members: Array, lives: int, target: int) -> tuple[int, int]:
    """As _solve, for more words than lives. If the work runs out, the bound is true but may be below the target."""
    low = high = as_int(0)
    for word in members:
        low += search.alone[word, LOW]
        high += search.alone[word, HIGH]
    known, move = _recall(search, low, high, lives)
    if move != UNSETTLED or known >= target:
        return known, move
    return _solve(search, as_int(0), members, lives, low, high, as_int(0), known, min(target, len(members)))
