"""A strategy as one tree, grown by playing every secret at once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from guesslab._base.arrays import Array

STOP = -1


@dataclass(frozen=True)
class Level:
    """The positions reached after `depth` moves, side by side."""

    depth: int
    members: Array  # the secrets, grouped by position and ascending within each
    starts: Array  # position p holds members[starts[p] : starts[p + 1]]
    parent: Array  # each position's parent in the level above
    move: Array  # the move that led to each position

    @property
    def sizes(self) -> Array:
        return np.diff(self.starts)

    @property
    def witness(self) -> Array:
        """One secret from each position. It gave the same replies as all the others there."""
        return self.members[self.starts[:-1]]

    def groups(self) -> Iterator[Array]:
        bounds = self.starts.tolist()
        return (self.members[bounds[index] : bounds[index + 1]] for index in range(len(bounds) - 1))


# Gives each position's move or STOP, and how many candidates the player counts there.
Strategy = Callable[[Level], tuple[Array, Array]]


@dataclass(frozen=True)
class Tree:
    """Nodes in order of depth. A root's parent is -1 and a leaf's move is STOP."""

    parent: Array
    move: Array
    depth: Array
    candidates: Array
    leaf: Array  # where each secret's game ends

    @property
    def costs(self) -> Array:
        return self.depth[self.leaf]

    @property
    def total(self) -> int:
        return int(self.costs.sum())

    def along_paths(self, values: Array, secrets: Array | None = None, fill: int = STOP) -> Array:
        """[secret, turn]: a value of each node that the secret's game passes, then `fill`."""
        node = self.leaf if secrets is None else self.leaf[secrets]
        paths = np.full((len(node), int(self.depth[node].max(initial=0)) + 1), fill, values.dtype)
        rows = np.arange(len(node))
        while len(node):
            paths[rows, self.depth[node]] = values[node]
            above = self.parent[node]
            rows = rows[above >= 0]
            node = above[above >= 0]
        return paths

    def moves(self, secrets: Array | None = None) -> Array:
        return self.along_paths(self.move, secrets)[:, :-1]


def grow(replies: Array, known: Array, strategy: Strategy) -> Tree:
    """Play a strategy on every secret.

    replies[secret, move] is equal for the secrets that a move cannot tell apart, and
    known[secret] is what the player is told at the start, such as the word's length.
    """
    members = np.argsort(known, kind="stable").astype(np.int32)
    starts = _boundaries(known[members])
    nothing = np.full(len(starts) - 1, -1, np.int32)
    level = Level(0, members, starts, nothing, nothing)
    leaf = np.empty(len(known), np.int32)
    reply_range = int(np.iinfo(replies.dtype).max) + 1
    columns: list[tuple[Array, ...]] = []
    first_above = first = 0
    while True:
        moves, candidates = strategy(level)
        columns.append((level.parent + first_above, moves, np.full(len(moves), level.depth), candidates))
        position = np.repeat(np.arange(len(moves)), level.sizes)
        ended = moves[position] == STOP
        leaf[level.members[ended]] = first + position[ended]
        members = level.members[~ended]
        position = position[~ended]
        if not len(members):
            parent, move, depth, counted = (np.concatenate(c).astype(np.int32) for c in zip(*columns, strict=True))
            return Tree(parent, move, depth, counted, leaf)
        child = position * reply_range + replies[members, moves[position]]
        order = np.argsort(child, kind="stable")
        starts = _boundaries(child[order])
        parent = position[order[starts[:-1]]]
        level = Level(level.depth + 1, members[order], starts, parent, moves[parent])
        first_above = first
        first = first + len(moves)


def _boundaries(ascending: Array) -> Array:
    return np.concatenate(([0], np.flatnonzero(ascending[1:] != ascending[:-1]) + 1, [len(ascending)]))
