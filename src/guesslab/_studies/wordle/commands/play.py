"""`guesslab wordle score` and `next`."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import chance, counted
from guesslab._engine.outcome import BUDGET
from guesslab._studies.wordle.commands.options import GameOptions, PlayerOptions, more_work
from guesslab._terminal.options import Budget, Language
from guesslab._terminal.output import candidates_line, note, print_csv, rounded, warn

if TYPE_CHECKING:
    from guesslab._studies.wordle.game import Turns
    from guesslab._studies.wordle.session import Session

_COLUMNS = ("guess", "total", "expected", "regret", "win_chance", "exact")


def score(guess: str, answer: str, language: Language = None) -> None:
    """Print the pattern that GUESS gets against ANSWER, such as GBBBG."""
    from guesslab._studies.wordle import typed

    print(typed.score(guess, answer, language=language))


def next_guess(
    turns: Annotated[
        list[str] | None, Argument(metavar="[GUESS=PATTERN]...", help="The game so far, such as about=BYBBG.")
    ] = None,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="Print the N best moves with their exact values, as CSV.")
    ] = None,
    budget: Budget = BUDGET,
    *,
    player: PlayerOptions,
    game: GameOptions,
) -> None:
    """Print the best next guess for a game in progress."""
    from guesslab._studies.wordle.game import is_won

    session = game.session(budget, **vars(player))
    history = session.turns(_read_turns(turns or [], session.lists.length))
    session = _with_candidates(session, history)
    note(candidates_line(session.candidates(history)))
    if is_won(history):
        note("The game is won.")
        print(",".join(_COLUMNS) if top else session.choice(history))
    elif top:
        _print_best_moves(session, history, top, budget)
    else:
        print(_choice(session, history, budget))


def _read_turns(arguments: list[str], length: int) -> Iterator[tuple[str, str]]:
    """`about=BYBBG`, `about:BYBBG` or `about BYBBG`. With `--symbols any` a word may itself look like `10=10`."""
    # Tiles with spaces between them arrive as arguments of their own, unless they are in quotes.
    text = "\n".join(arguments).replace("\ufe0f", "")
    spaced = rf"(?<![^\n=:])[^\n=:](\n[^\n=:]){{{length - 1}}}(?![^\n])"
    waiting = iter(re.sub(spaced, lambda tiles: tiles[0].replace("\n", ""), text).splitlines())
    for argument in waiting:
        joined = re.fullmatch(r"(.+)[=:]([^=:]+)", argument)
        if joined and (len(argument) > length or joined[2].isalpha()):
            yield joined[1], joined[2]
        elif (pattern := next(waiting, None)) is not None:
            yield argument, pattern
        else:
            raise GuesslabError(f"'{argument}' has no pattern; write each turn like about=BYBBG")


def _with_candidates(session: "Session", history: "Turns") -> "Session":
    """The real game's answers are not all in any list."""
    from guesslab._studies.wordle.game import NoCandidatesError
    from guesslab._studies.wordle.rules import score

    try:
        session.game.at(history)
    except NoCandidatesError as error:
        fitting = session.lists.guesses
        for guess, pattern in history:
            fitting = [word for word in fitting if score(guess, word) == pattern]
        if not fitting:
            raise GuesslabError(f"{error}. No other allowed word fits either, so check the colours") from None
        warn("no listed answer fits these colours, so the candidates are the allowed guesses that do")
        return session.with_answers(fitting)
    return session


def _choice(session: "Session", history: "Turns", budget: int) -> str:
    from guesslab._studies.wordle.session import NoSureWinError

    try:
        guess = session.choice(history)
    except NoSureWinError as error:
        safest = session.grader.safest(history, budget)
        best = max(*session.grader.best_moves(history, 1, budget), safest, key=lambda move: move.win_chance)
        guess = best.guess
        within = counted(session.settings.max_guesses, "guess")
        if best.win_chance < 1:
            note(
                f"No move is sure to win within {within}."
                if error.proven
                else f"No sure win within {within} was found."
            )
        note(f"{guess} has the best chance{'' if safest.exact else ' found'}: {chance(best.win_chance)}.")
    note(f"{guess} is expected to gain {session.information(history, guess):.2f} bits")
    return guess


def _print_best_moves(session: "Session", history: "Turns", top: int, budget: int) -> None:
    moves = session.grader.best_moves(history, top, budget)
    print_csv(_COLUMNS, (rounded(getattr(move, column) for column in _COLUMNS) for move in moves))
    listed = max(move.win_chance for move in moves)
    if listed < 1 and (safest := session.grader.safest(history, budget)).win_chance > listed:
        note(
            f"{safest.guess} has a better chance of winning than any of these: {safest.win_chance:.2%} against "
            f"{listed:.2%}, at {safest.expected:.2f} expected guesses."
        )
    if not all(move.exact for move in moves):
        warn(f"these are only the best moves found; {more_work(session)} may settle them")
