"""How the letters split a set of words. One tally of the words gives the size and key of every letter's classes."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, by_reference, inlined
from guesslab._base.lanes import add_row, padded_rows, subtract_row
from guesslab._studies.letters.game.game import LetterGame
from guesslab._trees.memo import IMPOSSIBLE, random_keys

# The columns of a class. LOW and HIGH are its key in the memo, and BOUND is the search's own.
SIZE, LOW, HIGH, BOUND = range(4)
MASKED_LETTERS = 63
_BLOCK = 16  # letters, so that loops over them run as whole vectors
QUESTIONS, MISSES = range(2)
AIMS = {"total": QUESTIONS, "misses": MISSES}
# The rows of a survey, which has a column for each letter. Its HITS stop before index END of those present.
# FLOOR bounds the cost of its classes, and TOTAL that of asking it. OPEN classes are not solved yet.
MISSED, HITS, END, LARGEST, FLOOR, TOTAL, OPEN = range(7)
SURVEY_ROWS = 7


@by_reference
class Splitter(NamedTuple):
    """Replies are numbered across all letters: a letter's miss, and then its hits, one for each set of positions.

    Arrays whose first axis is the level describe one position on the current line of play. Level 0 is the whole game.
    """

    replies: Array  # [letter, word]
    hits: Array  # [word, hit], filled up with 0
    alone: Array  # [word, column]: the class that holds only this word
    holds: Array  # by word, a bit for each of the first MASKED_LETTERS that it holds
    letter_of: Array  # by reply
    miss_of: Array  # by letter; whole blocks of them, with letters that no word holds
    classes: Array  # [level, reply, column]
    present: Array  # [level, index]: the hits that some word of the position has, in order
    kinds: Array  # by level, how many those are


def new_splitter(game: LetterGame, levels: int) -> Splitter:
    words, letters = game.replies.shape
    held = game.replies > 0
    each = np.pad(game.replies.max(axis=0).astype(np.int64), (0, -letters % _BLOCK)) + 1
    miss_of = np.cumsum(each) - each
    replies = (game.replies + miss_of[:letters]).astype(np.uint32)
    every_hit = np.unique(replies[held])
    present = np.zeros((levels, len(every_hit)), np.uint32)
    present[0] = every_hit
    keys = random_keys(words, ",".join(game.words))
    return Splitter(
        np.ascontiguousarray(replies.T),
        np.sort(replies * held)[:, letters - held.sum(axis=1).max() :].copy(),
        np.column_stack((np.ones(words, np.int64), keys, np.zeros(words, np.int64))),
        held[:, :MASKED_LETTERS] @ (1 << np.arange(min(letters, MASKED_LETTERS))),
        np.repeat(np.arange(len(each), dtype=np.uint32), each),
        miss_of.astype(np.uint32),
        padded_rows(levels, 4 * int(each.sum()), np.dtype(np.int64)).reshape(levels, -1, 4),
        present,
        np.full(levels, len(every_hit)),
    )


@inlined
def key_of(splitter: Splitter, members: Array) -> tuple[int, int]:
    low = high = 0
    for word in members:
        low += splitter.alone[word, LOW]
        high += splitter.alone[word, HIGH]
    return low, high


@inlined
def tally(splitter: Splitter, level: int, members: Array, gone: Array) -> None:
    """Fill in the classes of the hits. A letter's miss is the whole set less those.

    If `gone` has words, the members are those of the level above without them, and it is they that are visited.
    """
    classes, present = splitter.classes[level], splitter.present[level]
    above = splitter.present[level - 1, : splitter.kinds[level - 1]]
    for hit in above:
        for column in range(4):
            classes[hit, column] = 0
    if len(gone):
        for hit in above:
            add_row(classes, hit, splitter.classes[level - 1], hit)
        for word in gone:
            for index in range(splitter.hits.shape[1]):
                subtract_row(classes, splitter.hits[word, index], splitter.alone, word)
    else:
        for word in members:
            for index in range(splitter.hits.shape[1]):
                add_row(classes, splitter.hits[word, index], splitter.alone, word)
    kinds = as_int(0)
    for hit in above:
        present[np.uint64(kinds)] = hit
        kinds += classes[hit, SIZE] > 0
    splitter.kinds[level] = kinds


@inlined
def divide(splitter: Splitter, members: Array, letter: int, reply: int, giving: Array, others: Array) -> None:
    """Copy the words that give this reply to one array, and the rest to the other."""
    replies = splitter.replies[letter]
    count = as_int(0)
    for index in range(len(members)):
        word = members[index]
        gives = replies[word] == reply
        giving[np.uint64(count)] = others[np.uint64(index - count)] = word
        count += gives


@inlined
def common_letters(splitter: Splitter, members: Array) -> int:
    common = -1
    for word in members:
        common &= splitter.holds[word]
    return common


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
def charge_of(aim: int, size: int, missed: int) -> int:
    return size if aim == QUESTIONS else missed


@inlined
def least_total(letters: Array) -> int:
    least = IMPOSSIBLE
    for letter in range(letters.shape[1]):
        least = min(least, letters[TOTAL, letter])
    return least


@inlined
def fill_totals(aim: int, size: int, letters: Array) -> int:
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
    fewest = max(2, as_int(np.uint32(size + splitting) // np.uint32(splitting + 1)))
    only = last  # not every letter can wait; if each parts one word, then all trees cost the same
    if aim != QUESTIONS and free >= 0:
        # No word misses it, so it charges nothing, and its classes cost no more than the set does.
        only = free
        fewest = size + 1
    least = IMPOSSIBLE
    for letter in range(letters.shape[1]):
        missed, largest = letters[MISSED, letter], letters[LARGEST, letter]
        parted = size - (largest if aim == QUESTIONS else missed)
        total = charge_of(aim, size, missed) + letters[FLOOR, letter]
        total = IMPOSSIBLE if (parted < fewest) | (largest == size) else total
        letters[TOTAL, letter] = total
        least = min(least, total)
    if least == IMPOSSIBLE:
        least = letters[TOTAL, only] = charge_of(aim, size, letters[MISSED, only]) + letters[FLOOR, only]
    return least
