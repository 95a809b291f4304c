"""The small-candidate-set heuristic at any threshold, from one tree that was played without it.

A question is idle if no candidate holds its letter. It has one reply and changes nothing else, so the heuristic only
takes out those that are asked of fewer candidates than its threshold.
"""

from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from guesslab._base.arrays import Array
from guesslab._trees.tree import Tree


class PlainPlay(NamedTuple):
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
