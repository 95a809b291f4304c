"""A reviewed game as a card to share, and agents' regret by turn."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from guesslab._base.wording import counted
from guesslab._charts.figure import Drawing, figure
from guesslab._charts.look import BLUE, GREY, INK, PALE, RED, SMALL, TILE_TEXT, TILES, curve, line_look, whole_numbers
from guesslab._charts.sheet import LETTER, Sheet
from guesslab._framework.means import margin_95
from guesslab._framework.tables import Tables
from guesslab._studies.wordle.grading.grader import Turn
from guesslab._studies.wordle.grading.review import HEADINGS, cells

FONT_SIZE = 12
_TILE = 2.5  # ems from one tile to the next
_HEADING = 2.8  # ems
_COLUMN = 5.6  # ems
_CAPTION = (
    "A move's regret is the expected guesses that it loses against the best move, so the best play is the line at 0. "
    "Each point is the mean over the games that reached that turn, with a 95% interval where there are several. "
    "No move beats the best, so an interval stops at 0."
)
_SPREAD = 0.24  # of a turn, over which the agents stand apart so that their intervals do not hide each other


class Card(NamedTuple):
    turns: Sequence[Turn]
    sentence: str

    @property
    def widths(self) -> list[float]:
        """Of the tiles and of each column, in ems."""
        letters = len(self.turns[0].guess)
        return [letters * _TILE + 0.4, _COLUMN, max(_COLUMN, 1.2 * LETTER * letters + 1), *[_COLUMN] * 3]

    @property
    def style(self) -> dict[str, Any]:
        return {"width": (sum(self.widths) + 2) * FONT_SIZE / 72, "font_size": FONT_SIZE, "titles": True}


@figure("wordle_review", "Wordle, move by move", "A row is a turn, priced in expected guesses against the best play.")
def review_card(sheet: Sheet, card: Card) -> Drawing:
    height = _HEADING + _TILE * len(card.turns)
    widths = card.widths
    (axes,) = sheet.grid([height + 1])
    axes.set(xlim=(0, sum(widths)), ylim=(height, 0), aspect="equal", xticks=[], yticks=[], frame_on=False)
    middles = [sum(widths[:index]) + widths[index] / 2 for index in range(1, len(widths))]
    for middle, heading in zip(middles, HEADINGS, strict=True):
        axes.text(middle, _HEADING - 0.35, heading, ha="center", va="bottom", size=SMALL, color=GREY)
    largest = max(1, *(abs(value) for turn in card.turns for value in (turn.regret, turn.luck)))
    for row, (turn, texts) in enumerate(zip(card.turns, cells(card.turns), strict=True)):
        top = _HEADING + _TILE * row
        _draw_tiles(axes, turn, top)
        axes.hlines(top, widths[0], sum(widths), color=PALE, linewidth=0.6)
        for middle, text in zip(middles, texts, strict=True):
            axes.text(middle, top + _TILE / 2, text, ha="center", va="center")
        for middle, gain in ((middles[2], -turn.regret), (middles[3], turn.luck)):
            shade = {"color": BLUE if gain > 0 else RED, "alpha": 0.55 * (abs(gain) / largest) ** 0.7, "linewidth": 0}
            axes.add_patch(Rectangle((middle - _COLUMN / 2 + 0.4, top + 0.25), _COLUMN - 0.8, _TILE - 0.5, **shade))
    return Drawing(pl.DataFrame(card.turns, Turn.__annotations__, orient="row"), card.sentence)


def _draw_tiles(axes: Axes, turn: Turn, top: float) -> None:
    for index, (letter, tile) in enumerate(zip(turn.guess, turn.pattern, strict=True)):
        left = index * _TILE
        capital = letter.upper()
        axes.add_patch(Rectangle((left + 0.1, top + 0.1), _TILE - 0.2, _TILE - 0.2, color=TILES[tile], linewidth=0))
        # ß has no capital of one letter, and ı would become another letter's.
        shown = capital if capital.lower() == letter else letter
        look: dict[str, Any] = {"size": "x-large", "weight": "bold", "color": TILE_TEXT[tile]}
        axes.text(left + _TILE / 2, top + _TILE / 2 + 0.1, shown, ha="center", va="center", **look)


@figure("wordle_regret", "Where agents lose their guesses", _CAPTION, key=True)
def regret_by_turn(sheet: Sheet, tables: Tables) -> Drawing:
    turns, agents = tables["wordle_agent_turns"], tables["wordle_agents"]
    margin = pl.Series([margin_95(max(moves, 2)) for moves in turns["moves"]]) * turns["mean_regret_se"]
    mean = pl.col("mean_regret")
    numbers = turns.with_columns(low=(mean - margin).clip(pl.min_horizontal(mean, 0)), high=mean + margin)
    games = agents.select("list", "mode").unique(maintain_order=True).rows()
    (axes,) = sheet.panels()
    axes.axhline(0, color=INK, linewidth=0.8)
    for index, agent in enumerate(agents.iter_rows(named=True)):
        own = numbers.filter(agent=agent["agent"])
        places = own["turn"] + _SPREAD * ((index + 0.5) / len(agents) - 0.5)
        game = f", {agent['list']}, {agent['mode']} mode" if len(games) > 1 else ""
        label = f"{agent['agent']} (wins {agent['solved']:,} of {agent['games']:,}{game})"
        look = line_look(index)
        curve(axes, places, own["mean_regret"], label=label, **look)
        known = own["low"].is_not_null()
        axes.vlines(places.filter(known), own["low"].drop_nulls(), own["high"].drop_nulls(), color=look["color"])
    axes.set(xlabel="Turn", ylabel="Expected guesses lost by a move")
    whole_numbers(axes.xaxis)
    worst = numbers.sort(pl.col("mean_regret") * pl.col("moves"), descending=True, maintain_order=True).row(
        0, named=True
    )
    finding = (
        f"In these games the largest sum is lost by {worst['agent']} at turn {worst['turn']}: "
        f"{worst['mean_regret']:.2f} guesses a move, over {counted(worst['moves'], 'move')}."
    )
    subject = f"{games[0][0]} list, {games[0][1]} mode" if len(games) == 1 else counted(len(agents), "agent")
    inexact = "" if turns["exact"].all() else "; some values are not exact"
    return Drawing(numbers, subject + inexact, finding if worst["mean_regret"] > 0 else "")
