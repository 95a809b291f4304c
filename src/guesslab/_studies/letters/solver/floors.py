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

# The columns of a letter's survey. SPREAD is lower for a higher entropy, and FLOOR bounds its classes' questions.
MISSED, PARTS, LARGEST, SPREAD, FLOOR = range(5)
# The rows of `counts`. By number of words: the letters that isolate so many. By depth: how the number of words that
# are isolated there, and that leave the line there, differs from that at the depth before. By letter: its words off
# the line that are not isolated yet, and those that are not a question later either.
_LETTERS, _ISOLATING, _LEAVING, _WAITING, _STILL_WAITING = range(5)


def new_counts(words: int, letters: int) -> Array:
    return np.zeros((_STILL_WAITING + 1, words + letters + 3), np.int64)


@inlined
def fill_floors(
    counts: Array, size: int, letters: Array, hits: Array, tally: Array, letter_of: Array, floors: Array
) -> None:
    """`hits` are those that the set has, and `tally` gives their numbers of words."""
    alphabet = len(letters) - 1
    most = waiting = 0
    for letter in range(alphabet):
        classes = letters[letter, PARTS] - 1
        counts[_LETTERS, np.uint64(classes)] += 1
        counts[_WAITING, letter] = size - letters[letter, LARGEST] - classes
        most = max(most, classes)
        waiting = max(waiting, counts[_WAITING, letter])
    _ask_best_first(counts, most, as_int(0))
    branches = leaves = most + 1
    isolated = isolating = most
    later = 0
    capacity = 1
    while waiting:
        later += 1
        largest_class = capacity + waiting
        capacity = min(isolated + 1, leaves)
        if largest_class > capacity:
            _count_beyond(counts[_STILL_WAITING], capacity, letters, hits, tally, letter_of)
        most = waiting = 0
        for letter in range(alphabet):
            still = counts[_STILL_WAITING, letter]
            words = counts[_WAITING, letter] - still
            counts[_WAITING, letter], counts[_STILL_WAITING, letter] = still, 0
            counts[_LETTERS, np.uint64(words)] += 1
            most = max(most, words)
            waiting = max(waiting, still)
        _ask_best_first(counts, most, later)
        isolating += counts[_ISOLATING, np.uint64(later)]
        isolated += isolating
        leaves = min(leaves * branches, size)
    _add_up(counts, size, branches, alphabet, floors)
    for depth in range(alphabet + later + 1):
        counts[_ISOLATING, depth] = counts[_LEAVING, depth] = 0


@inlined
def _count_beyond(beyond: Array, capacity: int, letters: Array, hits: Array, tally: Array, letter_of: Array) -> None:
    """By letter, the words by which its classes off the line exceed the capacity."""
    for letter in range(len(letters)):
        beyond[letter] = max(letters[letter, MISSED], capacity) - max(letters[letter, LARGEST], capacity)
    for hit in hits:
        beyond[letter_of[hit]] += max(as_int(tally[hit]) - capacity, 0)


@inlined
def _ask_best_first(counts: Array, most: int, later: int) -> None:
    """Enter the words that are isolated so many questions `later` than they leave. The best letter has `most`.

    If k letters have a w-th such word, then each of the first k steps has one.
    """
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
