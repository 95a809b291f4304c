"""A lower bound on the questions for any n words of a set, from how many of them d questions can isolate at most.

Follow any tree along each letter's largest class. The letter asked at step i sends its other classes off that line. At
best one word of each is isolated at once, and j questions later as many as j questions can isolate in the whole set,
which is known by then. No letter is asked twice, so the largest such counts cap the words isolated off the line, in any
subset too. The line's own last word counts only once all the others can have left it. Nor can more words be isolated
than the tree has leaves. Every word that d questions cannot isolate costs one more.
"""

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, inlined
from guesslab._studies.letters.solver.splits import FLOOR, HITS, LARGEST, MISSED, SIZE, Splitter

# The rows of `counts`. By number of words: the letters that isolate so many. By depth: how the number of words that
# are isolated there, and that leave the line there, differs from that at the depth before. By letter: its words off
# the line that are isolated now, those that are not yet, and those that are not a question later either.
# Last, a list of the hits whose classes are not all isolated yet.
_LETTERS, _ISOLATING, _LEAVING, _NOW, _WAITING, _STILL_WAITING, _LARGE = range(7)


def new_counts(splitter: Splitter) -> Array:
    return np.zeros((_LARGE + 1, len(splitter.alone) + len(splitter.letter_of) + 3), np.int64)


@inlined
def fill_floors(splitter: Splitter, level: int, counts: Array, size: int, letters: Array, floors: Array) -> None:
    """Fill in `floors` by number of words, and from them each letter's FLOOR."""
    classes, present = splitter.classes[level], splitter.present[level, : splitter.kinds[level]]
    alphabet = letters.shape[1]
    most = waiting = 0
    for letter in range(alphabet):
        off_the_line = letters[HITS, letter] - (letters[MISSED, letter] == 0)
        still = size - letters[LARGEST, letter] - off_the_line
        counts[_NOW, letter], counts[_WAITING, letter] = off_the_line, still
        most = max(most, off_the_line)
        waiting = max(waiting, still)
    _ask_best_first(counts, alphabet, most, as_int(0))
    branches = leaves = most + 1
    isolated = isolating = most
    later = 0
    large = len(present)
    for index in range(large):
        counts[_LARGE, index] = present[index]
    while waiting:
        later += 1
        large = _count_beyond(splitter, classes, counts, large, min(isolated + 1, leaves), letters)
        most = waiting = 0
        for letter in range(alphabet):
            still = counts[_STILL_WAITING, letter]
            words = counts[_WAITING, letter] - still
            counts[_NOW, letter], counts[_WAITING, letter] = words, still
            most = max(most, words)
            waiting = max(waiting, still)
        _ask_best_first(counts, alphabet, most, later)
        isolating += counts[_ISOLATING, np.uint64(later)]
        isolated += isolating
        leaves = min(leaves * branches, size)
    _add_up(counts, size, branches, alphabet, floors)
    for depth in range(alphabet + later + 1):
        counts[_ISOLATING, depth] = counts[_LEAVING, depth] = 0
    for letter in range(alphabet):
        letters[FLOOR, letter] = floors[np.uint64(letters[MISSED, letter])]
    for hit in present:
        letters[FLOOR, splitter.letter_of[hit]] += floors[np.uint64(classes[hit, SIZE])]


@inlined
def _count_beyond(splitter: Splitter, classes: Array, counts: Array, large: int, capacity: int, letters: Array) -> int:
    """By letter, the words by which its classes off the line exceed the capacity. Return how many hits stay large."""
    beyond = counts[_STILL_WAITING]
    for letter in range(letters.shape[1]):
        beyond[letter] = max(letters[MISSED, letter], capacity) - max(letters[LARGEST, letter], capacity)
    kept = as_int(0)
    for index in range(large):
        hit = np.uint64(counts[_LARGE, index])
        excess = max(classes[hit, SIZE] - capacity, 0)
        beyond[splitter.letter_of[hit]] += excess
        counts[_LARGE, np.uint64(kept)] = hit
        kept += excess > 0
    return kept


@inlined
def _ask_best_first(counts: Array, alphabet: int, most: int, later: int) -> None:
    """Enter the words that are isolated so many questions `later` than they leave. The best letter has `most`.

    If k letters have a w-th such word, then each of the first k steps has one.
    """
    for letter in range(alphabet):
        counts[_LETTERS, np.uint64(counts[_NOW, letter])] += 1
    letters = 0
    for words in range(most, 0, -1):
        letters += counts[_LETTERS, np.uint64(words)]
        counts[_LETTERS, np.uint64(words)] = 0
        counts[_ISOLATING, np.uint64(later + letters)] -= 1
        counts[_LEAVING, np.uint64(letters)] -= 1
    counts[_ISOLATING, np.uint64(later)] += most
    counts[_LEAVING, 0] += most


@inlined
def _add_up(counts: Array, size: int, branches: int, depths: int, floors: Array) -> None:
    # Each depth adds a ramp, so second differences are collected first. That of no question is 0, 0, 2, 3...
    for words in range(size + 4):
        floors[words] = 0
    floors[2], floors[3] = 2, -1
    isolated = isolating = departed = leaving = 0
    leaves = 1
    for depth in range(depths):
        isolating += counts[_ISOLATING, depth]
        leaving += counts[_LEAVING, depth]
        isolated += isolating
        departed += leaving
        leaves = min(leaves * branches, size)
        if min(isolated, leaves) >= size or not isolating:
            break
        floors[min(isolated + 2, leaves + 1)] += 1
        if isolated < leaves and departed < size:
            floors[departed + 2] += 1
            floors[departed + 3] -= 1
    slope = height = 0
    for words in range(size + 1):
        slope += floors[words]
        height += slope
        floors[words] = height
