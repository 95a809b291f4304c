"""The strategies that need no search: letters in order of frequency, or by how they split the candidates."""

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, kernel
from guesslab._studies.letters.game.game import LetterGame, undecided
from guesslab._trees.entropy import entropy_weights
from guesslab._trees.tree import STOP, Level, Strategy


class Frequency:
    """One play of `frequency`, or of `frequency-hits`, for which a miss rules out nothing.

    Each position has a slice of `believed`: the words that the player still counts as candidates.
    """

    def __init__(self, game: LetterGame, hits_only: bool) -> None:
        self._game = game
        self._hits_only = hits_only
        self.idle = np.empty(0, bool)  # for each position so far
        self._order = game.frequency_order

    def __call__(self, level: Level) -> tuple[Array, Array]:
        if level.depth == 0:
            self._tried = np.zeros((len(level.parent), len(self._order)), bool)
        else:
            self._tried = self._tried[level.parent]
            self._tried[np.arange(len(level.move)), level.move] = True
        if level.depth == 0 or not self._hits_only:
            self._believed = level.members
            self._starts = level.starts
        else:
            self._narrow_beliefs(level)
        moves = np.empty(len(level.parent), np.int32)
        idle = np.zeros(len(moves), bool)
        _ask(self._game.replies, self._order, self._believed, self._starts, self._tried, moves, idle)
        self.idle = np.append(self.idle, idle)
        return moves, np.diff(self._starts)

    def _narrow_beliefs(self, level: Level) -> None:
        positions = self._game.positions
        revealed = positions[level.witness, level.move]
        above = (positions, self._believed, self._starts, level.parent, level.move, revealed)
        starts = np.zeros(len(level.parent) + 1, np.int64)
        _narrow(*above, starts, np.empty(0, np.int32))
        believed = np.empty(starts[-1], np.int32)
        _narrow(*above, starts, believed)
        self._believed = believed
        self._starts = starts


@kernel
def _narrow(
    positions: Array,
    above: Array,
    above_starts: Array,
    parent: Array,
    move: Array,
    revealed: Array,
    starts: Array,
    believed: Array,
) -> None:
    """Keep the words with the letter at every revealed position. With no room in `believed`, only count."""
    kept = 0
    for node in range(len(parent)):
        for word in above[above_starts[parent[node]] : above_starts[parent[node] + 1]]:
            if positions[word, move[node]] & revealed[node] == revealed[node]:
                if len(believed):
                    believed[kept] = word
                kept += 1
        starts[node + 1] = kept


@kernel
def _ask(replies: Array, order: Array, believed: Array, starts: Array, tried: Array, moves: Array, idle: Array) -> None:
    """Some letter is always left: two candidates differ somewhere, so not all of the secret is revealed."""
    for node in range(len(moves)):
        words = believed[starts[node] : starts[node + 1]]
        moves[node] = STOP
        if len(words) == 1:
            continue
        for letter in order:
            if not tried[node, letter]:
                moves[node] = letter
                break
        idle[node] = True
        for word in words:
            if replies[word, moves[node]]:
                idle[node] = False
                break


def greedy(game: LetterGame, name: str) -> Strategy:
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
