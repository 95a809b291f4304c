"""A greedy strategy's total at every threshold of the heuristic, from its tree without it.

Candidates only shrink, so once the heuristic is on it stays on. At threshold T the play is the plain tree's down to the
highest positions with fewer than T candidates, and from there it guesses only candidates. Those are legal in any mode.
"""

from collections import Counter, defaultdict

import numpy as np

from guesslab._studies.wordle.game.game import Game
from guesslab._studies.wordle.game.greedy import Greedy
from guesslab._trees.tree import Tree


class ThresholdCurves:
    def __init__(self, game: Game, greedy: Greedy) -> None:
        self._matrix = game.matrix
        self._greedy = greedy
        self._weights: list[int] = game.matrix.weights.tolist()
        self._guess_of: list[int] = game.matrix.guess_of.tolist()
        self._always_on: dict[tuple[int, ...], int] = {}

    def changes(self, tree: Tree, forced: int) -> Counter[int]:
        """By threshold, how its total differs from that of the one before. The first `forced` guesses are given."""
        changes = Counter[int]()
        moves = tree.moves().tolist()

        def visit(members: tuple[int, ...], depth: int, above: int | None) -> None:
            """`above` is the parent's number of candidates, if the heuristic can change its move."""
            if len(members) <= 2 and depth >= forced:
                return  # one of them is guessed either way
            guess = moves[members[0]][depth]
            if depth >= forced:
                plain = sum(self._weights[member] * (costs[member] - depth) for member in members)
                difference = self._total_always_on(members) - plain
                changes[len(members) + 1] += difference
                if above is not None:
                    changes[above + 1] -= difference
            for part in self._classes(members, guess):
                visit(part, depth + 1, len(members) if depth >= forced else None)

        costs = tree.costs.tolist()
        visit(tuple(range(len(costs))), 0, None)
        return changes

    def first_guess_always_on(self) -> int:
        return self._choose(tuple(range(len(self._weights))))

    def _total_always_on(self, members: tuple[int, ...]) -> int:
        weights = [self._weights[member] for member in members]
        if len(members) <= 2:
            return 2 * sum(weights) - max(weights)
        if members not in self._always_on:
            parts = self._classes(members, self._choose(members))
            self._always_on[members] = sum(weights) + sum(map(self._total_always_on, parts))
        return self._always_on[members]

    def _choose(self, members: tuple[int, ...]) -> int:
        return self._greedy.choose(np.array(members, np.int32), self._matrix.allowed, len(members) + 1)

    def _classes(self, members: tuple[int, ...], guess: int) -> list[tuple[int, ...]]:
        """Those in which the game goes on."""
        classes = defaultdict(list)
        for member, reply in zip(members, self._matrix.replies[members, guess].tolist(), strict=True):
            if self._guess_of[member] != guess:
                classes[reply].append(member)
        return [tuple(part) for part in classes.values()]
