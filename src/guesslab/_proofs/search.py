"""A branch and bound that uses only a certificate's three rules, so that its memo is the certificate.

Each set of words that it enters becomes a row. A row holds when its bound is set, and goes on holding, since the
bounds that it cites only ever rise.
"""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_bool, as_int, by_reference, helper, inlined, kernel
from guesslab._base.lanes import LANES, first_lane, load, spread, where_unequal
from guesslab._proofs.rules import Bounds
from guesslab._trees.counting import Scratch, count_classes, new_scratch
from guesslab._trees.memo import IMPOSSIBLE, random_keys

NONE = -1
# The columns of a row. WORD is any of its words, and HEIGHT is 0 until the bound is known to be the set's cost.
PARENT, MOVE, WORD, TOP_MERIT, BOUND, HEIGHT = range(6)
# The columns of a class of the move in hand.
_START, _SIZE, _KEY, _BOUND, _HEIGHT = range(5)
# The cells of the counter. Setting ROOM to 0 from another thread stops the search.
ROWS, ROOM = range(2)
_DEEPEST = 1024
_MARKING_FROM = 20  # words
# Each unit of a class's bound takes more rows than the last. So the classes are first asked for any rise at all, the
# largest first. Then each is asked for a generous share of what would refute the move, and only then for all of it.
_SURVEY, _SHARE, _ALL = 0, 1, 2


@by_reference
class ProofState(NamedTuple):
    bounds: Bounds
    replies: Array  # [word, move], in whole blocks of lanes
    allowed: Array  # the lane masks of the real moves
    winning: Array  # for each word, the move that wins at once, or NONE
    word_keys: Array
    scratch: Scratch
    counter: Array
    rows: Array  # [row, column]
    row_keys: Array  # the exclusive or of the words' keys. The checker would notice if two sets shared one
    slots: Array  # a hash table of rows, each as its number plus one
    merits: Array  # by move: its classes, counted as for the capacity rule
    options: Array  # [level, option]: the moves that their merits do not rule out, with the merit in the high bits
    classes: Array  # [level, class, column]
    tally: Array  # [reply, (size, key)], zero between calls
    spare: Array  # by word


def new_state(bounds: Bounds, replies: Array, moves: int, winning: Array, seed: str, room: int) -> ProofState:
    words, width = replies.shape
    levels = min(words + 2, moves + 2, _DEEPEST)
    kinds = int(replies.max()) + 1
    room = min(room, 2 ** min(words, 31))
    return ProofState(
        bounds,
        replies,
        np.packbits(np.arange(width) < moves, bitorder="little").view(np.int64),
        winning,
        random_keys(words, seed)[:, 0].copy(),
        new_scratch(replies, marking_from=_MARKING_FROM if replies.itemsize == 1 else words + 1),
        np.array([0, room], np.int64),
        np.zeros((room, HEIGHT + 1), np.int32),
        np.zeros(room, np.int64),
        np.zeros(2 << room.bit_length(), np.int32),
        np.zeros(width, replies.dtype),
        np.zeros((levels, moves), np.int64),
        np.zeros((levels, min(words, kinds), _HEIGHT + 1), np.int64),
        np.zeros((kinds, 2), np.int64),
        np.zeros(words, np.int32),
    )


@inlined
def _slot_of(state: ProofState, key: int) -> int:
    """Where the set's row is noted, or would be."""
    mask = len(state.slots) - 1
    slot = key & mask
    while state.slots[slot] and state.row_keys[state.slots[slot] - 1] != key:
        slot = (slot + 1) & mask
    return slot


@inlined
def _capacity(state: ProofState, size: int, merit: int) -> int:
    return state.bounds.capacity_slope * size - merit


@inlined
def _floor(state: ProofState, size: int) -> int:
    return state.bounds.floor_slope * size - state.bounds.last if size > 1 else state.bounds.last


@helper
def _rate(state: ProofState, members: Array, above: int, only_best: bool) -> int:
    """Fill in the merits that are above a number, and return the highest, or that number."""
    if state.bounds.last:
        for word in members:
            state.scratch.bonus[state.winning[word]] = 1
    top, _ = count_classes(state.replies, members, state.allowed, state.scratch, state.merits, above, only_best)
    if state.bounds.last:
        for word in members:
            state.scratch.bonus[state.winning[word]] = 0
    return top


@kernel
def top_merit(state: ProofState, members: Array) -> int:
    """The K of the capacity rule."""
    top = _rate(state, members, as_int(0), as_bool(True))
    # The quick count ends at the first move that tells all words apart, and a later one may also win at once.
    if state.bounds.last and top == len(members):
        return _rate(state, members, top, as_bool(False))
    return top


@inlined
def _list_options(state: ProofState, members: Array, above: int, options: Array) -> int:
    """The moves whose merit is above a number. Returns how many they are."""
    _rate(state, members, above, as_bool(False))
    count = 0
    for start in range(0, len(state.merits), LANES):
        rated = where_unequal(load(state.merits, start), spread(state.merits, 0))
        while rated:
            move = start + first_lane(rated)
            options[count] = as_int(state.merits[move]) << 32 | move
            count += 1
            rated &= rated - 1
    return count


@inlined
def _split(state: ProofState, members: Array, move: int, most: int, classes: Array) -> tuple[int, int]:
    """The move's total by the three rules, and how many of its classes may cost more. Those come largest first."""
    tally = state.tally
    for word in members:
        if state.winning[word] != move:
            tally[state.replies[word, move], 0] += 1
            tally[state.replies[word, move], 1] ^= state.word_keys[word]
    total = len(members)
    count = 0
    for word in members:
        reply = state.replies[word, move]
        size, key = tally[reply, 0], tally[reply, 1]
        tally[reply, 0] = tally[reply, 1] = 0
        if size <= 2:  # the floor is what one word or two cost
            total += _floor(state, size) if size else 0
            continue
        bound = max(_floor(state, size), _capacity(state, size, most))
        height = 0
        row = state.slots[_slot_of(state, key)] - 1
        if row != NONE:
            bound = max(bound, as_int(state.rows[row, BOUND]))
            height = state.rows[row, HEIGHT]
        total += bound
        place = count
        while place and classes[place - 1, _SIZE] < size:
            for column in range(_HEIGHT + 1):
                classes[place, column] = classes[place - 1, column]
            place -= 1
        classes[place, _START] = reply  # until the words are arranged
        classes[place, _SIZE] = size
        classes[place, _KEY] = key
        classes[place, _BOUND] = bound
        classes[place, _HEIGHT] = height
        count += 1
    return total, count


@inlined
def _arrange(state: ProofState, members: Array, move: int, classes: Array, count: int) -> None:
    """Reorder the words so that each of those classes begins at its _START."""
    ends = state.tally[:, 0]
    end = 0
    for index in range(count):
        reply = classes[index, _START]
        classes[index, _START] = end
        end += classes[index, _SIZE]
        ends[reply] = end
    for word in members:
        reply = state.replies[word, move]
        if ends[reply]:
            ends[reply] -= 1
            state.spare[ends[reply]] = word
        else:
            state.spare[end] = word
            end += 1
    for place in range(len(members)):
        members[place] = state.spare[place]
        ends[state.replies[members[place], move]] = 0


@kernel
def raise_bound(
    state: ProofState, level: int, row: int, members: Array, only: int, most: int, target: int
) -> tuple[int, int]:
    """Prove that the set costs at least the target, or else find its cost. Returns the bound and the HEIGHT.

    With a move as `only`, the set has no row and `most` is its K. The bound is NONE if there is no room for the rows.
    """
    size = len(members)
    classes = state.classes[level]
    options = state.options[level]
    known = 0
    least = IMPOSSIBLE  # of the totals so far
    count = 1
    if only == NONE:
        most = state.rows[row, TOP_MERIT] or top_merit(state, members)
        state.rows[row, TOP_MERIT] = most
        known = max(_capacity(state, size, most), as_int(state.rows[row, BOUND]))
        if known >= target:
            return known, 0
        least = target  # what the moves that are not listed cost at least
        count = _list_options(state, members, max(_capacity(state, size, target), 1), options)
    best = target
    best_height = 0
    while count and known < best:
        move = only
        if only == NONE:
            chosen = 0
            for option in range(count):
                if options[option] > options[chosen]:
                    chosen = option
            if _capacity(state, size, options[chosen] >> 32) >= best:
                break
            move = options[chosen] & 0xFFFFFFFF
            options[chosen] = options[count - 1]
        count -= 1
        total, open_classes = _split(state, members, move, most, classes)
        if total < best:
            _arrange(state, members, move, classes, open_classes)
        for turn in range(_ALL + 1):
            waiting = 0
            for index in range(open_classes):
                waiting += 0 if classes[index, _HEIGHT] else classes[index, _SIZE]
            for place in range(open_classes):
                index = place if turn == _SURVEY else open_classes - 1 - place
                if total >= best or classes[index, _HEIGHT]:
                    continue
                start, words, bound = classes[index, _START], classes[index, _SIZE], classes[index, _BOUND]
                slot = _slot_of(state, classes[index, _KEY])
                if turn == _SURVEY and state.slots[slot]:
                    continue
                if state.counter[ROWS] >= state.counter[ROOM] or level + 1 == len(state.classes):
                    return NONE, 0
                if not state.slots[slot]:
                    _add_row(state, slot, classes[index, _KEY], row, move, members[start])
                rise = best - total
                if turn == _SURVEY:
                    rise = 1
                elif turn == _SHARE:
                    rise = min(rise, 2 + 5 * rise * words // (4 * waiting))
                    waiting -= words
                child = as_int(state.slots[slot] - 1)
                part = members[start : start + words]
                cost, height = raise_bound(state, level + 1, child, part, as_int(NONE), most, bound + rise)
                if cost == NONE:
                    return NONE, 0
                state.rows[child, BOUND], state.rows[child, HEIGHT] = cost, height
                classes[index, _BOUND], classes[index, _HEIGHT] = cost, height
                total += cost - bound
        least = min(least, total)
        if total < best:
            best = total
            best_height = 1 + _height_below(state, members, move, classes, open_classes)
    return max(least, known), best_height


@inlined
def _add_row(state: ProofState, slot: int, key: int, parent: int, move: int, word: int) -> None:
    row = state.counter[ROWS]
    state.counter[ROWS] += 1
    state.slots[slot] = row + 1
    state.row_keys[row] = key
    state.rows[row, PARENT] = parent
    state.rows[row, MOVE] = move
    state.rows[row, WORD] = word


@inlined
def _height_below(state: ProofState, members: Array, move: int, classes: Array, count: int) -> int:
    """The most guesses that follow the move. A game without a cap does not read it."""
    height = 0
    for word in members:
        if state.winning[word] != move:
            state.tally[state.replies[word, move], 0] += 1
            height = max(height, min(state.tally[state.replies[word, move], 0], 2))
    for word in members:
        state.tally[state.replies[word, move], 0] = 0
    for index in range(count):
        height = max(height, classes[index, _HEIGHT])
    return height
