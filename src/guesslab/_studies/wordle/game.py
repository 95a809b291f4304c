"""Wordle as a game of the engine: its matrix of patterns, and the positions that typed turns lead to."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from guesslab._base.arrays import Array, spell
from guesslab._base.errors import GuesslabError
from guesslab._base.jit import kernel
from guesslab._base.lanes import LANES, add, equal, greater, load, padded_rows, spread, store, subtract, without
from guesslab._engine.game import Clues, Game, Position, numbered
from guesslab._engine.lists import WordLists
from guesslab._studies.wordle import tiles
from guesslab._studies.wordle.rules import code_bytes, score

Turns = tuple[tuple[str, str], ...]  # each a guess and its pattern, both normalised
REMEMBERED = 1 << 15
_DIGITS = str.maketrans("BYG", "012")


class NoCandidatesError(GuesslabError):
    """No answer fits a history."""


def is_won(turns: Turns) -> bool:
    return any(not pattern.strip("G") for _, pattern in turns)


def histories(guesses: Sequence[str], answer: str) -> list[Turns]:
    """The history before each guess, and after the last."""
    turns = tuple((guess, score(guess, answer)) for guess in guesses)
    return [turns[:count] for count in range(len(turns) + 1)]


class WordleGame(Game):
    """Any word of the right length can be played in it, even one that is not in the list. Threads may share it."""

    may_be_symmetric = False  # real words never are

    def __init__(self, lists: WordLists, mode: str = "normal", patterns: Array | None = None) -> None:
        """`patterns` is the stored [guess, answer] matrix, where there is one."""
        if patterns is None:
            rows = _pattern_rows(lists)
        else:
            rows = padded_rows(len(lists.answers), len(lists.guesses), patterns.dtype)
            rows[:, : len(patterns)] = patterns.T
        self._holds_codes = rows.itemsize <= 2
        if self._holds_codes:
            super().__init__(lists, rows, 3**lists.length)
        else:
            super().__init__(lists, *numbered(lists, rows.T[: len(lists.guesses)]))
        self.mode = mode
        self.at = lru_cache(REMEMBERED)(self._find)

    def legality(self, guesses: Sequence[str], answers: Sequence[str]) -> Clues | None:
        return None if self.mode == "normal" else tiles.legality(guesses, answers, self.mode)

    def supersets(self, guesses: Sequence[str], answers: Sequence[str]) -> Clues:
        return tiles.supersets(guesses, answers, self.mode)

    def family(self) -> Sequence[int]:
        return tiles.largest_family(self.lists.answers)

    def replies_to(self, guess: str, members: Array) -> Array:
        """The patterns' codes."""
        if guess in self.lists.numbers and self._holds_codes:
            return super().replies_to(guess, members)
        return np.array([_code(score(guess, self.lists.answers[member])) for member in members.tolist()], np.uint64)

    def legal_after(self, legal: Array, guess: str, answer: int) -> Array:
        if guess in self.lists.numbers or self.mode == "normal":
            return super().legal_after(legal, guess, answer)
        narrowed: Array = legal & self._spelt.legal_after(guess, self.lists.answers[answer], self.mode)
        return narrowed

    @cached_property
    def _spelt(self) -> tiles.SpeltWords:
        return tiles.SpeltWords(self.lists.guesses)

    def _find(self, turns: Turns) -> Position:
        if not turns:
            return self.start
        before, (guess, pattern) = self.at(turns[:-1]), turns[-1]
        members = before.members[self.replies_to(guess, before.members) == _code(pattern)]
        if not len(members):
            raise NoCandidatesError(
                f"turn {len(turns)} ({guess}={pattern}) leaves no candidates: "
                f"none of the {len(before.members):,} left before it gives that pattern"
            )
        return self.enter(before, guess, members)


def _code(pattern: str) -> int:
    return int(pattern[::-1].translate(_DIGITS), 3)


def pattern_matrix(lists: WordLists) -> Array:
    """[guess, answer] pattern codes."""
    return _pattern_rows(lists)[:, : len(lists.guesses)].T


def _pattern_rows(lists: WordLists) -> Array:
    """[answer, guess] pattern codes, with the rows padded to whole blocks."""
    dtype = np.dtype(f"u{code_bytes(lists)}")
    _, letters = spell(lists.guesses + lists.answers)
    guesses = padded_rows(lists.length, len(lists.guesses), dtype)
    guesses[:, : len(lists.guesses)] = letters[: len(lists.guesses)].T
    codes = padded_rows(len(lists.answers), len(lists.guesses), dtype)
    _fill(guesses, letters[len(lists.guesses) :].astype(dtype), padded_rows(lists.length, LANES, dtype), codes)
    return codes


@kernel
def _fill(guesses: Array, answers: Array, greens: Array, codes: Array) -> None:
    """Score one answer against a block of guesses at a time.

    Yellows go left to right, so a tile that is not green is yellow exactly when the answer has more
    copies of its letter outside the greens than the guess has used up earlier outside the greens.
    """
    length, width = guesses.shape
    zero = spread(codes, 0)
    for answer in range(len(answers)):
        for start in range(0, width, LANES):
            for i in range(length):
                green = equal(load(guesses, i * width + start), spread(codes, answers[answer, i]))
                store(greens, i * LANES, green)
            code = zero
            for i in range(length - 1, -1, -1):
                letter = load(guesses, i * width + start)
                spare = used = zero
                for j in range(length):
                    match = equal(letter, spread(codes, answers[answer, j]))
                    spare = subtract(spare, without(match, load(greens, j * LANES)))
                for j in range(i):
                    match = equal(letter, load(guesses, j * width + start))
                    used = subtract(used, without(match, load(greens, j * LANES)))
                green = load(greens, i * LANES)
                minus_tile = add(add(green, green), without(greater(spare, used), green))
                code = subtract(add(add(code, code), code), minus_tile)
            store(codes, answer * width + start, code)
