"""What goes into each MENACE figure. Variants are chosen by their settings, never by their names."""

from typing import Any

import polars as pl

from guesslab._base.wording import counted

Row = dict[str, Any]

SETTINGS = (
    *("learner", "opponent", "noise", "seats", "beads", "symmetry", "empty_box"),
    *("reinforcement_win", "reinforcement_draw", "reinforcement_loss"),
    *("step_size", "exploration", "initial_value", "games", "window", "trials", "checkpoints"),
)
COMPARED = ("beads", "symmetry", "learner")
MOST_LINES = 8
_MOST_POINTS = 2000
_MEASURING = ("window", "trials", "checkpoints")


def rows_of(table: pl.DataFrame, variants: list[Row]) -> pl.DataFrame:
    return pl.concat(table.filter(experiment=row["experiment"], variant=row["variant"]) for row in variants)


def varying(variants: list[Row]) -> list[str]:
    return [key for key in SETTINGS if len({row[key] for row in variants}) > 1]


def by_experiment(variants: list[Row]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in variants:
        groups.setdefault(row["experiment"], []).append(row)
    return groups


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
    """The learners to show in detail: each experiment of one variant or, failing that, each sweep's best."""
    groups = by_experiment([row for row in variants if row["learner"] != "random"]).values()
    single = [rows[0] for rows in groups if len(rows) == 1]
    return single or [max(rows, key=lambda row: row["final_reward"]) for rows in groups]


def full_name(row: Row) -> str:
    return str(row["experiment"] if row["variant"] == "default" else f"{row['experiment']}: {row['variant']}")


def describe(variants: list[Row]) -> str:
    """The experiments' names and the main settings that the variants share."""
    row = variants[0]
    phrases = {
        "learner": row["learner"],
        "opponent": f"against {row['opponent']}",
        "seats": f"seats {row['seats']}",
        "trials": counted(row["trials"], "trial"),
    }
    shared = [phrase for key, phrase in phrases.items() if key not in varying(variants)]
    names = full_name(row) if len(variants) == 1 else ", ".join(by_experiment(variants))
    return f"{names}; {', '.join(shared)}".replace(", against", " against").rstrip("; ")
