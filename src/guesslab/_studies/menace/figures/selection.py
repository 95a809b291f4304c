"""What goes into each MENACE figure. Variants are chosen by their settings, never by their names."""

from itertools import count
from typing import Any, NamedTuple

import polars as pl

from guesslab._studies.menace.results import MenaceResults
from guesslab._studies.menace.variants import MEASURING, MOST_SUBMISSIONS, SETTINGS, by_experiment, varying
from guesslab._study.tables import Row

MOST_LINES = 10
LONG_RUN = 10**6  # games
_MOST_POINTS = 2000


class Looks:
    """The number of each variant's colour and marker, which it keeps from figure to figure."""

    def __init__(self) -> None:
        self._given: dict[tuple[Any, ...], int] = {}

    def of(self, curves: list[list[Row]]) -> list[int]:
        """For the curves of one legend. Each stands for one variant, or for one in each panel."""
        keys = [[tuple(row[key] for key in SETTINGS if key not in MEASURING) for row in rows] for rows in curves]
        chosen: dict[int, int] = {}
        for place, own in enumerate(keys):
            earlier = [self._given[key] for key in own if key in self._given]
            if earlier and earlier[0] not in chosen.values():
                chosen[place] = earlier[0]
        for place, own in enumerate(keys):
            chosen.setdefault(place, next(number for number in count() if number not in chosen.values()))
            self._given = dict.fromkeys(own, chosen[place]) | self._given
        return [chosen[place] for place in range(len(keys))]


class Selection(NamedTuple):
    results: MenaceResults
    variants: list[Row]  # the summary's rows that one figure is about
    looks: Looks

    def rows(self, table: str, variants: list[Row] | None = None) -> pl.DataFrame:
        return self.results.rows(table, map(self.results.ARM.of, variants or self.variants))


def with_best_submissions(variants: list[Row]) -> list[Row]:
    """The leaderboard shows them all. Where some are left out, the others say how many they were `chosen_from`."""
    kept = []
    for rows in by_experiment(variants).values():
        ranked = sorted(
            (row for row in rows if row.get("origin") == "submission"), key=lambda row: -row["final_reward"]
        )
        names = list(dict.fromkeys(row["learner"] for row in ranked))
        note = {"chosen_from": len(names)} if len(names) > MOST_SUBMISSIONS else {}
        kept += [row | note for row in rows if row["learner"] not in names[MOST_SUBMISSIONS:]]
    return kept


def comparisons(variants: list[Row], key: str) -> dict[str, list[Row]]:
    """Sets of variants that differ in one key only, within an experiment or across several.

    Each is named after the experiment that gives the most of it. A grid over further keys has its
    heat map instead.
    """
    groups: dict[tuple[Any, ...], list[Row]] = {}
    for rows in by_experiment(variants).values():
        for row in rows if set(varying(rows)) <= {key} else []:
            groups.setdefault(tuple(row[other] for other in SETTINGS if other not in (key, *MEASURING)), []).append(row)
    found = {}
    for group in groups.values():
        sources = sorted(by_experiment(group).values(), key=lambda rows: -len(rows))
        distinct: dict[Any, Row] = {}
        for row in (row for rows in sources for row in rows):
            distinct.setdefault(row[key], row)
        if len(distinct) > 1:
            found[sources[0][0]["experiment"]] = list(distinct.values())
    return found


def spread_out(variants: list[Row]) -> list[Row]:
    """As many as one figure can hold: the best, the worst, and evenly by rank between them."""
    if len(variants) <= MOST_LINES:
        return variants
    ranked = sorted(variants, key=lambda row: -row["final_reward"])
    return [ranked[index * (len(ranked) - 1) // (MOST_LINES - 1)] for index in range(MOST_LINES)]


def outline(curve: pl.Series) -> pl.Series:
    """The points that make a long curve look as all would: the lowest and highest of each stretch.

    Every nth point would not do, since alternating seats make short windows zigzag.
    """
    points = pl.DataFrame({"y": curve}).with_row_index()
    if len(curve) <= _MOST_POINTS:
        return points["index"]
    stretch = pl.col("index").cast(pl.Int64) * (_MOST_POINTS // 2) // len(curve)
    ends = points.group_by(stretch.alias("stretch")).agg(
        low=pl.col("index").get(pl.col("y").arg_min()), high=pl.col("index").get(pl.col("y").arg_max())
    )
    return pl.concat([ends["low"], ends["high"]]).unique().sort()


def portraits(variants: list[Row]) -> list[Row]:
    """The learners to show in detail: each experiment of one variant or, failing that, each sweep's best.

    A long run that repeats an earlier experiment has only its learning curve.
    """
    groups = by_experiment([row for row in variants if row["learner"] != "random"]).values()
    single: list[Row] = []
    for row in (rows[0] for rows in groups if len(rows) == 1):
        repeats = any(set(varying([row, earlier])) <= {"games", *MEASURING} for earlier in single)
        if row["games"] < LONG_RUN or not repeats:
            single.append(row)
    return single or [max(rows, key=lambda row: row["final_reward"]) for rows in groups]
