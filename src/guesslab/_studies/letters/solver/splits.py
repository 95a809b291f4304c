"""How the letters split a set of words: a quick survey of them all, and one letter's classes in full."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, helper, inlined
from guesslab._base.reference import by_reference
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.solver.floors import FLOOR, LARGEST, MISSED, PARTS, SPREAD, fill_floors, new_counts
from guesslab._trees.entropy import entropy_weights
from guesslab._trees.memo import random_keys

# The columns of a class, whose words begin at START. LOW and HIGH are its key in the memo.
SIZE, START, LOW, HIGH, BOUND, _REPLY = range(6)
# The columns of a word: its key, and a bit for each of the first 63 letters that it holds.
_LOW, _HIGH, _HOLDS = range(3)
MASKED_LETTERS = 63


@by_reference
class Splitter(NamedTuple):
    """A hit is a letter with one set of positions. Hits are numbered from 1 across all letters."""

    replies: Array  # [letter, word]: the hit, or 0 for a miss
    hits: Array  # [word, hit], filled up with 0
    words: Array  # [word, column]
    letter_of: Array  # by hit; one past the alphabet for 0
    weights: Array
    tally: Array  # by hit, zero between calls
    scratch: Array
    counts: Array  # for the floors


def new_splitter(game: Game) -> Splitter:
    words, letters = game.replies.shape
    kinds = game.replies.max(axis=0)
    held = game.replies > 0
    numbered = np.where(held, game.replies + np.cumsum(kinds) - kinds, 0).astype(np.uint32)
    letter_of = np.concatenate(([letters], np.repeat(np.arange(letters), kinds))).astype(np.uint32)
    holds = held[:, :MASKED_LETTERS] @ (1 << np.arange(min(letters, MASKED_LETTERS)))
    return Splitter(
        np.ascontiguousarray(numbered.T),
        np.sort(numbered)[:, letters - held.sum(axis=1).max() :].copy(),
        np.column_stack((random_keys(words, "words"), holds)),
        letter_of,
        entropy_weights(words),
        np.zeros(len(letter_of), np.uint32),
        np.zeros(max(words, len(letter_of)) + 1, np.uint32),
        new_counts(words, letters),
    )


@inlined
def key_of(splitter: Splitter, members: Array) -> tuple[int, int]:
    low = high = 0
    for word in members:
        low ^= splitter.words[word, _LOW]
        high ^= splitter.words[word, _HIGH]
    return low, high


@inlined
def survey(splitter: Splitter, members: Array, letters: Array, floors: Array, count_questions: bool) -> int:
    """Fill in each letter's row, and for questions also `floors`. Return the number of different hits.

    Only the words' own letters are visited: a letter's miss is the whole set less its hits.
    """
    size = len(members)
    kinds = as_int(0)
    tally = splitter.tally
    touched = splitter.scratch
    for word in members:
        for index in range(splitter.hits.shape[1]):
            hit = splitter.hits[word, index]
            touched[np.uint64(kinds)] = hit
            kinds += tally[hit] == 0
            tally[hit] += 1
    for letter in range(len(letters)):
        letters[letter, MISSED] = size
        letters[letter, PARTS] = letters[letter, LARGEST] = letters[letter, SPREAD] = letters[letter, FLOOR] = 0
    tally[0] = 0
    for index in range(kinds):
        words = tally[touched[index]]
        row = splitter.letter_of[touched[index]]
        letters[row, MISSED] -= words
        letters[row, PARTS] += 1
        letters[row, LARGEST] = max(letters[row, LARGEST], as_int(words))
        letters[row, SPREAD] += splitter.weights[words]
    for letter in range(len(letters)):
        missed = letters[letter, MISSED]
        letters[letter, PARTS] += missed > 0
        letters[letter, LARGEST] = max(letters[letter, LARGEST], missed)
        letters[letter, SPREAD] += splitter.weights[np.uint64(missed)]
    if count_questions:
        fill_floors(splitter.counts, size, letters, touched[:kinds], tally, splitter.letter_of, floors)
        for letter in range(len(letters)):
            letters[letter, FLOOR] = floors[np.uint64(letters[letter, MISSED])]
        for index in range(kinds):
            letters[splitter.letter_of[touched[index]], FLOOR] += floors[tally[touched[index]]]
    for index in range(kinds):
        tally[touched[index]] = 0
    return kinds


@inlined
def split(
    splitter: Splitter, members: Array, low: int, high: int, letter: int, parts: Array, classes: Array
) -> tuple[int, int]:
    """Fill in the classes' sizes and keys, the miss first even if it is empty. `arrange` completes `parts`.

    Return the number of classes, and the mask of the letters that all words with this letter hold.
    """
    replies, row_of, held = splitter.replies[letter], splitter.tally, splitter.scratch
    hits = as_int(0)
    for index in range(len(members)):
        word = members[index]
        holds = replies[word] != 0
        parts[np.uint64(index - hits)] = held[np.uint64(hits)] = word
        hits += holds
    count = 1
    companions = -1
    missed = len(members) - hits
    for index in range(hits):
        word = held[index]
        reply = replies[word]
        if not row_of[reply]:
            row_of[reply], classes[count, _REPLY] = count, reply
            classes[count, SIZE] = classes[count, LOW] = classes[count, HIGH] = 0
            count += 1
        row = row_of[reply]
        classes[row, SIZE] += 1
        classes[row, LOW] ^= splitter.words[word, _LOW]
        classes[row, HIGH] ^= splitter.words[word, _HIGH]
        companions &= splitter.words[word, _HOLDS]
    end = missed
    for row in range(1, count):
        classes[row, START] = end
        end += classes[row, SIZE]
        row_of[classes[row, _REPLY]] = 0
        low, high = low ^ classes[row, LOW], high ^ classes[row, HIGH]
    classes[0, SIZE], classes[0, START], classes[0, LOW], classes[0, HIGH] = missed, 0, low, high
    return count, companions


@inlined
def arrange(splitter: Splitter, letter: int, hits: int, parts: Array, classes: Array, count: int) -> None:
    """Straight after `split`, put each class's words at its START. The miss is there already."""
    replies, place = splitter.replies[letter], splitter.tally
    for row in range(1, count):
        place[classes[row, _REPLY]] = classes[row, START]
    for index in range(hits):
        word = splitter.scratch[index]
        reply = replies[word]
        parts[place[reply]] = word
        place[reply] += 1
    for row in range(1, count):
        place[classes[row, _REPLY]] = 0


@helper
def parted_without_a_miss(splitter: Splitter, first: int, second: int) -> bool:
    """Whether two words hold some letter in different positions."""
    for index in range(splitter.hits.shape[1]):
        hit = splitter.hits[first, index]
        if hit:
            other = splitter.replies[splitter.letter_of[hit], second]
            if other and other != hit:
                return True
    return False
