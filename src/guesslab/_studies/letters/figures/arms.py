"""The arms that a figure shows, and how each looks."""

from collections.abc import Callable
from typing import Any

import polars as pl
from matplotlib.axes import Axes

from guesslab._charts.contest import OWN_CURVES
from guesslab._charts.look import INK, curve, line_look, percentages, whole_numbers
from guesslab._charts.sheet import Sheet
from guesslab._framework.contest import with_best_own
from guesslab._studies.letters.game.strategies import HEURISTICS, Aim
from guesslab._studies.letters.results import LettersArm, LettersContest

HARDEST = 15  # words in a figure


def shown_arms(contest: LettersContest, aim: Aim, most_own: int = OWN_CURVES) -> tuple[list[LettersArm], str]:
    """Those for a figure of that quantity, and its subject. The searches for other aims are left out."""
    arms = [arm for arm in contest.arms if arm.aim in (None, aim)]
    arms, note = with_best_own(arms, lambda arm: arm.cost(aim), most_own)
    return arms, contest.subject + note


def look_of(contest: LettersContest, arm: LettersArm) -> dict[str, Any]:
    """A strategy looks the same in every figure."""
    if arm.aim:
        return {"color": INK, "marker": ".", "linestyle": "-", "label": arm.label}
    order = list(dict.fromkeys([*HEURISTICS, *(other.strategy for other in contest.simple)]))
    look = line_look(order.index(arm.strategy)) | {"linestyle": "-", "label": arm.label}
    if (arm.strategy, None) in contest.curves and not arm.threshold:
        look |= {"linestyle": "--", "markerfacecolor": "white"}
    return look


def draw_share_solved(axes: Axes, rows: pl.DataFrame, cost: str, look: dict[str, Any]) -> None:
    """As steps, since a cost is a whole number."""
    curve(axes, rows[cost], rows["share_solved"], **{"drawstyle": "steps-post", **look})
    axes.set(ylim=(0, 1.03), ylabel="Words solved")
    percentages(axes.yaxis)
    whole_numbers(axes.xaxis)


def draw_families(
    sheet: Sheet,
    contest: LettersContest,
    arms: list[LettersArm],
    table: str,
    cost: str,
    remark: Callable[[LettersArm], str],
) -> list[Axes]:
    """The share solved, with a panel for the strategies that go by frequency and one for the others.

    The best tree stands in both.
    """
    families = {
        "Letters in a fixed order": [arm for arm in arms if (arm.strategy, None) in contest.curves],
        "Letters chosen for the candidates": [
            arm for arm in arms if (arm.strategy, None) not in contest.curves and not arm.aim
        ],
    }
    families = {title: family for title, family in families.items() if family} or {"": []}
    panels = sheet.panels(len(families), shape=0.42, sharex=True, sharey=True)
    for axes, (title, family) in zip(panels, families.items(), strict=True):
        for arm in [*family, *(arm for arm in arms if arm.aim)]:
            look = look_of(contest, arm) | {"label": f"{arm.label}: {remark(arm)}"}
            look |= {"drawstyle": "default", "markersize": 24 * sheet.em}  # several flights of steps would tangle
            draw_share_solved(axes, contest.results.rows(table, [arm]), cost, look)
        axes.set(title=title if len(panels) > 1 else "", xlabel=cost.capitalize())
        if not sheet.narrow and axes is not panels[0]:
            axes.set_ylabel("")
    return panels
