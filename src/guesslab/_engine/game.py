"""A guessing game in the form that kernels read, its positions, and playing a strategy on every answer."""

from collections.abc import Callable, Sequence
from functools import cached_property, wraps
from threading import RLock
from typing import Any, NamedTuple, TypeVar

import numpy as np

from guesslab._base import limits
from guesslab._base.arrays import Array
from guesslab._base.jit import by_reference
from guesslab._base.lanes import padded_rows
from guesslab._engine.lists import WordLists
from guesslab._trees.tree import STOP, Level, Tree, grow

NO_FACT = 0  # true of every word
_BYTE_REPLIES = 250  # a count of classes needs the highest few values of a lane for itself
Derived = TypeVar("Derived")


@by_reference
class ReplyMatrix(NamedTuple):
    """A set of guesses is a row of lane masks, one for each block of 64 guesses."""

    replies: Array  # [answer, guess]: equal where the replies are equal. The guess that wins has a reply of its own
    kinds: int  # a number above every reply
    guess_of: Array  # each answer's number among the guesses
    allowed: Array  # all the guesses
    weights: Array  # of the answers

    @property
    def weighted(self) -> bool:
        return bool(self.weights.max() > 1)


@by_reference
class Clues(NamedTuple):
    """What replies tell, in parts that many guesses share. A tile of Wordle is such a part.

    Each guess makes a few probes, and its reply decides the outcome of each. A probe and its outcome state a fact.
    """

    probes: Array  # [guess, slot]
    outcomes: Array  # [probe, answer]
    facts: Array  # [probe, outcome]
    legal: Array  # [fact, block]: the guesses that stay legal


class Position(NamedTuple):
    members: Array  # the candidates, as numbers of answers
    legal: Array
    played: tuple[str, ...]
    idle: int = 0  # how many of the last guesses ruled nothing out


Chooser = Callable[[Position], int]


class Game:
    """The matrix is all that the engine needs. A subclass may hand it more, by the three methods that follow."""

    mode = "normal"  # the name of its rule of legality
    may_be_symmetric = True  # whether to look; never with a rule of legality

    def __init__(self, lists: WordLists, replies: Array, kinds: int) -> None:
        """`replies` and `kinds` are as in `ReplyMatrix`, in padded rows of 8 or 16 bits."""
        self.lists = lists
        guess_of = np.array([lists.numbers[word] for word in lists.answers], np.int32)
        weights = np.array(lists.weights or [1] * len(guess_of), np.int64)
        self.matrix = ReplyMatrix(replies, kinds, guess_of, lane_masks(np.ones(len(lists.guesses), bool)), weights)
        self.derived: dict[object, Any] = {}
        self.lock = RLock()

    def legality(self, guesses: Sequence[str], answers: Sequence[str]) -> Clues | None:
        """The clues that take guesses away, for the words in this order. A candidate must always stay legal."""
        return None

    def supersets(self, guesses: Sequence[str], answers: Sequence[str]) -> Clues | None:
        """Clues of a few hundred facts, for shortcuts.py. They may leave more guesses legal than the game does."""
        return None

    def family(self) -> Sequence[int]:
        """Answers that most guesses leave together, for shortcuts.py."""
        return ()

    @cached_property
    def start(self) -> Position:
        return Position(np.arange(len(self.lists.answers), dtype=np.int32), self.matrix.allowed, ())

    def candidates(self, position: Position) -> list[str]:
        return [self.lists.answers[member] for member in position.members.tolist()]

    def legal_words(self, position: Position) -> list[str]:
        return [self.lists.guesses[guess] for guess in guesses_in(position.legal).tolist()]

    def allows(self, position: Position, guess: str) -> bool:
        number = self.lists.numbers.get(guess)
        return number is not None and bool(int(position.legal[number // 64]) >> number % 64 & 1)

    def weight(self, position: Position) -> int:
        return int(self.matrix.weights[position.members].sum()) if self.lists.weights else len(position.members)

    def total(self, tree: Tree) -> int:
        return int(tree.costs @ self.matrix.weights)

    def replies_to(self, guess: str, members: Array) -> Array:
        replies: Array = self.matrix.replies[members, self.lists.numbers[guess]]
        return replies

    def legal_after(self, legal: Array, guess: str, answer: int) -> Array:
        """The guesses that stay legal, when `answer` is one of the candidates left."""
        if (clues := self._legality) is None:
            return legal
        probes = clues.probes[self.lists.numbers[guess]]
        facts = clues.facts[probes, clues.outcomes[probes, answer]]
        narrowed: Array = legal & np.bitwise_and.reduce(clues.legal[facts])
        return narrowed

    def enter(self, before: Position, guess: str, members: Array) -> Position:
        """The position of one of the guess's classes."""
        idle = before.idle + 1 if len(members) == len(before.members) else 0
        return Position(members, self.legal_after(before.legal, guess, members[0]), (*before.played, guess), idle)

    def after(self, position: Position, guess: str, least: int = 1) -> list[Position]:
        """The positions in which the game can go on with at least so many candidates, smallest first."""
        members = position.members[self.matrix.guess_of[position.members] != self.lists.numbers.get(guess, -1)]
        classes: dict[int, list[int]] = {}
        for member, reply in zip(members.tolist(), self.replies_to(guess, members).tolist(), strict=True):
            classes.setdefault(reply, []).append(member)
        parts = sorted((part for part in classes.values() if len(part) >= least), key=len)
        return [self.enter(position, guess, np.array(part, np.int32)) for part in parts]

    def information(self, position: Position, guess: str) -> float:
        replies = self.replies_to(guess, position.members)
        classes = replies if replies.itemsize == 1 else np.unique(replies, return_inverse=True)[1]
        weights = np.bincount(classes, self.matrix.weights[position.members])
        shares = weights[weights > 0] / weights.sum()
        return float(shares @ np.log2(1 / shares))

    def play_all(self, choose: Chooser, opening: Sequence[str] = (), *, ask_always: bool = True) -> Tree:
        """Without `ask_always`, a last candidate is played without asking, which spares most of the calls."""
        lists, matrix = self.lists, self.matrix
        above: dict[int, Position] = {}

        def strategy(level: Level) -> tuple[Array, Array]:
            nonlocal above
            moves = np.full(len(level.parent), STOP, np.int32)
            here = {}
            # The guess that wins is a class of its own, so one member tells whether a game is over.
            witness = matrix.guess_of[level.witness]
            going_on = witness != level.move
            given = opening[level.depth : level.depth + 1]
            if not ask_always and not given:
                obvious = going_on & (level.sizes == 1)
                moves[obvious] = witness[obvious]
                going_on = going_on & ~obvious
            for index in np.flatnonzero(going_on).tolist():
                here[index] = self.start
                if level.depth:
                    members = level.members[level.starts[index] : level.starts[index + 1]]
                    here[index] = self.enter(above[level.parent[index]], lists.guesses[level.move[index]], members)
                moves[index] = lists.numbers[given[0]] if given else choose(here[index])
            above = here
            return moves, level.sizes

        return grow(matrix.replies, np.zeros(len(matrix.guess_of), np.int8), strategy)

    def games_of(self, tree: Tree) -> list[list[str]]:
        """Each answer's guesses, the answer last."""
        words = self.lists.guesses
        return [[words[guess] for guess in path if guess != STOP] for path in tree.moves().tolist()]

    @cached_property
    def _legality(self) -> Clues | None:
        return self.legality(self.lists.guesses, self.lists.answers)


def numbered(lists: WordLists, codes: Array) -> tuple[Array, int]:
    """The `replies` and `kinds` of a game, from whole numbers as [guess, answer] that are equal for equal replies."""
    most = int(codes.max()) if codes.min() >= 0 else limits.ANSWERS
    replies = padded_rows(len(lists.answers), len(codes), np.dtype(np.uint8 if most < _BYTE_REPLIES else np.uint16))
    if most < limits.ANSWERS:
        replies[:, : len(codes)] = codes.T
    else:  # no guess has more classes than there are answers
        for guess, row in enumerate(codes):
            replies[:, guess] = np.unique(row, return_inverse=True)[1]
    win = int(replies.max()) + 1
    replies[np.arange(len(replies)), [lists.numbers[word] for word in lists.answers]] = win
    return replies, win + 1


def once_per_game(derive: Callable[[Game], Derived]) -> Callable[[Game], Derived]:
    """Remember a function of a game for as long as the game lives. Threads that want it wait for the first."""

    @wraps(derive)
    def remembered(game: Game) -> Derived:
        with game.lock:
            if derive not in game.derived:
                game.derived[derive] = derive(game)
        result: Derived = game.derived[derive]
        return result

    return remembered


def lane_masks(flags: Array) -> Array:
    """Sets of guesses, from a flag for each guess along the last axis."""
    packed = np.packbits(flags, axis=-1, bitorder="little")
    masks = np.zeros((*flags.shape[:-1], -(-flags.shape[-1] // 64)), np.int64)
    masks.view(np.uint8)[..., : packed.shape[-1]] = packed
    return masks


def guesses_in(legal: Array) -> Array:
    return np.flatnonzero(np.unpackbits(legal.view(np.uint8), bitorder="little"))
