"""`guesslab wordle score`, `next` and `export`."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import counted
from guesslab._studies.wordle.player.budget import BUDGET
from guesslab._terminal.options import (
    Answers,
    Budget,
    Guesses,
    Language,
    Length,
    MaxGuesses,
    Mode,
    Opener,
    Strategy,
    Symbols,
    Threshold,
    Weights,
)
from guesslab._terminal.output import note, print_csv, rounded, warn

if TYPE_CHECKING:
    from guesslab._studies.wordle.game.positions import Turns
    from guesslab._studies.wordle.player.engine import Engine


def score(guess: str, answer: str, language: Language = None) -> None:
    """Print the pattern that GUESS gets against ANSWER, such as GBBBG."""
    from guesslab._studies.wordle.player import feedback

    print(feedback.score(guess, answer, language=language))


def next_guess(
    turns: Annotated[
        list[str] | None, Argument(metavar="[GUESS=PATTERN]...", help="The game so far, such as about=BYBBG.")
    ] = None,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="Print the N best moves with their exact values, as CSV.")
    ] = None,
    strategy: Strategy = "entropy",
    mode: Mode = "normal",
    opener: Opener = None,
    threshold: Threshold = 0,
    max_guesses: MaxGuesses = 6,
    budget: Budget = BUDGET,
    answers: Answers = None,
    guesses: Guesses = None,
    weights: Weights = None,
    length: Length = None,
    language: Language = None,
    symbols: Symbols = "letters",
) -> None:
    """Print the best next guess for a game in progress."""
    settings = {key: value for key, value in locals().items() if key not in ("turns", "top", "budget")}
    from guesslab._studies.wordle.game.positions import is_won
    from guesslab._studies.wordle.player.moves import Move
    from guesslab._studies.wordle.player.player import engine_of

    engine = engine_of(**settings)
    history = engine.turns(_read_turns(turns or [], engine.lists.length))
    engine = _with_candidates(engine, history)
    left = engine.positions.words(engine.positions.at(history))
    note(f"{counted(len(left), 'candidate')}: {' '.join(left[:20])}{' …' * (len(left) > 20)}")
    if is_won(history):
        note("The game is won.")
        print(",".join(Move._fields) if top else left[0])
    elif top:
        _print_best_moves(engine, history, top, budget)
    else:
        print(_choice(engine, history, budget))


def export(
    mode: Mode = "normal",
    opener: Annotated[
        str | None, Option(metavar="WORD[,WORD]", help="Start after these guesses. Default: at the first move.")
    ] = None,
    max_guesses: MaxGuesses = 6,
    budget: Budget = BUDGET,
    answers: Answers = None,
    guesses: Guesses = None,
    weights: Weights = None,
    length: Length = None,
    language: Language = None,
    symbols: Symbols = "letters",
) -> None:
    """Print each position of optimal play with its best move and value, as CSV for training."""
    settings = {key: value for key, value in locals().items() if key != "budget"}
    from guesslab._studies.wordle.player.player import engine_of
    from guesslab._studies.wordle.player.policy import Lesson, best_play

    print_csv(Lesson._fields, map(rounded, best_play(engine_of(**settings), budget)))


def _read_turns(arguments: list[str], length: int) -> Iterator[tuple[str, str]]:
    """`about=BYBBG`, `about:BYBBG` or `about BYBBG`. With `--symbols any` a word may itself look like `10=10`."""
    waiting = iter(arguments)
    for argument in waiting:
        joined = re.fullmatch(r"(.+)[=:]([^=:]+)", argument)
        if joined and (len(argument) > length or joined[2].isalpha()):
            yield joined[1], joined[2]
        elif (pattern := next(waiting, None)) is not None:
            yield argument, pattern
        else:
            raise GuesslabError(f"'{argument}' has no pattern; write each turn like about=BYBBG")


def _with_candidates(engine: "Engine", history: "Turns") -> "Engine":
    """The real game's answers are not all in any list."""
    from guesslab._checker.wordle import score
    from guesslab._studies.wordle.game.positions import NoCandidatesError

    try:
        engine.positions.at(history)
    except NoCandidatesError as error:
        fitting = engine.lists.guesses
        for guess, pattern in history:
            fitting = [word for word in fitting if score(guess, word) == pattern]
        if not fitting:
            raise GuesslabError(f"{error}. No other allowed word fits either, so check the colours") from None
        warn("no listed answer fits these colours, so the candidates are the allowed guesses that do")
        return engine.with_answers(fitting)
    return engine


def _choice(engine: "Engine", history: "Turns", budget: int) -> str:
    from guesslab._studies.wordle.player.story import chance
    from guesslab._studies.wordle.player.strategy import NoSureWinError

    try:
        guess = engine.strategy.choice(history)
    except NoSureWinError:
        moves = (*engine.grader.best_moves(history, 1, budget), engine.grader.safest(history, budget))
        best = max(moves, key=lambda move: move.win_chance)
        guess, within = best.guess, counted(engine.settings.max_guesses, "guess")
        found = "" if moves[1].exact else " found"
        sure = "" if best.win_chance == 1 else f"No move is sure to win within {within}. "
        note(f"{sure}{guess} has the best chance{found}: {chance(best.win_chance)}.")
    note(f"{guess} is expected to gain {engine.positions.information(engine.positions.at(history), guess):.2f} bits")
    return guess


def _print_best_moves(engine: "Engine", history: "Turns", top: int, budget: int) -> None:
    from guesslab._studies.wordle.player.moves import Move

    moves = engine.grader.best_moves(history, top, budget)
    print_csv(Move._fields, map(rounded, moves))
    listed = max(move.win_chance for move in moves)
    if listed < 1 and (safest := engine.grader.safest(history, budget)).win_chance > listed:
        note(
            f"{safest.guess} has a better chance of winning than any of these: {safest.win_chance:.2%} against "
            f"{listed:.2%}, at {safest.expected:.2f} expected guesses."
        )
    if not all(move.exact for move in moves):
        warn("the work ran out, so these are the best moves found; a larger --budget may settle them")
