"""How the letters split a set of words. One tally of the words gives the size and key of every letter's classes."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, inlined
from guesslab._base.lanes import add_row, padded_rows, subtract_row
from guesslab._base.reference import by_reference
from guesslab._studies.letters.game.game import Game
from guesslab._trees.memo import random_keys

# The columns of a class. LOW and HIGH are its key in the memo, and BOUND is the search's own.
SIZE, LOW, HIGH, BOUND = range(4)
MASKED_LETTERS = 63
_BLOCK = 16  # letters, so that loops over them run as whole vectors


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


def new_splitter(game: Game, levels: int) -> Splitter:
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
