"""`guesslab wordle review`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from guesslab._base.errors import GuesslabError
from guesslab._studies.wordle.player.budget import BUDGET
from guesslab._terminal.options import Answers, Budget, Guesses, Language, Length, MaxGuesses, Mode, Symbols, Weights
from guesslab._terminal.output import note, print_csv, rounded, tiles, warn

if TYPE_CHECKING:
    from guesslab._studies.wordle.player.moves import Turn


def review(
    played: Annotated[list[str], Argument(metavar="GUESS...", help="The game's guesses, in order.")],
    answer: Annotated[str | None, Option(metavar="WORD", help="Default: the last guess.")] = None,
    figure: Annotated[
        Path | None, Option(metavar="OUT", help="Also draw it as a card to share: .png, .svg or .pdf.")
    ] = None,
    mode: Mode = "normal",
    max_guesses: MaxGuesses = 6,
    budget: Budget = BUDGET,
    answers: Answers = None,
    guesses: Guesses = None,
    weights: Weights = None,
    length: Length = None,
    language: Language = None,
    symbols: Symbols = "letters",
) -> None:
    """Put an exact price on each move of one game. Prints CSV when piped."""
    settings = {key: value for key, value in locals().items() if key not in ("played", "answer", "figure", "budget")}
    from guesslab._checker.wordle import obeys
    from guesslab._studies.wordle.player.moves import Turn
    from guesslab._studies.wordle.player.player import engine_of
    from guesslab._studies.wordle.player.story import verdict

    if figure:
        from guesslab._charts.saving import format_of, save_figure
        from guesslab._studies.wordle.player.card import Card, review_card

        format_of(figure)
        if not figure.parent.is_dir():
            raise GuesslabError(f"--figure: the folder {figure.parent} does not exist")
    engine = engine_of(**settings)
    turns = engine.review([word for typed in played for word in typed.replace(",", " ").split()], answer, budget)
    sentence = verdict(turns, max_guesses)
    for index, turn in enumerate(turns):
        if turn.guess not in engine.positions.numbers and turn.pattern.strip("G"):
            warn(f"turn {turn.turn}: '{turn.guess}' is not an allowed word, but is valued all the same")
        elif not obeys(turn.guess, [(earlier.guess, earlier.pattern) for earlier in turns[:index]], mode):
            warn(f"turn {turn.turn}: '{turn.guess}' is illegal in {mode} mode, but is valued all the same")
    if sys.stdout.isatty():
        _show(turns, sentence)
    else:
        print_csv(Turn._fields, map(rounded, turns))
        note(sentence)
    if not all(turn.exact for turn in turns):
        warn("the work ran out, so some numbers are those of the best play found; a larger --budget may settle them")
    if figure:
        card = Card(turns, sentence)
        for warning in save_figure(review_card, card, figure, card.style):
            warn(warning)


def _show(turns: "list[Turn]", sentence: str) -> None:
    from rich.console import Console
    from rich.markup import escape
    from rich.table import Column, Table

    from guesslab._studies.wordle.player.story import HEADINGS, cells

    table = Table("", "", *(Column(heading, justify="right") for heading in HEADINGS), box=None, header_style="dim")
    for turn, texts in zip(turns, cells(turns), strict=True):
        table.add_row(tiles(turn.guess, turn.pattern), turn.pattern, *map(escape, texts))
    console = Console(highlight=False, emoji=False)
    console.print(table)
    console.print(f"\n{sentence}", markup=False)
