"""How many classes each guess splits a set of candidates into. Wordle's solvers and the prover spend their time here.

More generally each class counts as the weight of its first member, and a guess may have a bonus.
"""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, by_reference, helper, inlined
from guesslab._base.lanes import (
    LANES,
    add_saturating,
    count_marks,
    either,
    equal,
    first_lane,
    keep,
    lane_count,
    largest,
    load,
    marked,
    padded_rows,
    prefetch,
    smaller,
    spread,
    store,
    subtract,
    where_equal,
    where_greater,
    where_unequal,
)

_PIVOTS = 4  # as many rows as the vector registers hold
_STRUCK = -1  # all bits set, which no reply has
_BAND = 31  # replies that one lane of marks has a bit for; the last bit takes all others
TICK, EFFORT = range(2)


@by_reference
class Scratch(NamedTuple):
    """`tile_weights`, `bonus` and the ceilings are as wide as the counts."""

    tile: Array  # one block's replies, a row for each candidate
    stamps: Array  # for each reply, the tick at which it was last seen
    clock: Array  # that tick, and the work done
    weights: Array  # of the answers
    tile_weights: Array
    bonus: Array  # of each guess
    ceilings: Array  # no guess counts more than this in any set
    block_ceilings: Array  # nor more than this in the set at hand
    most: int  # the highest ceiling
    marks: Array  # gives the width of their lanes
    blocks: Array  # those that are worth a look
    further: Array  # the members whose replies may lie beyond the band that was marked last
    marking_from: int  # the size from which marking replies beats comparing them


def new_scratch(
    replies: Array, weights: Array | None = None, ceilings: Array | None = None, marking_from: int = 2**32
) -> Scratch:
    """By default for plain numbers of classes, in counts as wide as the replies."""
    answers, width = replies.shape
    dtype = replies.dtype
    if ceilings is None:
        ceilings = np.full(width, np.iinfo(dtype).max - 1, dtype)
    return Scratch(
        padded_rows(answers + _PIVOTS, LANES, dtype),
        np.zeros(256**dtype.itemsize, np.int64),
        np.zeros(2, np.int64),
        np.ones(answers, np.int64) if weights is None else weights,
        np.zeros(answers + _PIVOTS, ceilings.dtype),
        np.zeros_like(ceilings),
        ceilings,
        np.full(width // LANES, ceilings.max()),
        int(ceilings.max()),
        np.zeros(0, np.uint32),
        np.zeros(width // LANES + 1, np.uint32),
        np.zeros(answers + 1, np.int32),
        marking_from,
    )


@inlined
def classes_of(replies: Array, members: Array, guess: int, scratch: Scratch) -> int:
    """One guess's count, without its bonus."""
    scratch.clock[TICK] += 1
    scratch.clock[EFFORT] += 1 + len(members) // 4
    tick, stamps = scratch.clock[TICK], scratch.stamps
    classes = 0
    for member in members:
        reply = replies[np.uint32(member), np.uint32(guess)]
        # All bits are set if the stamp is older. A comparison would become a branch, which is hard to predict.
        is_new = as_int(np.uint64(stamps[reply]) - np.uint64(tick)) >> 63
        classes += scratch.weights[np.uint32(member)] & is_new
        stamps[reply] = tick
    return classes


@inlined
def _strike_repeats(scratch: Scratch, pivot: int, rows: int, so_far: Array) -> tuple[Array, Array]:
    """Strike out each reply that equals one of the next pivots above it, in all lanes at once.

    Returns the count up to the last of those pivots, which is final, and the count of all that still
    stands, which is an upper bound. A struck pivot equals only what is struck already.
    """
    tile = scratch.tile
    weights = scratch.tile_weights
    struck = spread(scratch.tile, _STRUCK)
    a, b = load(tile, pivot * LANES), load(tile, (pivot + 1) * LANES)
    c, d = load(tile, (pivot + 2) * LANES), load(tile, (pivot + 3) * LANES)
    b = either(b, equal(b, a))
    c = either(c, either(equal(c, a), equal(c, b)))
    d = either(either(d, equal(d, a)), either(equal(d, b), equal(d, c)))
    for offset, replies in enumerate((a, b, c, d)):
        weight = spread(weights, weights[np.uint64(pivot + offset)])
        so_far = add_saturating(so_far, keep(weight, where_unequal(replies, struck)))
    standing = so_far
    for row in range(pivot + _PIVOTS, rows):
        replies = load(tile, row * LANES)
        repeats = either(either(equal(replies, a), equal(replies, b)), either(equal(replies, c), equal(replies, d)))
        replies = either(replies, repeats)
        store(tile, row * LANES, replies)
        weight = spread(weights, weights[np.uint64(row)])
        standing = add_saturating(standing, keep(weight, where_unequal(replies, struck)))
    return so_far, standing


@inlined
def _mark_band(
    replies: Array, members: Array, start: int, ahead: int, low: int, alive: int, scratch: Scratch
) -> tuple[Array, Array, int]:
    """How many of a band of replies occur in each lane, and how many members have a reply beyond the band.

    Each of those makes at most one more class. They are few where the commonest replies have the lowest numbers.
    The next band needs only the members that are beyond in some live lane. They go to `further`, and are counted last.
    """
    counts = scratch.bonus
    width = replies.shape[1]
    marks, beyond = spread(scratch.marks, 1 << _BAND), spread(counts, 0)
    first, last, band = spread(replies, low), spread(replies, low + _BAND - 1), spread(replies, _BAND)
    further = np.uint64(0)
    for member in members:
        offset = as_int(member) * width + start
        row = load(replies, offset)
        prefetch(replies, offset + ahead)
        marks = marked(marks, smaller(subtract(row, first), band))
        outside = where_greater(row, last)
        beyond = add_saturating(beyond, keep(spread(counts, 1), outside))
        scratch.further[further] = member
        further += np.uint64(outside & alive != 0)
    return subtract(count_marks(counts, marks), spread(counts, 1)), beyond, as_int(further)


@inlined
def _lay_out(members: Array, scratch: Scratch, floor: int) -> tuple[int, int]:
    """How many members get a row of the tile, and the weight of the others, which are too light to rule much out."""
    weights = scratch.weights
    rows = len(members)
    light = 0
    spare = -floor
    for row in range(rows):
        scratch.tile_weights[row] = weights[members[row]]
        spare += weights[members[row]]
    while rows > 2 * _PIVOTS and 16 * weights[members[rows - 1]] < weights[members[0]]:
        if 8 * (light + weights[members[rows - 1]]) > spare:
            break
        rows -= 1
        light += weights[members[rows]]
    for row in range(rows, rows + _PIVOTS):
        store(scratch.tile, row * LANES, spread(scratch.tile, _STRUCK))
    return rows, light


@helper
def count_classes(
    replies: Array, members: Array, legal: Array, scratch: Scratch, counts: Array, floor: int, only_best: bool
) -> tuple[int, int]:
    """Find the first legal guess with the highest count, if that is above `floor`, and its count.

    counts[guess] becomes exact wherever it is above the floor, and 0 elsewhere. With `only_best` the floor
    rises to the best so far, `counts` is left unfinished, and a count of all the members' weight ends the search.
    A guess is dropped as soon as an upper bound on its count is down to the floor, and a block's last few
    guesses are counted one by one.
    """
    size = len(members)
    width = replies.shape[1]
    rows, light = _lay_out(members, scratch, floor)
    perfect = light
    for row in range(rows):
        perfect += as_int(scratch.tile_weights[row])
    best = floor
    best_guess = -1
    effort = len(legal) // 2
    blocks, listed = scratch.blocks, as_int(0)
    for block in range(len(legal)):
        blocks[np.uint64(listed)] = block
        listed += (scratch.block_ceilings[block] > floor) & (legal[block] != 0)
    for block in range(0 if only_best else len(legal)):
        store(counts, block * LANES, spread(counts, 0))
    upcoming = 0
    while upcoming < listed:
        block = blocks[np.uint64(upcoming)]
        upcoming += 1
        while upcoming < listed and scratch.block_ceilings[blocks[np.uint64(upcoming)]] <= floor:
            upcoming += 1
        start = as_int(block) * LANES
        ahead = as_int(blocks[np.uint64(upcoming)]) * LANES - start
        bar = spread(counts, min(floor, scratch.most))
        alive = legal[block] & where_greater(load(scratch.ceilings, start), bar)
        standing = spread(counts, 0)
        pivot = as_int(0)
        if alive and size >= scratch.marking_from:
            found, beyond, further = _mark_band(replies, members, start, ahead, as_int(0), alive, scratch)
            effort += rows + 2
            so_far = add_saturating(load(scratch.bonus, start), found)
            low = _BAND
            pivot = rows
            while True:
                standing = add_saturating(so_far, beyond)
                alive &= where_greater(standing, bar)
                if not alive & where_unequal(beyond, spread(counts, 0)):
                    break
                effort += further + 2
                rest = scratch.further[:further]
                found, beyond, further = _mark_band(replies, rest, start, ahead, low, alive, scratch)
                so_far = add_saturating(so_far, found)
                low = low + _BAND
        elif lane_count(alive) > 2:
            for row in range(rows):
                offset = as_int(members[np.uint64(row)]) * width + start
                store(scratch.tile, row * LANES, load(replies, offset))
                prefetch(replies, offset + ahead)
            effort += rows
            so_far = add_saturating(load(scratch.bonus, start), spread(counts, light))
            while pivot < rows and lane_count(alive) * size > rows - pivot + min(pivot, rows - pivot) * rows // 2:
                so_far, standing = _strike_repeats(scratch, pivot, rows, so_far)
                alive &= where_greater(standing, bar)
                effort += rows - pivot
                pivot += _PIVOTS
        store(counts, start, keep(standing, alive))
        if not alive:
            continue
        while alive and (pivot < rows or light):
            guess = start + first_lane(alive)
            count = classes_of(replies, members, guess, scratch) + as_int(scratch.bonus[guess])
            counts[guess] = count if count > floor else 0
            alive &= alive - 1
        top = largest(load(counts, start))
        if top > best:
            best = top
            best_guess = start + first_lane(where_equal(load(counts, start), spread(counts, top)))
            if only_best:
                floor = best
                if best >= perfect:
                    break
    scratch.clock[EFFORT] += effort
    return best, best_guess
