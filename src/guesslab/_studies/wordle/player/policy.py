"""The best play from the start, as a table for training."""

from collections.abc import Iterator
from typing import NamedTuple

from guesslab._checker.wordle import score
from guesslab._studies.wordle.game.positions import Turns
from guesslab._studies.wordle.player.engine import Engine


class Lesson(NamedTuple):
    history: str  # as `guesslab wordle next` takes it
    turn: int
    candidates: int
    best: str
    total: int
    expected: float
    win_chance: float
    exact: bool


def best_play(engine: Engine, budget: int | None, turns: Turns = ()) -> Iterator[Lesson]:
    """Every position that the best moves reach, depth first. The words of a fixed opening are no lessons."""
    words, opening = engine.positions.words(engine.positions.at(turns)), engine.settings.opening
    if len(turns) < len(opening):
        guess = opening[len(turns)]
    else:
        (move,) = engine.grader.best_moves(turns, 1, budget)
        guess, history = move.guess, " ".join(f"{played}={pattern}" for played, pattern in turns)
        yield Lesson(history, len(turns) + 1, len(words), guess, move.total, move.expected, move.win_chance, move.exact)
    for pattern in sorted({score(guess, word) for word in words if word != guess}):
        yield from best_play(engine, budget, (*turns, (guess, pattern)))
