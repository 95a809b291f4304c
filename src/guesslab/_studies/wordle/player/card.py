"""A reviewed game as a card to share."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from guesslab._charts.figure import Drawing, figure
from guesslab._charts.look import BLUE, GREY, PALE, RED, SMALL, TILE_TEXT, TILES
from guesslab._charts.sheet import LETTER, Sheet
from guesslab._studies.wordle.player.moves import Turn
from guesslab._studies.wordle.player.story import HEADINGS, cells

FONT_SIZE = 12
_TILE = 2.5  # ems from one tile to the next
_HEADING = 2.8  # ems
_COLUMN = 5.6  # ems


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
