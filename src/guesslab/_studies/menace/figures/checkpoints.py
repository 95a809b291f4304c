"""The policies on the way, each evaluated exactly. These figures compare across experiments."""

import polars as pl

from guesslab._charts.figure import SOURCE, Drawing, figure
from guesslab._charts.look import percentages, plain_numbers
from guesslab._charts.sheet import Sheet
from guesslab._studies.menace.figures.curves import draw_curve
from guesslab._studies.menace.figures.selection import MOST_LINES, Results, Row, comparisons, portraits
from guesslab._studies.menace.figures.wording import full_name, setting

_BAND = "The band is two standard errors either side, and a label ends with its curve's last value."


@figure(
    "menace_safety",
    "The chance of losing to a perfect player",
    f"Each trial's policy is evaluated exactly against a perfect player, whoever it trained against. {_BAND}",
)
def safety(sheet: Sheet, results: Results) -> Drawing | None:
    known = [row for row in results.variants if row["loss_to_perfect"] is not None]
    if not known:
        return None
    safest = min(known, key=lambda row: row["loss_to_perfect"])
    learners = [row for rows in comparisons(known, "learner").values() for row in rows]
    against_perfect = [row for row in known if row["opponent"] == "perfect"]
    distinct: dict[tuple[float, float], Row] = {}
    for row in [safest, *portraits(known), *learners, *against_perfect]:
        distinct.setdefault((row["final_reward"], row["loss_to_perfect"]), row)  # twins would hide each other
    shown = list(distinct.values())[:MOST_LINES]
    numbers = _draw(sheet, results, shown, "loss_to_perfect", "Games lost to a perfect player")
    name = full_name(safest, results.variants)
    finding = f"The safest of all variants ({name}) ends up losing {safest['loss_to_perfect']:.1%} of such games."
    return Drawing(numbers, _subject(shown, known), finding)


@figure(
    "menace_survival",
    "Survival of machines that resign at an empty box",
    f"Such a machine has died once an opening box is empty, since it then resigns before its first move. {_BAND}",
)
def survival(sheet: Sheet, results: Results) -> Drawing | None:
    mortal = [row for row in results.variants if row["empty_box"] == "resign" and row["learner"] == "menace"]
    if not mortal:
        return None
    shown = mortal[:MOST_LINES]
    return Drawing(_draw(sheet, results, shown, "alive", "Machines still alive"), _subject(shown, mortal))


def _subject(shown: list[Row], among: list[Row]) -> str:
    some = f"; {len(shown)} of {len(among)} variants, all in menace_checkpoints.csv" * (len(shown) < len(among))
    return f"averaged over trials{some}"


def _draw(sheet: Sheet, results: Results, shown: list[Row], column: str, label: str) -> pl.DataFrame:
    (axes,) = sheet.panels()
    axes.set_xscale("log")
    curves = [(row, results.rows("menace_checkpoints", [row]).filter(pl.col("games") > 0)) for row in shown]
    curves.sort(key=lambda curve: -curve[1][column][-1])  # the legend's order is that of the curves' ends
    for index, (row, points) in enumerate(curves):
        opponent = "" if "against" in (name := full_name(row, results.variants)) else f", {setting(row, 'opponent')}"
        text = f"{name}{opponent}: {points[column][-1]:.1%}"
        draw_curve(axes, points["games"], points[column], points[f"{column}_se"], index, text)
    axes.set(xlabel="Games of training (log scale)", ylabel=label, ylim=(-0.02, 1.03))
    plain_numbers(axes.xaxis)
    percentages(axes.yaxis)
    table = pl.concat(points for _, points in curves)
    return table.select("experiment", "variant", "games", column, f"{column}_se", SOURCE)
