"""A quick proof that a guess cannot keep the cap.

The trap is the largest family of answers that differ in one place only, such as bills, fills, gills and so on. A guess
singles out a few of them, and leaves the rest in one class. So a table over the family's subsets can say how many
guesses each needs at least, where the search would try thousands of guesses that all fail alike. Further candidates
and hard mode only make a position harder, so the table holds for every position that has the subset.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import inlined, kernel
from guesslab._base.reference import by_reference
from guesslab._studies.wordle.game.game import Game, once_per_game
from guesslab._studies.wordle.solver.arranged import arranged

_MOST_WORDS = 20  # the table has a row for each subset


@by_reference
class Trap(NamedTuple):
    """A subset of the family is an integer with a bit for each word. Words have the search's own numbers."""

    bit: Array  # of each answer; 0 outside the family
    unsplit: Array  # of each guess: the largest class that it leaves of the family
    needs: Array  # of each subset: no play is sure to win in fewer guesses


@once_per_game
def trap_of(game: Game) -> Trap:
    order = arranged(game)
    family = order.answer_place[_largest_family(game.lists.answers)[:_MOST_WORDS]]
    bits = 1 << np.arange(len(family))
    bit = np.zeros(len(order.answer_place), np.int64)
    bit[family] = bits

    replies = order.matrix.replies[family, : len(order.guesses)]
    classes = np.array([bits @ (replies == row) for row in replies])  # [word, guess]: the class that holds the word
    classes[np.arange(len(family)), order.matrix.guess_of[family]] = 0  # a word that is guessed is won
    unsplit = classes[np.bitwise_count(classes).argmax(axis=0), np.arange(classes.shape[1])]

    needs = np.zeros(1 << len(family), np.uint8)
    _count_needs(_smallest_sets(unsplit), needs)
    return Trap(bit, unsplit, needs)


@inlined
def trapped_words(trap: Trap, members: Array) -> int:
    subset = 0
    for member in members:
        subset |= trap.bit[np.uint32(member)]
    return subset


@inlined
def breaks_cap(trap: Trap, subset: int, guess: int, left: int) -> bool:
    """`left` includes this guess."""
    too_many: bool = trap.needs[subset & trap.unsplit[guess]] >= left
    return too_many


def _largest_family(answers: list[str]) -> list[int]:
    families = defaultdict(list)
    for number, word in enumerate(answers):
        for place in range(len(word)):
            families[word[:place], word[place + 1 :]].append(number)
    return max(families.values(), key=len)


def _smallest_sets(sets: Array) -> Array:
    """Those that contain no other. A guess that leaves more than another does cannot lower a need."""
    distinct = np.unique(sets)
    return np.array([one for one in distinct if np.count_nonzero(distinct & one == distinct) == 1])


@kernel
def _count_needs(unsplit: Array, needs: Array) -> None:
    for subset in range(1, len(needs)):
        least = _MOST_WORDS
        for left_over in unsplit:
            if subset & left_over != subset:
                least = min(least, needs[subset & left_over])
        several = subset & (subset - 1)  # then a guess that tells them all apart still wins only one
        needs[subset] = 1 + max(least, 1) if several else 1
