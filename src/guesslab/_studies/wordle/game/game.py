"""A game of Wordle in the form that kernels read."""

from collections.abc import Callable
from functools import wraps
from threading import RLock
from typing import Any, NamedTuple, TypeVar

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.lanes import padded_rows
from guesslab._base.reference import by_reference
from guesslab._studies.wordle.game.lists import WordLists
from guesslab._studies.wordle.game.matrix import pattern_rows
from guesslab._trees.spelling import spell
from guesslab._trees.tree import Tree

MODES = ("normal", "hard", "strict")
NORMAL, HARD, STRICT = range(3)
Derived = TypeVar("Derived")


@by_reference
class ReplyMatrix(NamedTuple):
    """A set of guesses is a row of lane masks, one for each block of 64 guesses."""

    replies: Array  # [answer, guess]: equal where the patterns are equal
    guess_of: Array  # each answer's number among the guesses
    letters: Array  # [guess, position]
    placed: Array  # [position, letter]: the guesses that have the letter there
    holding: Array  # [copies, letter]: the guesses that have more copies of the letter than that
    allowed: Array  # all the guesses
    weights: Array  # of the answers

    @property
    def weighted(self) -> bool:
        return bool(self.weights.max() > 1)


def new_matrix(replies: Array, guess_of: Array, letters: Array, weights: Array) -> ReplyMatrix:
    length = letters.shape[1]
    placed = np.zeros((length, letters.max() + 1, replies.shape[1] // 64), np.int64)
    holding = np.zeros((length + 1, *placed.shape[1:]), np.int64)
    guess = np.arange(len(letters))
    block = guess // 64
    bit = np.int64(1) << guess % 64
    for position, letter in enumerate(letters.T):
        earlier_copies = (letters[:, :position] == letter[:, None]).sum(axis=1)
        np.bitwise_or.at(placed[position], (letter, block), bit)
        np.bitwise_or.at(holding, (earlier_copies, letter, block), bit)
    return ReplyMatrix(replies, guess_of, letters, placed, holding, np.bitwise_or.reduce(placed[0]), weights)


class Game:
    def __init__(self, lists: WordLists, patterns: Array | None = None) -> None:
        """`patterns` is the stored [guess, answer] matrix, where there is one."""
        self.lists = lists
        if patterns is None:
            rows = pattern_rows(lists)
        else:
            rows = padded_rows(len(lists.answers), len(lists.guesses), patterns.dtype)
            rows[:, : len(patterns)] = patterns.T
        self.holds_codes = rows.itemsize <= 2
        if not self.holds_codes:
            rows = _numbered_classes(rows)
        self.alphabet, letters = spell(lists.guesses)
        guess_of = np.array([lists.guess_number(word) for word in lists.answers], np.int32)
        self.matrix = new_matrix(rows, guess_of, letters, np.array(lists.weights or [1] * len(guess_of), np.int64))
        self.derived: dict[object, Any] = {}
        self.lock = RLock()

    @property
    def everyone(self) -> Array:
        return np.arange(len(self.lists.answers), dtype=np.int32)

    def words_in(self, legal: Array) -> list[str]:
        return [self.lists.guesses[guess] for guess in guesses_in(legal).tolist()]

    def total(self, tree: Tree) -> int:
        return int(tree.costs @ self.matrix.weights)


def once_per_game(derive: Callable[..., Derived]) -> Callable[..., Derived]:
    """Remember a function of a game, and maybe of further arguments, for as long as the game lives."""

    @wraps(derive)
    def remembered(game: Game, *arguments: object) -> Derived:
        with game.lock:
            if (derive, arguments) not in game.derived:
                game.derived[derive, arguments] = derive(game, *arguments)
        result: Derived = game.derived[derive, arguments]
        return result

    return remembered


def guesses_in(legal: Array) -> Array:
    return np.flatnonzero(np.unpackbits(legal.view(np.uint8), bitorder="little"))


def _numbered_classes(rows: Array) -> Array:
    """Long words have too many codes to index by, but no guess has more classes than there are answers."""
    numbered = padded_rows(len(rows), rows.shape[1], np.dtype(np.uint16))
    for guess, column in enumerate(rows.T):
        numbered[:, guess] = np.unique(column, return_inverse=True)[1]
    return numbered
