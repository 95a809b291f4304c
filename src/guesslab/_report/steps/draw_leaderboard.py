"""Each contest as a figure: a row for each entry, so that it takes no colours to tell a hundred apart."""

from typing import Any

import polars as pl

from guesslab._base.wording import counted
from guesslab._charts.figure import Drawing, figure
from guesslab._charts.look import BLUE, GREY, INK, PALE, RED, SMALL, plain_numbers, whole_numbers
from guesslab._charts.saving import save_figures
from guesslab._charts.sheet import Sheet
from guesslab._framework.tables import read_table
from guesslab._store.job import Job
from guesslab._usercode.spec import label_of

_LONGEST_NAME, _MOST_ROWS = 32, 200
_PAPER = {"facecolor": "white", "linewidth": 0, "pad": 0.5}  # behind text, where a line may cross
_LOOKS: dict[str, dict[str, Any]] = {
    "entry": {"marker": "o", "color": BLUE, "label": "entry"},
    "built-in": {"marker": "s", "color": GREY, "markerfacecolor": "white", "label": "built-in, not ranked"},
    "bound": {"marker": "D", "color": INK, "label": "best play known, not ranked"},
}


@figure(
    "leaderboard",
    "Leaderboard",
    "A numbered row is an entry, best first, with its rank; equal scores share one.",
    key=True,
)
def leaderboard(sheet: Sheet, table: pl.DataFrame) -> Drawing:
    shown = table.filter((pl.int_range(pl.len()) < _MOST_ROWS) | (pl.col("kind") != "entry"))
    rows = shown.to_dicts()
    first = table.row(0, named=True)
    (axes,) = sheet.rows([_label(row) for row in rows])
    axes.grid(False, axis="y")
    exact = all(row["score"] is None or row["score"].is_integer() for row in rows) and not shown["se"].count()
    for y, row in enumerate(rows):
        if row["score"] is None:
            failed = "timed out" if row["status"] == "timeout" else "failed"
            place = axes.get_yaxis_transform()
            axes.text(0.01, y, failed, transform=place, va="center", color=RED, size=SMALL, bbox=_PAPER)
            continue
        margin = 2 * (row["se"] or 0)
        axes.axhline(y, color=PALE, linewidth=0.5, zorder=1)
        if row["kind"] != "entry":
            look: dict[str, Any] = {"color": INK} if row["kind"] == "bound" else {"color": GREY, "linestyle": ":"}
            axes.axvline(row["score"], linewidth=0.9, zorder=1, **look)
        if margin:
            axes.plot([row["score"] - margin, row["score"] + margin], [y, y], color=GREY, label="± 2 standard errors")
        axes.plot([row["score"]], [y], linestyle="", **_LOOKS[row["kind"]])
        text = f"{row['score']:,.0f}" if exact else f"{row['score']:.3f}"
        if row["message"]:
            text += " *"
        sheet.note(axes, text, row["score"] + margin, y, bbox=_PAPER)
    (whole_numbers if exact else plain_numbers)(axes.xaxis)
    axes.tick_params(labeltop=len(rows) > 30, labelbottom=bool(shown["score"].count()))
    axes.set_xlabel(f"{first['measure'].capitalize()} ({'more' if first['higher_is_better'] else 'fewer'} is better)")
    entries = table.filter(kind="entry")
    subject = f"{first['study']}, {first['contest']}: {counted(len(entries), 'entry')}"
    if failures := entries["score"].null_count():
        subject += f", {counted(failures, 'failure')}"
    if len(shown) < len(table):
        subject += f"; the first {_MOST_ROWS} rows"
    if shown.filter(status="ok")["message"].count():
        subject += "; * has a remark in the table"
    return Drawing(shown, subject)


def _label(row: dict[str, Any]) -> str:
    """A long name loses its middle, since files of one class often differ only at the end."""
    name = row["entry"]
    half = _LONGEST_NAME // 2
    name = name if len(name) <= _LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"
    return f"{row['rank']}. {name}" if row["rank"] else name


def run(job: Job, *, style: dict[str, Any]) -> None:
    contests = read_table(job.inputs["table"], "leaderboard").group_by("study", "contest", maintain_order=True)
    figures = [
        (leaderboard, f"{study}-{label_of(contest.replace(' ', '--'))}", rows) for (study, contest), rows in contests
    ]
    save_figures(job, style, figures)
