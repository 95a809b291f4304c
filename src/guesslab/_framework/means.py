"""Means with their standard errors and intervals, summed exactly so that their bytes repeat."""

import math
from collections.abc import Sequence
from functools import cache

_MOST_FREEDOM = 2000  # beyond it Student's t changes by less than 0.002


def mean_and_error(clusters: Sequence[Sequence[float]]) -> tuple[float | None, float | None]:
    """The mean of all values. Those of one cluster, such as a game's moves, are not independent."""
    count = len(clusters)
    size = sum(map(len, clusters))
    if not size:
        return None, None
    mean = math.fsum(value for cluster in clusters for value in cluster) / size
    if count == 1:
        return mean, None
    squares = math.fsum((math.fsum(cluster) - mean * len(cluster)) ** 2 for cluster in clusters)
    return mean, math.sqrt(squares * count / (count - 1)) / size


def is_clear(lead: float, *errors: float | None) -> bool:
    """Whether a lead is beyond two standard errors, given those of its independent parts. An unknown one bars it."""
    return None not in errors and lead > 2 * math.hypot(*filter(None, errors))


@cache
def margin_95(count: int) -> float:
    """The standard errors on either side of a 95% interval for a mean of so many values, by Student's t."""
    freedom = min(count - 1, _MOST_FREEDOM)
    low = 0.0
    high = math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _share_within(middle, freedom) < 0.95 else (low, middle)
    return round(math.sqrt(freedom) * math.tan(low), 9)


def _share_within(angle: float, freedom: int) -> float:
    """Of Student's t, within ±√freedom × tan(angle). Abramowitz and Stegun, 26.7.3 and 26.7.4."""
    odd = freedom % 2
    term = math.cos(angle) ** odd
    series = 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * series) * 2 / math.pi if odd else math.sin(angle) * series
