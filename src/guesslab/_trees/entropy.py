"""Entropy in integers, so that mathematically equal splits tie."""

import math
from functools import lru_cache

import numpy as np

from guesslab._base.arrays import Array


@lru_cache(maxsize=8)
def entropy_weights(largest: int) -> Array:
    """weights[c] is c log c in fixed point. The split with the lowest sum has the highest entropy.

    Two sums are equal exactly when the products of c**c have the same prime factors. Only the
    primes' logarithms are rounded, so such sums are the same integer.
    """
    scale = 2 ** min(44, 61 - (largest * largest.bit_length()).bit_length())
    logs = np.zeros(largest + 1, np.int64)
    for prime in range(2, largest + 1):
        if logs[prime] == 0:
            rounded = round(math.log2(prime) * scale)
            power = prime
            while power <= largest:
                logs[power::power] += rounded
                power *= prime
    return logs * np.arange(largest + 1)


def bits(weight_sum: Array, size: int, weights: Array) -> Array:
    """The entropy of splits of `size` secrets, from their sums of weights."""
    if size < 2:
        return np.zeros(np.shape(weight_sum))
    entropy: Array = (weights[size] - weight_sum) / (size * (weights[2] // 2))
    return entropy
