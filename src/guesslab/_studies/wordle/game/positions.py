"""The positions that played words lead to, whether or not the words are in the list."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.errors import GuesslabError
from guesslab._checker.wordle import score
from guesslab._studies.wordle.game.game import Game
from guesslab._studies.wordle.game.legality import legal_after
from guesslab._studies.wordle.game.play import Position

Turns = tuple[tuple[str, str], ...]  # each a guess and its pattern, both normalised
REMEMBERED = 1 << 15
_OUTSIDE = -1
_DIGITS = str.maketrans("BYG", "012")


class NoCandidatesError(GuesslabError):
    """No answer fits a history."""


def is_won(turns: Turns) -> bool:
    return any(not pattern.strip("G") for _, pattern in turns)


def histories(guesses: Sequence[str], answer: str) -> list[Turns]:
    """The history before each guess, and after the last."""
    turns = tuple((guess, score(guess, answer)) for guess in guesses)
    return [turns[:count] for count in range(len(turns) + 1)]


class Positions:
    """Safe to share between threads, since a position never changes."""

    def __init__(self, game: Game, mode: int) -> None:
        self.game = game
        self.mode = mode
        self.numbers = {word: number for number, word in enumerate(game.lists.guesses)}
        self.at = lru_cache(REMEMBERED)(self._find)

    def words(self, position: Position) -> list[str]:
        answers = self.game.lists.answers
        return [answers[member] for member in position.members.tolist()]

    def weight(self, position: Position) -> int:
        members = position.members
        return int(self.game.matrix.weights[members].sum()) if self.game.lists.weights else len(members)

    def allows(self, position: Position, guess: str) -> bool:
        return guess in self.numbers and position.allows(self.numbers[guess])

    def information(self, position: Position, guess: str) -> float:
        codes = self._codes(guess, position.members)
        classes = codes if codes.itemsize == 1 else np.unique(codes, return_inverse=True)[1]
        weights = np.bincount(classes, self.game.matrix.weights[position.members])
        shares = weights[weights > 0] / weights.sum()
        return float(shares @ np.log2(1 / shares))

    def after(self, position: Position, guess: str, least: int = 1) -> list[Position]:
        """The positions in which the game can go on with at least so many candidates, smallest first."""
        classes: dict[int, list[int]] = {}
        for member, code in zip(position.members.tolist(), self._codes(guess, position.members).tolist(), strict=True):
            classes.setdefault(code, []).append(member)
        classes.pop(_code("G" * len(guess)), None)
        parts = sorted((part for part in classes.values() if len(part) >= least), key=len)
        spelt = self._spelt(guess)
        return [self._next(position, guess, spelt, np.array(part, np.int32)) for part in parts]

    def _find(self, turns: Turns) -> Position:
        if not turns:
            return Position(self.game.everyone, self.game.matrix.allowed, ())
        before, (guess, pattern) = self.at(turns[:-1]), turns[-1]
        members = before.members[self._codes(guess, before.members) == _code(pattern)]
        if not len(members):
            raise NoCandidatesError(
                f"turn {len(turns)} ({guess}={pattern}) leaves no candidates: "
                f"none of the {len(before.members):,} left before it gives that pattern"
            )
        return self._next(before, guess, self._spelt(guess), members)

    def _next(self, before: Position, guess: str, spelt: Array, members: Array) -> Position:
        legal = legal_after(self.game.matrix, self.mode, before.legal, spelt, members[0])
        return Position(members, legal, (*before.played, self.numbers.get(guess, _OUTSIDE)))

    def _spelt(self, guess: str) -> Array:
        return np.array([self.game.alphabet.find(letter) for letter in guess], np.int32)

    def _codes(self, guess: str, members: Array) -> Array:
        if guess in self.numbers and self.game.holds_codes:
            replies: Array = self.game.matrix.replies[members, self.numbers[guess]]
            return replies
        answers = self.game.lists.answers
        return np.array([_code(score(guess, answers[member])) for member in members.tolist()], np.uint64)


def _code(pattern: str) -> int:
    return int(pattern[::-1].translate(_DIGITS), 3)
