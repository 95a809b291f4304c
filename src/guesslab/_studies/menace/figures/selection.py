"""What goes into each MENACE figure. Variants are chosen by their settings, never by their names."""

from typing import Any, NamedTuple

import polars as pl

from guesslab._study.tables import Tables

Row = dict[str, Any]

SETTINGS = (
    *("learner", "opponent", "noise", "seats", "beads", "symmetry", "empty_box"),
    *("reinforcement_win", "reinforcement_draw", "reinforcement_loss"),
    *("step_size", "exploration", "initial_value", "games", "window", "trials", "checkpoints"),
)
MOST_LINES, MOST_SUBMISSIONS = 10, 3
LONG_RUN = 10**6  # games
_MOST_POINTS = 2000
_MEASURING = ("window", "trials", "checkpoints")


class Results(NamedTuple):
    tables: Tables
    variants: list[Row]  # the summary's rows that one figure is about

    def rows(self, table: str, variants: list[Row] | None = None) -> pl.DataFrame:
        chosen = variants or self.variants
        return pl.concat(
            self.tables[table].filter(experiment=row["experiment"], variant=row["variant"]) for row in chosen
        )


def varying(variants: list[Row]) -> list[str]:
    return [key for key in SETTINGS if len({row[key] for row in variants}) > 1]


def by_experiment(variants: list[Row]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in variants:
        groups.setdefault(row["experiment"], []).append(row)
    return groups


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
            groups.setdefault(tuple(row[other] for other in SETTINGS if other not in (key, *_MEASURING)), []).append(
                row
            )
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
        repeats = any(set(varying([row, earlier])) <= {"games", *_MEASURING} for earlier in single)
        if row["games"] < LONG_RUN or not repeats:
            single.append(row)
    return single or [max(rows, key=lambda row: row["final_reward"]) for rows in groups]
