"""The search for one aim among words of one length, run in slices of work."""

from collections.abc import Callable
from typing import Any

import numpy as np

from guesslab._base.arrays import Array
from guesslab._studies.letters.game.game import LetterGame
from guesslab._studies.letters.game.strategies import Aim
from guesslab._studies.letters.solver.losses import new_loss_search, solve_losses
from guesslab._studies.letters.solver.options import new_search
from guesslab._studies.letters.solver.search import solve
from guesslab._studies.letters.solver.splits import AIMS
from guesslab._trees.memo import IMPOSSIBLE, LIMIT, UNLIMITED, UNSETTLED, WORK, doubled, new_memo

_SLICE = 5_000_000
_FIRST_MEMO, _LARGEST_MEMO = 1 << 20, 1 << 25  # entries, of 32 bytes
_WORK_AN_ENTRY = 64  # with less, what the search for losses forgets is found again sooner than new memory is filled


class Solver:
    """`between` is called after each slice, to report, or to raise where Ctrl-C was heard.

    `lives` is 0 unless the aim is `lost`. A set has two words or more, and more words than lives.
    """

    def __init__(self, game: LetterGame, aim: Aim, greedy_cost: int, between: Callable[[], None]) -> None:
        memo = new_memo(min(len(game.words) ** 3, _FIRST_MEMO))
        self._for_losses = aim == "lost"
        self._state: Any = (
            new_loss_search(game, memo) if aim == "lost" else new_search(game, AIMS[aim], memo, greedy_cost)
        )
        self._between = between
        self._slice_end = _SLICE

    @property
    def work(self) -> int:
        return int(self._state.meter[WORK])

    def solve(self, words: Array, lives: int, target: int, limit: int) -> tuple[int, int]:
        """The cost and best letter, or a lower bound and UNSETTLED at the target or at the limit of work."""
        bound, letter = 0, UNSETTLED
        while letter == UNSETTLED and bound < target and self.work < limit:
            found, letter = self._run(words, lives, target, min(limit, self._slice_end))
            bound = max(bound, found)
            if self.work >= self._slice_end:
                self._slice_end = self.work + _SLICE
                self._make_room()
                self._between()
        return bound, letter

    def quick_bound(self, words: Array, lives: int, target: int) -> int:
        """One look, which needs no budget."""
        return self._run(words, lives, target, 0)[0]

    def best_letter(self, words: Array, lives: int) -> int:
        """For a position of a solved tree. Only what the memo has forgotten is searched again."""
        return self._run(words, lives, IMPOSSIBLE, UNLIMITED)[1]

    def forget(self) -> None:
        """Free the memo now. Through `between` a solver and its owner keep each other alive, often until the end."""
        self._state = self._state._replace(memo=new_memo(0))

    def _run(self, words: Array, lives: int, target: int, limit: int) -> tuple[int, int]:
        self._state.meter[LIMIT] = limit
        if self._for_losses:
            return solve_losses(self._state, words, lives, target)
        return solve(self._state, words, target)

    def _make_room(self) -> None:
        """A search comes back to a position many times, each with a higher target, so forgetting costs dearly."""
        memo = self._state.memo
        filling = 5 * np.count_nonzero(memo[:4096, 0]) >= 2 * len(memo[:4096])
        if filling and len(memo) < _LARGEST_MEMO and self.work > self._for_losses * _WORK_AN_ENTRY * len(memo):
            self._state = self._state._replace(memo=doubled(memo))
