"""The strategies that look one guess ahead."""

from functools import cached_property
from typing import Any

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_bool, as_int, helper, inlined, kernel
from guesslab._base.lanes import LANES, first_lane, load, spread, where_greater
from guesslab._studies.wordle.game.game import ReplyMatrix, guesses_in
from guesslab._studies.wordle.game.openers import reply_range, split_statistics
from guesslab._studies.wordle.game.strategies import STRATEGIES
from guesslab._studies.wordle.game.weighted import best_by_weight
from guesslab._trees.counting import Scratch, count_classes, new_scratch


class Greedy:
    """Picks the legal guess with the lowest score: the sum, or the largest, of a cost for each class.

    Ties go to the heaviest candidate, and then to the first in the alphabet.
    """

    def __init__(self, matrix: ReplyMatrix, strategy: str = "entropy", **args: Any) -> None:
        record = STRATEGIES[strategy]
        assert record.class_cost, f"a search finds the tree of {strategy}"
        self._costs = record.class_cost(np.arange(len(matrix.guess_of) + 2), **{**record.parameters, **args})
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
        elif len(members) > reply_range(matrix):
            tied = self._best_by_histogram(members, matrix.guess_of[members] if only_candidates else guesses_in(legal))
        else:
            state = (self._costs, self._largest, self._scratch, self._counts, self._tally)
            return _choose(matrix, members, legal, only_candidates, *state)
        candidates = matrix.guess_of[members]
        return int(next(iter(candidates[np.isin(candidates, tied)]), tied[0]))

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
