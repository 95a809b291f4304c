"""The exact results of a player who draws each guess uniformly from the candidates.

The chance of reaching a set of candidates is the same for every secret in it. So one pass from large sets to small,
which carries that chance by the number of guesses made, gives every answer's values.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from guesslab._base import limits
from guesslab._base.arrays import Array
from guesslab._engine.game import Game

_AT_ONCE = 1 << 20  # pairs of a guess and a secret


class Expectation(NamedTuple):
    """By answer."""

    mean: Array
    lost: Array


class _Reached:
    """The sets that wait for their turn, by size. A set's state says how it is reached, for any one of its secrets.

    Column 0 is the expected number of guesses made, counting 0 where the set is never reached. Column 1 + k is the
    chance of reaching it with k guesses, and the last column that with the cap or more.
    """

    def __init__(self, columns: int) -> None:
        self.waiting: dict[int, list[tuple[Array, Array]]] = defaultdict(list)  # sets, and their rows of `_states`
        self._states = np.zeros((1024, columns))
        self._count = 0

    def keep(self, states: Array) -> int:
        """Returns the row of the first."""
        first, self._count = self._count, self._count + len(states)
        if self._count > len(self._states):
            self._states = np.resize(self._states, (2 * self._count, states.shape[1]))
        self._states[first : self._count] = states
        return first

    def take(self, size: int) -> tuple[Array, Array]:
        """The distinct sets of this size, each with the sum of the ways to it."""
        sets, rows = map(np.concatenate, zip(*self.waiting.pop(size), strict=True))
        packed = np.pad(sets, ((0, 0), (0, -size % 4))).view(np.uint64)
        order = np.lexsort(packed.T)
        firsts = np.flatnonzero(np.r_[True, (packed[order[1:]] != packed[order[:-1]]).any(axis=1)])
        rows = rows[order]
        return sets[order[firsts]], np.stack([np.add.reduceat(each[rows], firsts) for each in self._states.T], axis=1)


def ordinary_play(
    game: Game, opening: Sequence[str], cap: int | None, progress: Callable[[float], None] = lambda share: None
) -> Expectation | None:
    """None if it takes more than the limit of work. Without a cap no game is lost."""
    matrix, answers = game.matrix, len(game.lists.answers)
    turns = min(cap or 0, answers + len(opening))
    mean, lost = np.zeros(answers), np.zeros(answers)
    positions = [game.start]
    for turn, guess in enumerate(opening, 1):
        won = matrix.guess_of == game.lists.numbers[guess]
        mean[won], lost[won] = turn, turn > turns
        positions = [part for above in positions for part in game.after(above, guess)]
    reached = _Reached(turns + 2)
    start = np.zeros((1, turns + 2))
    start[0, 0], start[0, 1 + min(len(opening), turns)] = len(opening), 1
    row = np.array([reached.keep(start)], np.int32)
    for position in positions:
        reached.waiting[len(position.members)].append((position.members.astype(np.uint16)[None], row))
    work = 0
    while reached.waiting:
        size = max(reached.waiting)
        sets, states = reached.take(size)
        work += len(sets) * (size * size + turns)
        if max(work, 8 * size * size) > limits.ORDINARY_WORK:  # the second spares memory
            return None
        progress(work / limits.ORDINARY_WORK)
        states /= size  # now for one guess of the set, which each secret in it wins by with this chance
        lost += np.bincount(sets.ravel(), states[:, -1].repeat(size), answers)
        states[:, 0] += states[:, 1:].sum(axis=1)
        mean += np.bincount(sets.ravel(), states[:, 0].repeat(size), answers)
        if turns:
            states[:, -1] += states[:, -2]
            states[:, 2:-1], states[:, 1] = states[:, 1:-2].copy(), 0
        first = reached.keep(states)
        step = max(_AT_ONCE // size**2, 1)
        for index in range(0, len(sets) if size > 1 else 0, step):
            _add_classes(game, sets[index : index + step], first + index, reached)
    return Expectation(mean, lost if cap else np.zeros(answers))


def _add_classes(game: Game, sets: Array, first_row: int, reached: _Reached) -> None:
    """Those that each set's own words make of it as guesses."""
    size = sets.shape[1]
    replies = game.matrix.replies[sets[:, None, :], game.matrix.guess_of[sets][:, :, None]]
    pairs = np.sort(replies.astype(np.uint32) << 16 | sets[:, None, :]).ravel()
    members = pairs.astype(np.uint16)
    begins = np.r_[True, pairs[1:] >> 16 != pairs[:-1] >> 16]
    begins[::size] = True
    starts = np.flatnonzero(begins)
    sizes = np.diff(starts, append=len(pairs)).astype(np.uint16)
    going_on = members[starts] != sets.ravel()[starts // size]
    starts, sizes = starts[going_on], sizes[going_on]
    order = np.argsort(sizes, kind="stable")
    found, firsts = np.unique(sizes[order], return_index=True)
    for each, places in zip(found.tolist(), np.split(starts[order], firsts[1:]), strict=True):
        rows = (first_row + places // size**2).astype(np.int32)
        reached.waiting[each].append((members[places[:, None] + np.arange(each)], rows))


def look_alikes(game: Game, opening: Sequence[str], answer: int, most: int) -> list[int]:
    """The answers that stay beside this one after the opening, and then after the most of this player's guesses."""
    matrix, members = game.matrix, game.start.members
    for guess in opening:
        replies = game.replies_to(guess, members)
        members = members[replies == replies[members == answer]]
    replies = matrix.replies[members[:, None], matrix.guess_of[members]]
    together = (replies == replies[members == answer]).sum(axis=1)
    return [other for other in members[np.argsort(-together, kind="stable")].tolist() if other != answer][:most]
