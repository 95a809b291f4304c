"""Two shortcuts for a game that knows more than its matrix. The search is right without them.

Supersets are ceilings on merit that thousands of openers share. The answers that fit two facts of a reply are a
superset of its class, and no guess has more merit in the class than in it. Merit has nothing to do with the cap.

The trap is a quick proof that a guess cannot keep the cap. A guess singles out a few words of a family, and leaves the
rest in one class. So a table over the family's subsets can say how many guesses each needs at least, where the search
would try thousands of guesses that all fail alike. Further candidates and fewer legal guesses only make a position
harder, so the table holds for every position that has the subset.
"""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import by_reference, inlined, kernel
from guesslab._engine.arranged import arranged
from guesslab._engine.game import NO_FACT, Clues, Game, once_per_game

_MOST_WORDS = 20  # the trap has a row for each subset


@by_reference
class Supersets(NamedTuple):
    clues: Clues
    answers: Array  # [fact, answer]: whether it fits
    sizes: Array  # [fact, fact]
    # [pair of facts, block]: one more than the block's top merit, or 0 until it is needed. Threads share this
    # without a lock: they all write the same numbers, and work out any row again that still holds a 0.
    ceilings: Array


@by_reference
class Trap(NamedTuple):
    """A subset of the family is an integer with a bit for each word. Words have the search's own numbers."""

    bit: Array  # of each answer; 0 outside the family
    unsplit: Array  # of each guess: the largest class that it leaves of the family
    needs: Array  # of each subset: no play is sure to win in fewer guesses


def or_none(clues: Clues | None, game: Game) -> Clues:
    """Kernels take clues without probes for none."""
    if clues is not None:
        return clues
    probes = np.zeros((len(game.lists.guesses), 0), np.int32)
    return Clues(probes, np.zeros((0, 0), np.uint8), np.zeros((0, 0), np.int32), game.matrix.allowed[None].copy())


@inlined
def fact_of(clues: Clues, guess: int, slot: int, answer: int) -> int:
    probe = clues.probes[guess, slot]
    fact: int = clues.facts[probe, clues.outcomes[probe, answer]]
    return fact


@once_per_game
def supersets(game: Game) -> Supersets:
    order = arranged(game)
    clues = or_none(game.supersets(*order.lists), game)
    fits = np.zeros((len(clues.legal), len(order.answer_place)), bool)
    fits[NO_FACT] = True
    for facts, outcomes in zip(clues.facts, clues.outcomes, strict=True):
        fits[facts[outcomes], np.arange(len(outcomes))] = True
    words = np.packbits(fits, axis=1)
    sizes = np.array([np.bitwise_count(words & row).sum(axis=1, dtype=np.int32) for row in words])
    ceilings = np.zeros((len(fits) * (len(fits) + 1) // 2, len(order.matrix.allowed)), order.ceilings.dtype)
    return Supersets(clues, fits, sizes, ceilings)


@inlined
def narrowest(sets: Supersets, guess: int, member: int) -> tuple[int, int]:
    """The two facts, the higher first, that leave the fewest answers, from a guess's reply to one member."""
    high = NO_FACT
    low = NO_FACT
    for slot in range(sets.clues.probes.shape[1]):
        first = fact_of(sets.clues, guess, slot, member)
        for other in range(slot):
            second = fact_of(sets.clues, guess, other, member)
            if sets.sizes[first, second] < sets.sizes[high, low]:
                high = max(first, second)
                low = min(first, second)
    return high, low


@once_per_game
def trap_of(game: Game) -> Trap:
    order = arranged(game)
    family = order.answer_place[list(game.family()[:_MOST_WORDS]) or [0]]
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
