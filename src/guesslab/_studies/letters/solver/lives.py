"""The fewest lost words of one length, for each number of lives."""

from itertools import count

import numpy as np

from guesslab._base.arrays import Array
from guesslab._studies.letters.solver.solver import Solver
from guesslab._trees.memo import IMPOSSIBLE, UNSETTLED


class LossesByLives:
    """Bounds that a search narrows. Fewer lives go first, since the wasted life draws on what they leave behind."""

    def __init__(self, solver: Solver, words: Array, trees: list[Array]) -> None:
        self._solver = solver
        self._words = words
        # By lives. No game misses as often as there are words, so the last place stands for any more lives too.
        self._lower = np.zeros(len(words) + 1, np.int64)
        self._upper = np.full(len(words) + 1, len(words))
        # The lives of the latest search, the most of any, and those of the latest that found a better tree.
        self.latest = self.most = self.solved = 0
        for misses in trees:
            self.enter_tree(misses)

    def bounds(self, lives: int) -> tuple[int, int]:
        """A lower bound, and the fewest found."""
        place = min(lives, len(self._words))
        return int(self._lower[place]), int(self._upper[place])

    def enter_tree(self, misses: Array) -> None:
        """A tree, by each word's misses."""
        lost = np.cumsum(np.bincount(misses, minlength=len(self._upper))[::-1])[::-1]
        np.minimum(self._upper, lost, out=self._upper)

    def enter_bound(self, lives: int, lower: int) -> None:
        self._lower[: lives + 1] = np.maximum(self._lower[: lives + 1], lower)

    def settle(self, first: int, last: int | None, limit: int, target: int = IMPOSSIBLE) -> None:
        """Each number of lives in turn, until no word is lost or the work reaches the limit."""
        for lives in count(first) if last is None else range(first, last + 1):
            if self._solver.work >= limit or not self.bounds(lives - 1)[1]:
                return
            self.latest, self.most = lives, max(self.most, lives)
            lower, upper = self.bounds(lives)
            if lower < min(target, upper):
                bound, letter = self._solver.solve(self._words, lives, min(target, upper), limit)
                self.enter_bound(lives, bound)
                if letter != UNSETTLED:
                    self.solved = lives
                    self._upper[lives:] = np.minimum(self._upper[lives:], bound)

    def explore(self, first: int, last: int | None, limit: int) -> None:
        """Ask first, with half of the work, whether any word is lost. That is cheaper, and tells the lives needed."""
        self.settle(first, last, (self._solver.work + limit) // 2, target=1)
        self.settle(first, last, limit)
