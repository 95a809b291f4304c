"""What both word games' chapters say of the small-candidate-set heuristic."""

import polars as pl

from guesslab._base.wording import counted
from guesslab._study.chapter import Row, first


def featured(arms: pl.DataFrame, wanted: int) -> Row | None:
    """The first row whose threshold is nearest to the one that the figures show."""
    heuristic = arms.filter(pl.col("threshold") > 0)
    return first(heuristic.sort((pl.col("threshold") - wanted).abs(), "threshold", maintain_order=True))


def with_heuristic(label: str, threshold: int) -> str:
    return f"{label} + heuristic below {threshold}" if threshold else label


def paired(pair: Row, thing: str) -> str:
    return f"helps {counted(pair['better'], thing)}, hurts {pair['worse']:,} and leaves {pair['equal']:,} as they were"


def best_threshold(arms: pl.DataFrame, unit: str) -> str:
    """A sentence on one strategy's rows, which differ in threshold alone. Of equals, the lowest is named."""
    if len(arms) < 2:
        return ""
    best, tried = arms.sort("total", "threshold").row(0, named=True), arms["threshold"].sort().to_list()
    if not best["threshold"]:
        return f"No threshold tried beats playing without the heuristic, at {best['mean']:.3f} {unit}."
    edge = " That is only the largest tried, so a larger one may do better." * (best["threshold"] == tried[-1])
    return f"The best threshold is {best['threshold']}, at {best['mean']:.3f} {unit}.{edge}"
