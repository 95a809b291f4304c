"""A vocabulary as the letter game sees it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from guesslab._base import limits
from guesslab._base.arrays import Array, spell
from guesslab._base.errors import GuesslabError
from guesslab._trees.tree import STOP, Level, Strategy, Tree, grow


class Game:
    """replies[word, letter] numbers the distinct sets of positions of each letter; 0 is a miss."""

    def __init__(self, words: Sequence[str], counts: Sequence[int] | Array) -> None:
        self.words = words
        self.counts = np.asarray(counts, np.int64)
        self.alphabet, self.letters = spell(words)
        if len(self.alphabet) > limits.LETTER_GAME_ALPHABET:
            raise GuesslabError(
                f"the words use {len(self.alphabet):,} different letters; "
                f"the letter game's limit is {limits.LETTER_GAME_ALPHABET}"
            )
        self.lengths = (self.letters >= 0).sum(axis=1)
        self.positions = np.zeros((len(words), len(self.alphabet)), np.int64)
        for position, column in enumerate(self.letters.T):
            long_enough = np.flatnonzero(column >= 0)
            self.positions[long_enough, column[long_enough]] |= 1 << position
        self.replies = np.zeros(self.positions.shape, np.int32)
        for letter, column in enumerate(self.positions.T):
            hits = np.flatnonzero(column)
            self.replies[hits, letter] = np.unique(column[hits], return_inverse=True)[1] + 1

    @cached_property
    def frequency_order(self) -> Array:
        """Letters by their occurrences in the corpus, ties alphabetical."""
        # Python's integers, since counts from a web-scale table can overflow 64 bits when summed.
        halves = [(part @ np.bitwise_count(self.positions)).tolist() for part in np.divmod(self.counts, 1 << 30)]
        occurrences = [(high << 30) + low for high, low in zip(*halves, strict=True)]
        return np.array(sorted(range(len(occurrences)), key=lambda letter: -occurrences[letter]), np.int32)

    def play_all(self, strategy: Strategy) -> Tree:
        return grow(self.replies, self.lengths, strategy)

    def misses(self, tree: Tree) -> Array:
        """For each word, the questions whose reply had no position."""
        node = tree.parent[tree.leaf]
        misses = np.zeros(len(self.words), np.int32)
        word = np.arange(len(node))
        while len(node):
            word = word[node >= 0]
            node = node[node >= 0]
            misses[word] += self.replies[word, tree.move[node]] == 0
            node = tree.parent[node]
        return misses

    def scores(self, tree: Tree, lives: int) -> dict[str, Array]:
        """For each aim, what each word adds to it."""
        misses = self.misses(tree)
        return {"total": tree.costs, "misses": misses, "lost": misses >= lives}

    def questions(self, tree: Tree, secrets: Array | None = None) -> list[str]:
        """For each secret, the letters asked, as one string."""
        moves = tree.moves(secrets)
        if not moves.shape[1]:
            return [""] * len(moves)
        points = np.array([*map(ord, self.alphabet), 0], np.uint32)  # STOP picks the padding at the end
        asked: list[str] = points[moves].view(f"U{moves.shape[1]}").ravel().tolist()
        return asked


def undecided(level: Level) -> Array:
    """Moves for a strategy to fill in: STOP where one candidate is left, and 0 elsewhere."""
    return np.where(level.sizes > 1, 0, STOP).astype(np.int32)
