"""Means with their standard errors, summed exactly so that their bytes repeat."""

import math
from collections.abc import Sequence

Z95 = 1.959964  # standard errors on either side of a 95% interval


def mean_and_error(clusters: Sequence[Sequence[float]]) -> tuple[float | None, float | None]:
    """The mean of all values. Those of one cluster, such as a game's moves, are not independent."""
    count, size = len(clusters), sum(map(len, clusters))
    if not size:
        return None, None
    mean = math.fsum(value for cluster in clusters for value in cluster) / size
    if count == 1:
        return mean, None
    squares = math.fsum((math.fsum(cluster) - mean * len(cluster)) ** 2 for cluster in clusters)
    return mean, math.sqrt(squares * count / (count - 1)) / size
