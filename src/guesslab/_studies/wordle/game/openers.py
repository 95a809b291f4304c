"""How every allowed word splits all the answers."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import kernel
from guesslab._base.lanes import LANES
from guesslab._kit.trees.entropy import bits, entropy_weights
from guesslab._studies.wordle.game.game import Board, Game


class Openers(NamedTuple):
    """Columns in order of entropy, highest first. Ties go to an answer, then alphabetical."""

    guess: Array
    entropy: Array
    classes: Array
    smallest: Array
    largest: Array


def split_statistics(board: Board, members: Array, weights: Array) -> Array:
    """[statistic, guess]: the sum of the classes' weights, their number, the smallest and the largest."""
    stats = np.zeros((4, board.replies.shape[1]), np.int64)
    _measure(board.replies, members, weights, np.zeros((reply_range(board), LANES), np.uint16), stats)
    return stats


def reply_range(board: Board) -> int:
    """A number above every reply, whether replies are pattern codes or numbered classes."""
    codes: int = 3 ** board.letters.shape[1]
    return codes if codes <= 2**16 else len(board.guess_of)


def rank_openers(game: Game) -> Openers:
    size = len(game.lists.answers)
    weights = entropy_weights(size)
    stats = split_statistics(game.board, game.everyone, weights)[:, : len(game.lists.guesses)]
    outsider = np.ones(stats.shape[1], bool)
    outsider[game.board.guess_of] = False
    order = np.lexsort((outsider, stats[0]))
    weight_sum, classes, smallest, largest = stats[:, order]
    return Openers(order, bits(weight_sum, size, weights), classes, smallest, largest)


@kernel
def _measure(replies: Array, members: Array, weights: Array, tally: Array, stats: Array) -> None:
    """Histogram a block of guesses together, since their replies to one answer share a cache line."""
    for start in range(0, replies.shape[1], LANES):
        for answer in members:
            row = replies[answer, start : start + LANES]
            for lane in range(LANES):
                tally[row[lane], lane] += 1
        for reply in range(len(tally)):
            for lane in range(LANES):
                size, guess = tally[reply, lane], start + lane
                if size:
                    stats[0, guess] += weights[size]
                    stats[1, guess] += 1
                    stats[2, guess] = size if stats[1, guess] == 1 else min(stats[2, guess], size)
                    stats[3, guess] = max(stats[3, guess], size)
                    tally[reply, lane] = 0
