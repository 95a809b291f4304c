"""A vocabulary as the letter game sees it, and a tree at any threshold of the heuristic."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from guesslab._base import limits
from guesslab._base.arrays import Array, spell
from guesslab._base.errors import GuesslabError
from guesslab._trees.tree import STOP, Level, Strategy, Tree, grow


class LetterGame:
    """replies[word, letter] numbers the distinct sets of positions of each letter; 0 is a miss."""

    def __init__(self, words: Sequence[str], counts: Sequence[int] | Array) -> None:
        self.words = words
        self.counts = np.asarray(counts, np.int64)
        self.alphabet, self.letters = spell(words)
        if len(self.alphabet) > limits.LETTER_GAME_ALPHABET:
            raise GuesslabError(
                f"the words use {len(self.alphabet):,} different letters; "
                f"the letter game's limit is {limits.LETTER_GAME_ALPHABET}"
            )
        self.lengths = (self.letters >= 0).sum(axis=1)
        self.positions = np.zeros((len(words), len(self.alphabet)), np.int64)
        for position, column in enumerate(self.letters.T):
            long_enough = np.flatnonzero(column >= 0)
            self.positions[long_enough, column[long_enough]] |= 1 << position
        self.replies = np.zeros(self.positions.shape, np.int32)
        for letter, column in enumerate(self.positions.T):
            hits = np.flatnonzero(column)
            self.replies[hits, letter] = np.unique(column[hits], return_inverse=True)[1] + 1

    @cached_property
    def frequency_order(self) -> Array:
        """Letters by their occurrences in the corpus, ties alphabetical."""
        # Python's integers, since counts from a web-scale table can overflow 64 bits when summed.
        halves = [(part @ np.bitwise_count(self.positions)).tolist() for part in np.divmod(self.counts, 1 << 30)]
        occurrences = [(high << 30) + low for high, low in zip(*halves, strict=True)]
        return np.array(sorted(range(len(occurrences)), key=lambda letter: -occurrences[letter]), np.int32)

    def play_all(self, strategy: Strategy) -> Tree:
        return grow(self.replies, self.lengths, strategy)

    def misses(self, tree: Tree) -> Array:
        """For each word, the questions whose reply had no position."""
        node = tree.parent[tree.leaf]
        misses = np.zeros(len(self.words), np.int32)
        word = np.arange(len(node))
        while len(node):
            word = word[node >= 0]
            node = node[node >= 0]
            misses[word] += self.replies[word, tree.move[node]] == 0
            node = tree.parent[node]
        return misses

    def scores(self, tree: Tree, lives: int) -> dict[str, Array]:
        """For each aim, what each word adds to it."""
        misses = self.misses(tree)
        return {"total": tree.costs, "misses": misses, "lost": misses >= lives}

    def questions(self, tree: Tree, secrets: Array | None = None) -> list[str]:
        """For each secret, the letters asked, as one string."""
        moves = tree.moves(secrets)
        if not moves.shape[1]:
            return [""] * len(moves)
        points = np.array([*map(ord, self.alphabet), 0], np.uint32)  # STOP picks the padding at the end
        asked: list[str] = points[moves].view(f"U{moves.shape[1]}").ravel().tolist()
        return asked


def undecided(level: Level) -> Array:
    """Moves for a strategy to fill in: STOP where one candidate is left, and 0 elsewhere."""
    return np.where(level.sizes > 1, 0, STOP).astype(np.int32)


class PlainPlay(NamedTuple):
    """A tree that was played without the heuristic.

    A question is idle if no candidate holds its letter. It has one reply and changes nothing else, so the heuristic
    only takes out those that are asked of fewer candidates than its threshold.
    """

    tree: Tree
    idle: Array  # for each node

    @classmethod
    def with_nothing_to_skip(cls, tree: Tree) -> Self:
        return cls(tree, np.zeros(len(tree.move), bool))

    def at(self, threshold: int) -> Tree:
        tree = self.tree
        skipped = self.idle & (tree.candidates < threshold)
        if not skipped.any():
            return tree
        above = tree.parent.copy()  # the nearest ancestor that stays
        depth = np.zeros_like(tree.depth)
        for start, end in pairwise(np.searchsorted(tree.depth, np.arange(1, tree.depth[-1] + 2)).tolist()):
            parent = tree.parent[start:end]
            above[start:end] = np.where(skipped[parent], above[parent], parent)
            depth[start:end] = depth[parent] + ~skipped[parent]
        kept = np.flatnonzero(~skipped)
        kept = kept[np.argsort(depth[kept], kind="stable")]
        renumbered = np.full(len(depth) + 1, -1, np.int32)  # the last is for a root's parent
        renumbered[kept] = np.arange(len(kept))
        return Tree(renumbered[above[kept]], tree.move[kept], depth[kept], tree.candidates[kept], renumbered[tree.leaf])

    @property
    def changes(self) -> dict[int, int]:
        """By threshold, how its total differs from that of the one before."""
        asked_of = self.tree.along_paths(np.where(self.idle, self.tree.candidates, 0), fill=0)
        saved = np.bincount(asked_of[asked_of > 0])
        return {candidates + 1: -int(saved[candidates]) for candidates in np.flatnonzero(saved).tolist()}
