"""Which letters are worth trying in a position, judged by the sizes of their classes alone."""

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, inlined
from guesslab._studies.letters.solver.splits import SIZE, Splitter
from guesslab._trees.memo import IMPOSSIBLE

QUESTIONS, MISSES, LOSSES = range(3)
AIMS = {"total": QUESTIONS, "misses": MISSES, "lost": LOSSES}
# The rows of a survey, which has a column for each letter. Its HITS stop before index END of those present.
# FLOOR bounds the cost of its classes, and TOTAL that of asking it. OPEN classes are not solved yet.
MISSED, HITS, END, LARGEST, FLOOR, TOTAL, OPEN = range(7)
SURVEY_ROWS = 7


@inlined
def survey(splitter: Splitter, level: int, size: int, letters: Array) -> None:
    """Sum up the level's tally by letter."""
    for letter in range(letters.shape[1]):
        letters[MISSED, letter] = size
        letters[HITS, letter] = letters[LARGEST, letter] = 0
    for index in range(splitter.kinds[level]):
        hit = splitter.present[level, index]
        words, letter = splitter.classes[level, hit, SIZE], splitter.letter_of[hit]
        letters[MISSED, letter] -= words
        letters[HITS, letter] += 1
        letters[END, letter] = index + 1
        letters[LARGEST, letter] = max(letters[LARGEST, letter], words)
    for letter in range(letters.shape[1]):
        letters[LARGEST, letter] = max(letters[LARGEST, letter], letters[MISSED, letter])


@inlined
def charge_of(aim: int, size: int, missed: int, lives: int) -> int:
    if aim == QUESTIONS:
        return size
    return missed if aim == MISSES or lives == 1 else 0


@inlined
def least_total(letters: Array) -> int:
    least = IMPOSSIBLE
    for letter in range(letters.shape[1]):
        least = min(least, letters[TOTAL, letter])
    return least


@inlined
def fill_totals(aim: int, size: int, lives: int, letters: Array) -> int:
    """A letter's total is IMPOSSIBLE if another letter is sure to do as well. Return the least."""
    splitting = 0
    free = last = -1
    for letter in range(letters.shape[1]):
        splits = letters[LARGEST, letter] < size
        splitting += splits
        last = max(last, letter if splits else -1)
        free = max(free, letter if splits & (letters[MISSED, letter] == 0) else -1)
    # A letter that parts few words from the rest can wait until the rest's best tree has led each of the few
    # to a leaf. That takes fewer turns than there are splitting letters, or words in the rest. The few and
    # their leaves then pay for the letter, and all other words save it. With one word, waiting is no worse.
    fewest = 1 if aim == LOSSES else max(2, as_int(np.uint32(size + splitting) // np.uint32(splitting + 1)))
    only = last  # not every letter can wait; if each parts one word, then all trees cost the same
    if aim != QUESTIONS and free >= 0:
        # No word misses it, so it charges nothing and costs no life, and its classes cost no more than the set does.
        only = free
        fewest = size + 1
    least = IMPOSSIBLE
    for letter in range(letters.shape[1]):
        missed, largest = letters[MISSED, letter], letters[LARGEST, letter]
        parted = size - (largest if aim == QUESTIONS else missed)
        total = charge_of(aim, size, missed, lives) + letters[FLOOR, letter]
        total = IMPOSSIBLE if (parted < fewest) | (largest == size) else total
        letters[TOTAL, letter] = total
        least = min(least, total)
    if least == IMPOSSIBLE:
        least = letters[TOTAL, only] = charge_of(aim, size, letters[MISSED, only], lives) + letters[FLOOR, only]
    return least
