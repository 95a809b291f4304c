"""`guesslab wordle score` and `guesslab wordle next`."""

import re
from collections.abc import Iterator
from typing import Annotated

from typer import Argument

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import counted
from guesslab._cli.options import (
    Answers,
    Guesses,
    Language,
    Length,
    MaxGuesses,
    Mode,
    Strategy,
    Symbols,
    Threshold,
)
from guesslab._cli.output import note


def score(guess: str, answer: str, language: Language = None) -> None:
    """Print the pattern that GUESS gets against ANSWER, such as GBBBG."""
    from guesslab._studies.wordle.player import feedback

    print(feedback.score(guess, answer, language=language))


def next_guess(
    turns: Annotated[
        list[str] | None, Argument(metavar="[GUESS=PATTERN]...", help="The game so far, such as about=BYBBG.")
    ] = None,
    strategy: Strategy = "entropy",
    mode: Mode = "normal",
    threshold: Threshold = 0,
    max_guesses: MaxGuesses = 6,
    answers: Answers = None,
    guesses: Guesses = None,
    length: Length = None,
    language: Language = None,
    symbols: Symbols = "letters",
) -> None:
    """Print the best next guess for a game in progress."""
    settings = {key: value for key, value in locals().items() if key != "turns"}
    from guesslab._corpus.words import normalise
    from guesslab._studies.wordle.player.player import Wordle

    history = list(_read_turns(turns or []))
    player = Wordle(**settings)
    guess, left = player.best_guess(history), player.candidates(history)
    note(f"{counted(len(left), 'candidate')}: {' '.join(left[:20])}{' …' * (len(left) > 20)}")
    won = any(normalise(played, language) == guess for played, _ in history) and left == [guess]
    note("The game is won." if won else f"{guess} is expected to gain {player.information(guess, history):.2f} bits")
    print(guess)


def _read_turns(arguments: list[str]) -> Iterator[tuple[str, str]]:
    """`about=BYBBG`, `about:BYBBG` or `about BYBBG`."""
    waiting = iter(arguments)
    for argument in waiting:
        if joined := re.fullmatch(r"(.+)[=:]([^\W\d]+|[⬛⬜🟨🟩\ufe0f]+)", argument):
            yield joined[1], joined[2]
        elif (pattern := next(waiting, None)) is not None:
            yield argument, pattern
        else:
            raise GuesslabError(f"'{argument}' has no pattern; write each turn like about=BYBBG")
