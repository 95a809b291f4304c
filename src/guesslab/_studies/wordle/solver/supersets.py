"""Ceilings on merit that thousands of openers share.

A tile states a fact about every word of its class: the letter is absent, is there, or is elsewhere. The
answers that fit two of those facts are a superset of the class, seldom more than twice as large, and no guess
has more merit in the class than in it. Outside normal mode the superset's guesses are those that hard mode
allows after the two tiles, which include all that are legal in the class. Merit has nothing to do with the cap.
"""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import inlined
from guesslab._base.reference import by_reference
from guesslab._studies.wordle.game.game import Game, ReplyMatrix, once_per_game
from guesslab._studies.wordle.solver.arranged import arranged

NO_FACT = 0  # true of every word; it stands for the facts about rare letters
_MOST_FACTS = 400


@by_reference
class Supersets(NamedTuple):
    fact: Array  # [letter, 0 if absent, 1 + position if there, 1 + length + position if elsewhere]
    answers: Array  # [fact, answer]: whether it fits
    guesses: Array  # [fact, block]: those that stay legal
    sizes: Array  # [fact, fact]
    # [pair of facts, block]: one more than the block's top merit, or 0 until it is needed. Threads share this
    # without a lock: they all write the same numbers, and work out any row again that still holds a 0.
    ceilings: Array


@once_per_game
def supersets(game: Game, restricted: bool) -> Supersets:
    """`restricted` is for hard and strict mode."""
    order = arranged(game)
    matrix = order.matrix
    length = game.lists.length
    spelt = matrix.letters[matrix.guess_of]
    fact = np.full((len(game.alphabet), 2 * length + 1), NO_FACT, np.int32)
    answers, guesses = [np.ones(len(spelt), bool)], [matrix.allowed]
    for letter in np.argsort(-np.bincount(spelt.ravel()), kind="stable")[: _MOST_FACTS // fact.shape[1]]:
        there = (spelt == letter).T
        present = there.any(axis=0)
        fact[letter] = np.arange(fact.shape[1]) + len(answers)
        answers += [~present, *there, *(present & ~there)]
        guesses += [matrix.allowed, *matrix.placed[:, letter], *[matrix.holding[0, letter]] * length]
    fits = np.array(answers)
    words = np.packbits(fits, axis=1)
    sizes = np.array([np.bitwise_count(words & row).sum(axis=1, dtype=np.int32) for row in words])
    ceilings = np.zeros((len(fits) * (len(fits) + 1) // 2, len(matrix.allowed)), order.ceilings.dtype)
    return Supersets(fact, fits, np.array(guesses if restricted else [matrix.allowed] * len(fits)), sizes, ceilings)


@inlined
def _fact_of(sets: Supersets, matrix: ReplyMatrix, guess: int, answer: int, position: int) -> int:
    length = matrix.letters.shape[1]
    letter = matrix.letters[guess, position]
    kind = 0
    for other in range(length):
        if matrix.letters[answer, other] == letter:
            kind = 1 + length + position
    if matrix.letters[answer, position] == letter:
        kind = 1 + position
    fact: int = sets.fact[letter, kind]
    return fact


@inlined
def narrowest(sets: Supersets, matrix: ReplyMatrix, guess: int, member: int) -> tuple[int, int]:
    """The two facts, the higher first, that leave the fewest answers, from a guess's tiles against one member."""
    answer = matrix.guess_of[member]
    high = NO_FACT
    low = NO_FACT
    for position in range(matrix.letters.shape[1]):
        first = _fact_of(sets, matrix, guess, answer, position)
        for other in range(position):
            second = _fact_of(sets, matrix, guess, answer, other)
            if sets.sizes[first, second] < sets.sizes[high, low]:
                high = max(first, second)
                low = min(first, second)
    return high, low
