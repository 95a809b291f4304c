"""The policies on the way, each evaluated exactly. These figures compare across experiments."""

import polars as pl

from guesslab._base.wording import chance, counted
from guesslab._charts.figure import SOURCE, Drawing, figure
from guesslab._charts.look import percentages, plain_numbers
from guesslab._charts.sheet import Sheet
from guesslab._framework.means import is_clear
from guesslab._framework.tables import Row
from guesslab._studies.menace.figures.curves import MARKERS, MOST_LINES, Selection, comparisons, draw_curve, portraits
from guesslab._studies.menace.wording import full_name, setting, with_error

_LABELS = f"A label names the experiment and the variant, and ends with its curve's last value. {MARKERS}"


@figure(
    "menace_safety",
    "The chance of losing to a perfect player",
    f"Each trial's policy is evaluated exactly against a perfect player, whoever it trained against. {_LABELS}",
)
def safety(sheet: Sheet, selection: Selection) -> Drawing | None:
    if not (shown := shown_for_safety(selection.variants)):
        return None
    known = [row for row in selection.variants if row["loss_to_perfect"] is not None]
    numbers = _draw(sheet, selection, shown, "loss_to_perfect", "Games lost to a perfect player")
    safest = min(shown, key=lambda row: row["loss_to_perfect"])
    share = with_error(safest["loss_to_perfect"], safest["loss_to_perfect_se"], ".1%")
    name = full_name(safest, selection.variants)
    if len(known) == 1:
        return Drawing(numbers, _subject(shown, known), f"It ends up losing {share} of such games.")
    rivals = [row for row in known if row is not safest and not _clearly_safer(safest, row)]
    finding = f"Of the {len(known)} variants evaluated, the lowest final share is {share} ({name})."
    if rivals:
        finding += f" Its lead over {counted(len(rivals), 'other')} is not beyond two standard errors."
    return Drawing(numbers, _subject(shown, known), finding)


def shown_for_safety(variants: list[Row]) -> list[Row]:
    known = [row for row in variants if row["loss_to_perfect"] is not None]
    safest = sorted(known, key=lambda row: row["loss_to_perfect"])[:1]
    learners = [row for rows in comparisons(known, "learner").values() for row in rows]
    against_perfect = [row for row in known if row["opponent"] == "perfect"]
    distinct: dict[tuple[float, float], Row] = {}
    for row in [*safest, *portraits(known), *learners, *against_perfect]:
        distinct.setdefault((row["final_reward"], row["loss_to_perfect"]), row)  # twins would hide each other
    return sorted(list(distinct.values())[:MOST_LINES], key=known.index)


def _clearly_safer(one: Row, other: Row) -> bool:
    lead = other["loss_to_perfect"] - one["loss_to_perfect"]
    return is_clear(lead, one["loss_to_perfect_se"], other["loss_to_perfect_se"])


@figure(
    "menace_survival",
    "Survival of machines that resign at an empty box",
    f"Such a machine has died once an opening box is empty, since it then resigns before its first move. {_LABELS}",
)
def survival(sheet: Sheet, selection: Selection) -> Drawing | None:
    mortal = [row for row in selection.variants if row["empty_box"] == "resign" and row["learner"] == "menace"]
    if not mortal:
        return None
    shown = mortal[:MOST_LINES]
    return Drawing(_draw(sheet, selection, shown, "alive", "Machines still alive"), _subject(shown, mortal))


def _subject(shown: list[Row], among: list[Row]) -> str:
    if len(shown) == len(among):
        return "averaged over trials"
    return f"averaged over trials; {len(shown)} of {len(among)} variants, all in menace_checkpoints.csv"


def _draw(sheet: Sheet, selection: Selection, shown: list[Row], column: str, label: str) -> pl.DataFrame:
    (axes,) = sheet.panels()
    axes.set_xscale("log")
    curves = [(row, selection.rows("menace_checkpoints", [row]).filter(pl.col("games") > 0)) for row in shown]
    curves.sort(key=lambda curve: -curve[1][column][-1])  # the legend's order is that of the curves' ends
    for index, (row, points) in zip(selection.looks.of([[row] for row, _ in curves]), curves, strict=True):
        name = full_name(row, selection.variants, but="opponent")
        text = f"{name}, trained {setting(row, 'opponent')}: {chance(points[column][-1], 1)}"
        draw_curve(axes, points["games"], points[column], points[f"{column}_se"], index, text)
    axes.set(xlabel="Games of training (log scale)", ylabel=label, ylim=(-0.02, 1.03))
    plain_numbers(axes.xaxis)
    percentages(axes.yaxis)
    table = pl.concat(points for _, points in curves)
    return table.select("experiment", "variant", "games", column, f"{column}_se", SOURCE)
