"""How guesses split a set of answers, by size and by weight, and the openers in order of entropy."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import kernel
from guesslab._base.lanes import LANES
from guesslab._engine.game import Game, ReplyMatrix, guesses_in, once_per_game
from guesslab._trees.entropy import bits, entropy_weights

TIED_BITS = 1e-9
_ROUNDING = 1e-10  # more than a sum of floats can be off by


class OpenerRanking(NamedTuple):
    """Columns in order of entropy, highest first. Ties go to the heaviest answer, then alphabetical."""

    guess: Array
    entropy: Array
    classes: Array
    smallest: Array
    largest: Array


def split_statistics(matrix: ReplyMatrix, members: Array, class_costs: Array) -> Array:
    """[statistic, guess]: the sum of the classes' costs, their number, the smallest and the largest."""
    stats = np.zeros((4, matrix.replies.shape[1]), np.int64)
    _measure(matrix.replies, members, class_costs, np.zeros((matrix.kinds, LANES), np.uint16), stats)
    return stats


@once_per_game
def rank_openers(game: Game) -> OpenerRanking:
    matrix = game.matrix
    size = len(game.lists.answers)
    guesses = len(game.lists.guesses)
    class_costs = entropy_weights(size)
    place, classes, smallest, largest = split_statistics(matrix, game.start.members, class_costs)[:, :guesses]
    entropy = bits(place, size, class_costs)
    if matrix.weighted:
        entropy = weighted_splits(matrix, game.start.members, np.arange(guesses)).entropy
        descending = np.argsort(-entropy)
        place[descending] = np.cumsum(np.diff(entropy[descending], prepend=np.inf) < -TIED_BITS)
    own_weight = np.zeros(guesses, np.int64)
    own_weight[matrix.guess_of] = matrix.weights
    order = np.lexsort((-own_weight, place))
    return OpenerRanking(order, entropy[order], classes[order], smallest[order], largest[order])


@kernel
def _measure(replies: Array, members: Array, class_costs: Array, tally: Array, stats: Array) -> None:
    """Histogram a block of guesses together, since their replies to one answer share a cache line."""
    for start in range(0, replies.shape[1], LANES):
        for answer in members:
            row = replies[answer, start : start + LANES]
            for lane in range(LANES):
                tally[row[lane], lane] += 1
        for reply in range(len(tally)):
            for lane in range(LANES):
                size = tally[reply, lane]
                guess = start + lane
                if size:
                    stats[0, guess] += class_costs[size]
                    stats[1, guess] += 1
                    stats[2, guess] = size if stats[1, guess] == 1 else min(stats[2, guess], size)
                    stats[3, guess] = max(stats[3, guess], size)
                    tally[reply, lane] = 0


class Splits(NamedTuple):
    """A value for each guess."""

    entropy: Array
    squares: Array  # the sum of the classes' squared weights, rounded
    heaviest: Array  # the sum of each class's heaviest member


def weighted_splits(matrix: ReplyMatrix, members: Array, guesses: Array) -> Splits:
    splits = Splits(np.zeros(len(guesses)), np.zeros(len(guesses)), np.zeros(len(guesses), np.int64))
    members = members[np.argsort(-matrix.weights[members], kind="stable")]
    tally, seen = np.zeros(256**matrix.replies.itemsize, np.int64), np.zeros(len(members), np.int64)
    _weigh(matrix.replies, members, matrix.weights[members], guesses.astype(np.int64), tally, seen, splits)
    return splits


def best_by_weight(matrix: ReplyMatrix, members: Array, legal: Array | None, score: str) -> Array:
    """The guesses that tie for the best `entropy` or `squares`. Without `legal`, only the candidates compete."""
    guesses = matrix.guess_of[members]
    splits = weighted_splits(matrix, members, guesses)
    # Nothing beats a candidate that tells all the words apart.
    if legal is not None and splits.heaviest.max() < matrix.weights[members].sum():
        guesses = guesses_in(legal)
        splits = weighted_splits(matrix, members, guesses)
    if score == "entropy":
        return guesses.compress(splits.entropy >= splits.entropy.max() - TIED_BITS)
    least = splits.squares.min()
    if least < 2**52:  # nothing was rounded
        return guesses.compress(splits.squares == least)
    near = guesses[splits.squares <= least * (1 + _ROUNDING)]
    exact = [_exact_squares(matrix, members, guess) for guess in near.tolist()]
    tied: Array = near[np.array(exact, object) == min(exact)]
    return tied


def _exact_squares(matrix: ReplyMatrix, members: Array, guess: int) -> int:
    classes: dict[int, int] = {}
    for reply, weight in zip(matrix.replies[members, guess].tolist(), matrix.weights[members].tolist(), strict=True):
        classes[reply] = classes.get(reply, 0) + weight
    return sum(weight * weight for weight in classes.values())


@kernel
def _weigh(
    replies: Array, members: Array, weights: Array, guesses: Array, tally: Array, seen: Array, splits: Splits
) -> None:
    total = weights.sum()
    for index, guess in enumerate(guesses):
        classes = 0
        for row in range(len(members)):
            reply = replies[np.uint32(members[row]), np.uint32(guess)]
            if not tally[reply]:
                seen[classes] = reply
                classes += 1
                splits.heaviest[index] += weights[row]
            tally[reply] += weights[row]
        for reply in seen[:classes]:
            splits.entropy[index] += tally[reply] / total * np.log2(total / tally[reply])
            splits.squares[index] += float(tally[reply]) ** 2
            tally[reply] = 0
