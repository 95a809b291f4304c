"""The strategies that look one guess ahead, and their games at every threshold of the heuristic."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_bool, as_int, helper, inlined, kernel
from guesslab._base.lanes import LANES, first_lane, load, spread, where_greater
from guesslab._engine.game import Chooser, Game, ReplyMatrix, guesses_in
from guesslab._engine.splits import best_by_weight, split_statistics
from guesslab._engine.strategies import STRATEGIES
from guesslab._trees.counting import Scratch, count_classes, new_scratch
from guesslab._trees.tree import Tree

Guesses = tuple[int, ...]


class Greedy:
    """Picks the legal guess with the lowest score: the sum, or the largest, of a cost for each class.

    Ties go to the heaviest candidate, and then to the first in the alphabet.
    """

    def __init__(self, matrix: ReplyMatrix, strategy: str = "entropy") -> None:
        record = STRATEGIES[strategy]
        assert record.class_cost, f"a search finds the tree of {strategy}"
        self._costs = record.class_cost(np.arange(len(matrix.guess_of) + 2))
        self._largest = record.only_largest
        self._by_weight = record.by_weight
        self._matrix = matrix
        self._weighted = matrix.weighted
        self._scratch = new_scratch(matrix.replies)
        self._counts = np.zeros(matrix.replies.shape[1], matrix.replies.dtype)
        self._tally = np.zeros(len(self._scratch.stamps), np.uint32)

    def choose(self, members: Array, legal: Array, threshold: int = 0) -> int:
        matrix = self._matrix
        if self._weighted:
            members = members[np.argsort(-matrix.weights[members], kind="stable")]
        if len(members) <= 2:
            return int(matrix.guess_of[members[0]])
        only_candidates = len(members) < threshold
        if self._weighted and self._by_weight:
            tied = best_by_weight(matrix, members, None if only_candidates else legal, self._by_weight)
        elif len(members) > matrix.kinds:
            tied = self._best_by_histogram(members, matrix.guess_of[members] if only_candidates else guesses_in(legal))
        else:
            state = (self._costs, self._largest, self._scratch, self._counts, self._tally)
            return _choose(matrix, members, legal, only_candidates, *state)
        candidates = matrix.guess_of[members]
        return int(next(iter(candidates[np.isin(candidates, tied)]), tied[0]))

    def chooser(self, threshold: int = 0) -> Chooser:
        return lambda position: self.choose(position.members, position.legal, threshold)

    def _best_by_histogram(self, members: Array, guesses: Array) -> Array:
        """Among so many candidates the number of classes would rule out few guesses, so all are scored."""
        at_start = len(members) == len(self._matrix.guess_of)
        scores = (self._first_scores if at_start else self._scores(members))[guesses]
        tied: Array = guesses[scores == scores.min()]
        return tied

    @cached_property
    def _first_scores(self) -> Array:
        return self._scores(np.arange(len(self._matrix.guess_of), dtype=np.int32))

    def _scores(self, members: Array) -> Array:
        cost_sum, _, _, largest = split_statistics(self._matrix, members, self._costs)
        scores: Array = largest if self._largest else cost_sum
        return scores


@inlined
def _score(replies: Array, members: Array, guess: int, costs: Array, largest: bool, tally: Array) -> int:
    for member in members:
        tally[replies[np.uint32(member), np.uint32(guess)]] += 1
    score = 0
    for member in members:
        reply = replies[np.uint32(member), np.uint32(guess)]
        score = max(score, costs[tally[reply]]) if largest else score + costs[tally[reply]]
        tally[reply] = 0
    return score


@helper
def _hopeless_classes(size: int, score: int, costs: Array, largest: bool) -> int:
    """The most classes with which no split beats the score. Costs are convex, so even splits are best."""
    for classes in range(1, size + 1):
        small, larger = divmod(size, classes)
        even = (classes - larger) * costs[small] + larger * costs[small + 1]
        if (costs[small + (larger > 0)] if largest else even) < score:
            return classes - 1
    return size


@kernel
def _choose(
    matrix: ReplyMatrix,
    members: Array,
    legal: Array,
    only_candidates: bool,
    costs: Array,
    largest: bool,
    scratch: Scratch,
    counts: Array,
    tally: Array,
) -> int:
    """Candidates go first and in order, and a later guess must be strictly better: that is the tie rule."""
    replies = matrix.replies
    size = len(members)
    best = 1 << 62
    best_guess = -1
    for member in members:
        guess = as_int(matrix.guess_of[member])
        score = _score(replies, members, guess, costs, largest, tally)
        if score < best:
            best, best_guess = score, guess
    floor = _hopeless_classes(size, best, costs, largest)
    if only_candidates or floor == size:
        return best_guess
    # Only a guess with enough classes can beat the best candidate, and counting is far cheaper than scoring.
    count_classes(replies, members, legal, scratch, counts, floor, as_bool(False))
    for block in range(len(legal)):
        mask = where_greater(load(counts, block * LANES), spread(counts, floor))
        while mask:
            guess = block * LANES + first_lane(mask)
            mask &= mask - 1
            score = _score(replies, members, guess, costs, largest, tally)
            if score < best:
                best, best_guess = score, guess
                floor = _hopeless_classes(size, best, costs, largest)
    return best_guess


class Change(NamedTuple):
    """The game for one answer, from this threshold up to that of the answer's next change."""

    answer: int
    threshold: int
    guesses: Guesses


class Heuristic:
    """A greedy strategy's games at every threshold, from its tree without the heuristic.

    Candidates only shrink, so once the heuristic is on it stays on. At threshold T the play is the plain tree's down to
    the highest positions with fewer than T candidates, and from there it guesses only candidates, which are legal.
    """

    def __init__(self, game: Game, greedy: Greedy) -> None:
        self._matrix = game.matrix
        self.greedy = greedy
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
            guess = self.greedy.choose(candidates, self._matrix.allowed, len(members) + 1)
            classes = defaultdict(list)
            for member, reply in zip(members, self._matrix.replies[candidates, guess].tolist(), strict=True):
                classes[reply].append(member)
            self._always_on[members] = [
                (answer, rest if rest == (guess,) else (guess, *rest))
                for part in classes.values()
                for answer, rest in self._play_always_on(tuple(part))
            ]
        return self._always_on[members]
