"""How far an estimate from random draws can stray. All words are played, so this too is exact."""

import math

import numpy as np
import polars as pl

from guesslab._base.arrays import Array
from guesslab._trees.costs import p80

_TAILS = (0.025, 0.975)


def sampling_error(costs: Array, drawn: Array) -> pl.DataFrame:
    """The central 95% of the mean and of p80 over all possible sets of draws, beside those of one set."""
    shares = np.bincount(costs) / len(costs)
    draws = len(drawn)
    # The total of the draws has the costs' distribution convolved with itself once for each draw.
    size = 1 << ((len(shares) - 1) * draws + 1).bit_length()
    totals = np.cumsum(np.fft.irfft(np.fft.rfft(shares, size) ** draws, size))
    needed = -(-4 * draws // 5)
    covers = np.array([_at_least(needed, draws, share) for share in np.cumsum(np.bincount(costs)) / len(costs)])
    mean_low, mean_high = (int(np.argmax(totals >= tail - 1e-9)) / draws for tail in _TAILS)
    p80_low, p80_high = (int(np.argmax(covers >= tail - 1e-9)) for tail in _TAILS)
    row = {
        "repetitions": draws,
        "exact_mean": int(costs.sum()) / len(costs),
        "sample_mean": int(drawn.sum()) / draws,
        "mean_low": mean_low,
        "mean_high": mean_high,
        "exact_p80": p80(costs),
        "sample_p80": p80(drawn),
        "p80_low": p80_low,
        "p80_high": p80_high,
    }
    return pl.DataFrame([row])


def _at_least(needed: int, draws: int, chance: float) -> float:
    """The binomial's upper tail."""
    if chance in (0.0, 1.0):
        return chance
    hits = np.arange(draws + 1)
    log_ways = np.concatenate(([0.0], np.cumsum(np.log((draws - hits[:-1]) / hits[1:]))))
    return float(np.exp(log_ways + hits * math.log(chance) + (draws - hits) * math.log1p(-chance))[needed:].sum())
