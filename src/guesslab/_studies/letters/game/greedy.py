"""The strategies that score each letter's split of the candidates."""

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, kernel
from guesslab._studies.letters.game.game import Game, undecided
from guesslab._trees.entropy import entropy_weights
from guesslab._trees.tree import Level, Strategy


def greedy(game: Game, name: str) -> Strategy:
    """`entropy` or `coverage`."""
    weights = entropy_weights(int(np.bincount(game.lengths).max()))
    tally = np.zeros(int(game.replies.max()) + 1, np.int32)

    def strategy(level: Level) -> tuple[Array, Array]:
        moves = undecided(level)
        _choose(game.replies, level.members, level.starts, name == "coverage", weights, tally, moves)
        return moves, level.sizes

    return strategy


@kernel
def _choose(
    replies: Array, members: Array, starts: Array, coverage: bool, weights: Array, tally: Array, moves: Array
) -> None:
    """The lowest score wins. Letters are tried in order and must be strictly better, so ties are alphabetical."""
    for node in range(len(moves)):
        words = members[starts[node] : starts[node + 1]]
        if len(words) == 1:
            continue
        best = 1 << 62
        for letter in range(replies.shape[1]):
            for word in words:
                tally[replies[word, letter]] += 1
            splits = tally[replies[words[0], letter]] < len(words)
            misses = as_int(tally[0])
            spread = 0
            for word in words:
                spread += weights[tally[replies[word, letter]]]
                tally[replies[word, letter]] = 0
            score = misses if coverage else spread
            if splits and score < best:
                best, moves[node] = score, letter
