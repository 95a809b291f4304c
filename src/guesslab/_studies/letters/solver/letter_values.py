"""What each letter costs in a position, with the best play afterwards, within a budget of work."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._studies.letters.game.game import LetterGame
from guesslab._studies.letters.game.players import greedy
from guesslab._studies.letters.game.strategies import Aim
from guesslab._studies.letters.solver.solver import Solver
from guesslab._trees.memo import UNLIMITED, UNSETTLED
from guesslab._trees.tree import Level, Strategy, Tree


def usual_budget(candidates: int) -> int:
    """Enough to settle a few hundred words. Many more are seldom settled soon, so they get a few seconds' worth."""
    return 2_000_000_000 if candidates <= 300 else 100_000_000


class Cost(NamedTuple):
    """A sum over the candidates. If it is not exact, it is that of the best play found."""

    amount: int
    exact: bool


class LetterValues:
    """The candidates are at least two words of one length."""

    def __init__(self, candidates: Sequence[str], lives: int) -> None:
        self._game = game = LetterGame(candidates, [1] * len(candidates))
        self._lives = lives
        self._stopped = False
        self.letters = [letter for letter, column in zip(game.alphabet, game.replies.T, strict=True) if np.ptp(column)]

    def stop(self) -> None:
        """Any thread may call this."""
        self._stopped = True

    def costs(self, aim: Aim, letters: Sequence[str], budget: int | None) -> tuple[dict[str, Cost], int]:
        """Each letter's cost, and the work done. Small classes come first, and greedy play stands in for the rest."""
        game = self._game
        classes = [(letter, words, lives) for letter in letters for words, lives in self._classes(letter)]
        costs = dict.fromkeys(letters, Cost(0, True))
        solver = Solver(game, aim, int(self._greedy[letters[0]][0][aim].sum()), self._heed_stop)
        limit = UNLIMITED if budget is None else budget
        for letter, words, lives in sorted(classes, key=lambda each: len(each[1])):
            found = min(int(scores[aim][words].sum()) for scores in self._greedy[letter])
            # What the letter itself adds, which the search of its class leaves out.
            charge = len(words) if aim == "total" or (lives < self._lives and (aim == "misses" or not lives)) else 0
            bound = found if len(words) == 1 or (aim == "lost" and not 0 < lives < len(words)) else charge
            if bound < found:
                cost, move = solver.solve(words, lives if aim == "lost" else 0, found - charge, limit)
                bound = charge + cost
                if move != UNSETTLED:
                    found = min(found, bound)
            costs[letter] = Cost(costs[letter].amount + found, costs[letter].exact and bound >= found)
        return costs, solver.work

    def _heed_stop(self) -> None:
        if self._stopped:
            raise KeyboardInterrupt

    def _classes(self, letter: str) -> list[tuple[Array, int]]:
        """Each with the lives that it has left."""
        replies = self._game.replies[:, self._game.alphabet.index(letter)]
        return [
            (np.flatnonzero(replies == reply).astype(np.uint32), self._lives if reply else self._lives - 1)
            for reply in np.unique(replies).tolist()
        ]

    @cached_property
    def _greedy(self) -> dict[str, list[dict[str, Array]]]:
        """By first letter, what each word costs under the two greedy strategies."""
        game = self._game
        strategies = [greedy(game, name) for name in ("entropy", "coverage")]
        return {
            letter: [game.scores(self._opening_with(letter, each), self._lives) for each in strategies]
            for letter in self.letters
        }

    def _opening_with(self, letter: str, strategy: Strategy) -> Tree:
        def choose(level: Level) -> tuple[Array, Array]:
            if level.depth:
                return strategy(level)
            return np.array([self._game.alphabet.index(letter)], np.int32), level.sizes

        return self._game.play_all(choose)
