"""What an exact search remembers: a bound or an exact cost for each position it has met.

A position's key is 128 bits, the sum or exclusive or of its secrets' random keys. Two given sets share a
key with probability 2**-128, so even 2**40 look-ups in a full table go wrong with a probability
below 2**-60. A full bucket forgets its cheapest entry, which costs time and never truth.
"""

import hashlib

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import inlined, kernel
from guesslab._base.lanes import padded_rows

IMPOSSIBLE = 1 << 60  # above any cost, and a few of them still add up within 64 bits
UNSETTLED = -1  # the move of an entry that holds only a lower bound
UNLIMITED = 2**62
# The cells of a search's meter. Setting LIMIT below zero from another thread stops the search.
WORK, LIMIT, BEST_MOVE = 0, 1, 2
_BUCKET = 4


def new_memo(entries: int) -> Array:
    """Rows of (key, key, cost, move), a power of two of them. A bucket is two whole cache lines."""
    return padded_rows(1, 4 << max(entries - 1, 255).bit_length(), np.dtype(np.int64)).reshape(-1, 4)


def doubled(memo: Array) -> Array:
    """One more bit of an entry's key now chooses its bucket, in the lower half or in the upper."""
    larger = new_memo(2 * len(memo))
    _spread_over(memo, larger)
    return larger


@kernel
def _spread_over(memo: Array, larger: Array) -> None:
    for row in range(len(memo)):
        place = np.uint64(row + (memo[row, 0] & len(memo)))
        for column in range(4):
            larger[place, column] = memo[row, column]


def new_meter(limit: int | None) -> Array:
    return np.array([0, UNLIMITED if limit is None else limit, UNSETTLED], np.int64)


def random_keys(count: int, seed: str) -> Array:
    """[count, 2] random integers. Seed them with the game's words, or a list could be built on which sets collide."""
    return np.frombuffer(hashlib.shake_128(seed.encode()).digest(16 * count), "<i8").reshape(-1, 2).copy()


@inlined
def exhausted(meter: Array) -> bool:
    spent: bool = meter[WORK] > meter[LIMIT]
    return spent


@inlined
def recall(memo: Array, low: int, high: int) -> tuple[int, int]:
    """The cost and best move, or a lower bound and UNSETTLED. An unknown position has bound 0."""
    bucket = low & (len(memo) - _BUCKET)
    for row in range(bucket, bucket + _BUCKET):
        if memo[row, 0] == low and memo[row, 1] == high:
            return memo[row, 2], memo[row, 3]
    return 0, UNSETTLED


@inlined
def remember(memo: Array, low: int, high: int, cost: int, move: int) -> None:
    bucket = low & (len(memo) - _BUCKET)
    chosen = bucket
    for row in range(bucket, bucket + _BUCKET):
        if memo[row, 0] == low and memo[row, 1] == high:
            chosen = row
            break
        if memo[row, 2] < memo[chosen, 2]:
            chosen = row
    memo[chosen, 0] = low
    memo[chosen, 1] = high
    memo[chosen, 2] = cost
    memo[chosen, 3] = move
