"""`guesslab wordle export`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Option

from guesslab._base.wording import counted
from guesslab._engine.outcome import BUDGET
from guesslab._studies.wordle.commands.options import GameOptions, Shortlist
from guesslab._studies.wordle.rules import score
from guesslab._terminal.options import Budget
from guesslab._terminal.output import print_csv, print_markup, rounded, tiles

if TYPE_CHECKING:
    from guesslab._studies.wordle.game import Turns
    from guesslab._studies.wordle.grading.grader import Move
    from guesslab._studies.wordle.session import Session

_COLUMNS = ("history", "turn", "candidates", "best", "total", "expected", "win_chance", "exact")


def export(
    opener: Annotated[
        str | None, Option(metavar="WORD[,WORD]", help="Start after these guesses. Default: at the first move.")
    ] = None,
    depth: Annotated[int | None, Option(min=1, metavar="N", help="Give only the next N moves. Default: all.")] = None,
    budget: Budget = BUDGET,
    shortlist: Shortlist = "auto",
    *,
    game: GameOptions,
) -> None:
    """Print each position of the best play with its move: as tiles in a terminal, and else as CSV."""
    session = game.session(opener=opener, shortlist=shortlist)
    last_turn = len(session.opening) + depth if depth else None
    positions = (
        (turns, len(session.candidates(turns)), move) for turns, move in _best_play(session, last_turn, budget)
    )
    if sys.stdout.isatty():
        print_markup(_as_tiles(*position) for position in positions)
    else:
        print_csv(_COLUMNS, (_as_row(*position) for position in positions))


def _best_play(
    session: "Session", last_turn: int | None, budget: int, turns: "Turns" = ()
) -> "Iterator[tuple[Turns, Move]]":
    """Every position that the best moves reach, depth first. The words of a fixed opening are no choices."""
    if len(turns) < len(session.opening):
        guess = session.opening[len(turns)]
    else:
        (move,) = session.grader.best_moves(turns, 1, budget)
        guess = move.guess
        yield turns, move
    if len(turns) + 1 != last_turn:
        for pattern in sorted({score(guess, word) for word in session.candidates(turns) if word != guess}):
            yield from _best_play(session, last_turn, budget, (*turns, (guess, pattern)))


def _as_row(turns: "Turns", candidates: int, move: "Move") -> list[object]:
    history = " ".join(f"{guess}={pattern}" for guess, pattern in turns)  # as `next` takes it
    values = (move.guess, move.total, move.expected, move.win_chance, move.exact)
    return rounded([history, len(turns) + 1, candidates, *values])


def _as_tiles(turns: "Turns", candidates: int, move: "Move") -> str:
    from rich.markup import escape

    board = "  ".join(f"{tiles(guess, pattern)} [dim]{pattern}[/]" for guess, pattern in turns)
    found = "" if move.exact else ", best found"
    return f"{board} → [bold]{escape(move.guess)}[/]  [dim]{counted(candidates, 'candidate')}{found}[/]"
