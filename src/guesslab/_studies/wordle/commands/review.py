"""`guesslab wordle review`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from guesslab._engine.outcome import BUDGET
from guesslab._studies.wordle.commands.options import GameOptions, Shortlist, more_work
from guesslab._terminal.options import Budget
from guesslab._terminal.output import check_output_file, note, print_csv, rounded, tiles, warn

if TYPE_CHECKING:
    from guesslab._studies.wordle.grading.grader import Turn


def review(
    played: Annotated[list[str], Argument(metavar="GUESS...", help="The game's guesses, in order.")],
    answer: Annotated[str | None, Option(metavar="WORD", help="Default: the last guess.")] = None,
    figure: Annotated[
        Path | None, Option(metavar="OUT", help="Also draw it as a card to share: .png, .svg or .pdf.")
    ] = None,
    budget: Budget = BUDGET,
    shortlist: Shortlist = "auto",
    *,
    game: GameOptions,
) -> None:
    """Put an exact price on each move of one game. Prints CSV when piped."""
    from guesslab._studies.wordle.grading.grader import Turn
    from guesslab._studies.wordle.grading.review import summary
    from guesslab._studies.wordle.rules import obeys
    from guesslab._studies.wordle.words import where_allowed

    if figure:
        from guesslab._charts.saving import format_of, save_figure
        from guesslab._studies.wordle.grading.figures import Card, review_card

        format_of(figure)
        check_output_file("--figure", figure)
    session = game.session(shortlist=shortlist)
    turns = session.review([word for typed in played for word in typed.replace(",", " ").split()], answer, budget)
    sentence = summary(turns, game.max_guesses)
    for index, turn in enumerate(turns):
        valued = "but is valued all the same"
        if turn.guess not in session.lists.numbers and turn.pattern.strip("G"):
            warn(f"turn {turn.turn}: '{turn.guess}' is not an allowed word, {valued}{where_allowed(turn.guess)}")
        elif not obeys(turn.guess, [(earlier.guess, earlier.pattern) for earlier in turns[:index]], game.mode):
            warn(f"turn {turn.turn}: '{turn.guess}' is illegal in {game.mode} mode, {valued}")
    if sys.stdout.isatty():
        _show(turns, sentence)
    else:
        print_csv(Turn._fields, map(rounded, turns))
        note(sentence)
    if not all(turn.exact for turn in turns):
        warn(f"some numbers are only those of the best play found; {more_work(session)} may settle them")
    if figure:
        card = Card(turns, sentence)
        for warning in save_figure(review_card, card, figure, card.style):
            warn(warning)


def _show(turns: "list[Turn]", sentence: str) -> None:
    from rich.console import Console
    from rich.markup import escape
    from rich.table import Column, Table

    from guesslab._studies.wordle.grading.review import HEADINGS, cells

    table = Table("", "", *(Column(heading, justify="right") for heading in HEADINGS), box=None, header_style="dim")
    for turn, texts in zip(turns, cells(turns), strict=True):
        table.add_row(tiles(turn.guess, turn.pattern), turn.pattern, *map(escape, texts))
    console = Console(highlight=False, emoji=False)
    console.print(table)
    console.print(f"\n{sentence}", markup=False)
