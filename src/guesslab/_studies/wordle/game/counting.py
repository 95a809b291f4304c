"""How many classes each guess splits a set of candidates into. The solvers spend their time here."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, helper, inlined
from guesslab._base.lanes import (
    LANES,
    add,
    either,
    equal,
    first_lane,
    keep,
    lane_count,
    load,
    spread,
    store,
    where_greater,
)
from guesslab._studies.wordle.game.game import Board
from guesslab._studies.wordle.game.matrix import padded_rows

# Comparing a block's rows in pairs beats going guess by guess below this many candidates a legal guess.
_PAIRWISE_LIMIT = 6


class Scratch(NamedTuple):
    tile: Array  # one block's replies, a row for each candidate
    stamps: Array  # for each reply, the tick at which it was last seen
    clock: Array


def new_scratch(board: Board) -> Scratch:
    dtype = board.replies.dtype
    tile = padded_rows(_PAIRWISE_LIMIT * LANES, LANES, dtype)
    return Scratch(tile, np.zeros(256**dtype.itemsize, np.int64), np.zeros(1, np.int64))


@inlined
def classes_of(replies: Array, members: Array, guess: int, scratch: Scratch) -> int:
    scratch.clock[0] += 1
    tick, stamps = scratch.clock[0], scratch.stamps
    classes = 0
    for member in members:
        reply = replies[np.uint32(member), np.uint32(guess)]
        classes += stamps[reply] != tick
        stamps[reply] = tick
    return classes


@helper
def count_classes(
    replies: Array, members: Array, legal: Array, scratch: Scratch, counts: Array, floor: int, only_best: bool
) -> tuple[int, int]:
    """Find the first legal guess with the most classes, if that is more than `floor`, and its count.

    counts[guess] becomes exact wherever it is above the floor, and at most the floor elsewhere. With
    `only_best` the floor rises to the best so far. A candidate opens a new class unless its reply
    equals an earlier one, so a count that starts at their number and drops at each repeat never
    rises: a block is abandoned once all its lanes are down to the floor.
    """
    size, width, tile = len(members), replies.shape[1], scratch.tile
    zero = spread(replies, 0)
    best, best_guess = floor, -1
    for block in range(len(legal)):
        mask, start = legal[block], block * LANES
        store(counts, start, zero)
        if size < _PAIRWISE_LIMIT * lane_count(mask):
            # Counts wrap around in narrow lanes, so they bound nothing until the set's size fits.
            may_abandon = size < len(scratch.stamps)
            classes, bar = keep(spread(replies, size), mask), spread(replies, floor)
            store(tile, 0, load(replies, as_int(members[0]) * width + start))
            # Two rows a pass share the loads of the earlier ones. With an odd size the first stands alone.
            for i in range(size & 1, size, 2):
                first = load(replies, as_int(members[np.uint64(i)]) * width + start)
                second = load(replies, as_int(members[np.uint64(i + 1)]) * width + start)
                store(tile, i * LANES, first)
                store(tile, (i + 1) * LANES, second)
                first_repeats, second_repeats = zero, equal(first, second)
                for j in range(i):
                    earlier = load(tile, j * LANES)
                    first_repeats = either(first_repeats, equal(first, earlier))
                    second_repeats = either(second_repeats, equal(second, earlier))
                classes = add(classes, keep(add(first_repeats, second_repeats), mask))
                if may_abandon and not where_greater(classes, bar):
                    break
            store(counts, start, classes)
        else:
            while mask:
                guess = start + first_lane(mask)
                counts[guess] = classes_of(replies, members, guess, scratch)
                mask &= mask - 1
        better = where_greater(load(counts, start), spread(replies, best))
        while better:
            guess = start + first_lane(better)
            if counts[guess] > best:
                best, best_guess = as_int(counts[guess]), guess
            better &= better - 1
        if only_best:
            floor = best
            if best == size:
                break
    return best, best_guess


@helper
def best_candidate(board: Board, members: Array, scratch: Scratch) -> tuple[int, int]:
    """The most classes that a candidate makes, and the first candidate that does."""
    best, best_guess = 0, -1
    for member in members:
        guess = as_int(board.guess_of[member])
        classes = classes_of(board.replies, members, guess, scratch)
        if classes > best:
            best, best_guess = classes, guess
            if best == len(members):
                break
    return best, best_guess
