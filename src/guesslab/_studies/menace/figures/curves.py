"""Which variants go into each figure, by their settings and never their names, and how a mean over trials is drawn."""

from itertools import count
from typing import Any, NamedTuple

import polars as pl
from matplotlib import rcParams
from matplotlib.axes import Axes

from guesslab._base.wording import sentences
from guesslab._charts.look import GREY, INK, curve, line_look, plain_numbers
from guesslab._framework.tables import Row
from guesslab._studies.menace.results import MenaceResults
from guesslab._studies.menace.variants import MEASURING, MOST_SUBMISSIONS, SETTINGS, by_experiment, varying

MOST_LINES = 10
LONG_RUN = 10**6  # games
_MOST_POINTS = 2000
LEVELS = {
    "ceiling": ("best possible against this opponent", INK, "-"),
    "minimax": ("minimax play", GREY, ":"),
    "baseline": ("no learning", GREY, "--"),
}
MARKERS = "Markers only tell the curves apart."
_MINIMAX = (
    "Minimax play never loses, but it expects a perfect opponent and so sets no traps; against this one a learner can "
    "score more."
)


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


def draw_curve(axes: Axes, x: pl.Series, mean: pl.Series, error: pl.Series | None, index: int, label: str) -> None:
    """Markers tell the curves apart, since dashes are lost in a noisy line."""
    known = mean.is_not_null()
    kept = outline(mean.filter(known))
    x, mean = x.filter(known)[kept], mean.filter(known)[kept]
    look: dict[str, Any] = line_look(index) | {"linestyle": "-", "markeredgecolor": "white"}
    look["markersize"] = 1.45 * rcParams["lines.markersize"]
    curve(axes, x, mean, label=label, markevery=(0.03 * (index % 5), 0.15) if len(x) > 30 else 1, **look)
    if error is not None and error.is_not_null().any():
        reach = 2 * error.fill_null(0).filter(known)[kept]
        axes.fill_between(x, mean - reach, mean + reach, color=look["color"], alpha=0.25, linewidth=0)
        axes.fill([], [], color=GREY, alpha=0.25, linewidth=0, label="shaded: two standard errors either side")
        if len(x) == 1:  # a band through one point has no width
            axes.errorbar(x, mean, reach, color=look["color"], capsize=4 + 3 * index)


def games_axis(axes: Axes, curves: pl.DataFrame, ems: float) -> None:
    """`ems` is the panel's width."""
    games = curves["last_game"].to_numpy()
    if games.max() >= max(LONG_RUN, 100 * games.min()):
        axes.set(xscale="log", xlabel="Games played (log scale)")
    else:
        axes.set(xlabel="Games played", xlim=(0, 1.03 * games.max()))
        axes.locator_params(axis="x", nbins=min(max(int(ems / 7), 2), 6), steps=[1, 2, 2.5, 5, 10], integer=True)
    plain_numbers(axes.xaxis)


def about_levels(values: list[Row]) -> str:
    """How to read the horizontal lines of `draw_levels`."""
    if not (drawn := [each for each in values if each.get("ceiling") is not None]):
        return ""
    beatable = any(each["minimax"] < each["ceiling"] for each in drawn)
    return sentences("Horizontal lines are exact.", _MINIMAX if beatable else "")


def draw_levels(axes: Axes, values: Row, *, with_values: bool = True) -> None:
    for key, (name, colour, line) in LEVELS.items():
        if values.get(key) is not None:
            text = f"{name}: {values[key]:.2f}".replace(": -", ": −") if with_values else name
            axes.axhline(values[key], color=colour, linestyle=line, label=text, zorder=1.5)
