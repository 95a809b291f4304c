"""A greedy strategy's games at every threshold of the heuristic, from its tree without it.

Candidates only shrink, so once the heuristic is on it stays on. At threshold T the play is the plain tree's down to the
highest positions with fewer than T candidates, and from there it guesses only candidates. Those are legal in any mode.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from guesslab._studies.wordle.game.game import Game
from guesslab._studies.wordle.game.greedy import Greedy
from guesslab._trees.tree import Tree

Guesses = tuple[int, ...]


class Change(NamedTuple):
    """The game for one answer, from this threshold up to that of the answer's next change."""

    answer: int
    threshold: int
    guesses: Guesses


class Heuristic:
    def __init__(self, game: Game, greedy: Greedy) -> None:
        self._matrix = game.matrix
        self._greedy = greedy
        self._guess_of: list[int] = game.matrix.guess_of.tolist()
        self._always_on: dict[tuple[int, ...], list[tuple[int, Guesses]]] = {}

    def changes(self, plain: Tree, forced: int) -> list[Change]:
        """Each answer's plain game at threshold 0, then its others in order. The first `forced` guesses are given."""
        games = [tuple(moves[:cost]) for moves, cost in zip(plain.moves().tolist(), plain.costs.tolist(), strict=True)]
        changes = [Change(answer, 0, game) for answer, game in enumerate(games)]
        latest = list(games)
        for members, depth in self._overruled(plain, forced):
            played = games[members[0]][:depth]
            for answer, rest in self._play_always_on(members):
                if played + rest != latest[answer]:
                    latest[answer] = played + rest
                    changes.append(Change(answer, len(members) + 1, latest[answer]))
        return changes

    def _overruled(self, plain: Tree, forced: int) -> Iterator[tuple[tuple[int, ...], int]]:
        """The candidates and the depth, deepest first, wherever the strategy guesses a word that is no candidate.

        Elsewhere its guess is the best of the candidates too, so the heuristic changes nothing.
        """
        nodes = plain.along_paths(np.arange(len(plain.move)))
        obeyed = np.zeros(len(plain.move), bool)
        obeyed[plain.parent[plain.leaf]] = True
        for depth in reversed(range(forced, nodes.shape[1] - 1)):
            groups = defaultdict(list)
            answers = np.flatnonzero((plain.costs > depth) & ~obeyed[nodes[:, depth]])
            for answer, node in zip(answers.tolist(), nodes[answers, depth].tolist(), strict=True):
                groups[node].append(answer)
            yield from ((tuple(members), depth) for members in groups.values())

    def _play_always_on(self, members: tuple[int, ...]) -> list[tuple[int, Guesses]]:
        """Each candidate, with the guesses that find it."""
        if len(members) == 1:
            return [(members[0], (self._guess_of[members[0]],))]
        if members not in self._always_on:
            candidates = np.array(members, np.int32)
            guess = self._greedy.choose(candidates, self._matrix.allowed, len(members) + 1)
            classes = defaultdict(list)
            for member, reply in zip(members, self._matrix.replies[candidates, guess].tolist(), strict=True):
                classes[reply].append(member)
            self._always_on[members] = [
                (answer, rest if rest == (guess,) else (guess, *rest))
                for part in classes.values()
                for answer, rest in self._play_always_on(tuple(part))
            ]
        return self._always_on[members]
