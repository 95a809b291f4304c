"""How every allowed word splits a set of answers, and the words in order of entropy."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import kernel
from guesslab._base.lanes import LANES
from guesslab._studies.wordle.game.game import Game, ReplyMatrix, once_per_game
from guesslab._studies.wordle.game.weighted import TIED_BITS, weighted_splits
from guesslab._trees.entropy import bits, entropy_weights


class Openers(NamedTuple):
    """Columns in order of entropy, highest first. Ties go to the heaviest answer, then alphabetical."""

    guess: Array
    entropy: Array
    classes: Array
    smallest: Array
    largest: Array


def split_statistics(matrix: ReplyMatrix, members: Array, class_costs: Array) -> Array:
    """[statistic, guess]: the sum of the classes' costs, their number, the smallest and the largest."""
    stats = np.zeros((4, matrix.replies.shape[1]), np.int64)
    _measure(matrix.replies, members, class_costs, np.zeros((reply_range(matrix), LANES), np.uint16), stats)
    return stats


def reply_range(matrix: ReplyMatrix) -> int:
    """A number above every reply, whether replies are pattern codes or numbered classes."""
    codes: int = 3 ** matrix.letters.shape[1]
    return codes if codes <= 2**16 else len(matrix.guess_of)


@once_per_game
def rank_openers(game: Game) -> Openers:
    matrix = game.matrix
    size = len(game.lists.answers)
    guesses = len(game.lists.guesses)
    class_costs = entropy_weights(size)
    place, classes, smallest, largest = split_statistics(matrix, game.everyone, class_costs)[:, :guesses]
    entropy = bits(place, size, class_costs)
    if matrix.weighted:
        entropy = weighted_splits(matrix, game.everyone, np.arange(guesses)).entropy
        descending = np.argsort(-entropy)
        place[descending] = np.cumsum(np.diff(entropy[descending], prepend=np.inf) < -TIED_BITS)
    own_weight = np.zeros(guesses, np.int64)
    own_weight[matrix.guess_of] = matrix.weights
    order = np.lexsort((-own_weight, place))
    return Openers(order, entropy[order], classes[order], smallest[order], largest[order])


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
