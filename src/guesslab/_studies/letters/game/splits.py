"""Every letter's split of a set of words, with a quick lower bound on each class."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import helper, inlined
from guesslab._kit.trees.entropy import entropy_weights
from guesslab._kit.trees.memo import random_keys
from guesslab._studies.letters.game.game import Game

# The columns of a class, and of an option: a letter that splits, whose classes are FIRST to END.
SIZE, LOW, HIGH, REPLY, BOUND, SETTLED = range(6)
LETTER, FIRST, END, SCORE, TOTAL = range(5)


class Splitter(NamedTuple):
    """A hit is a letter with one set of positions. Hits are numbered from 1 across all letters."""

    replies: Array  # [letter, word]: the hit, or 0 for a miss
    hits: Array  # each word's hits, from hit_starts[word]
    hit_starts: Array
    letter_of: Array
    keys: Array  # [word, 2]
    weights: Array
    sums: Array  # [hit, (SIZE, LOW, HIGH)], zero between calls
    touched: Array
    by_letter: Array  # [letter, (classes, row of the miss, next free row)]
    ranked: Array


def new_splitter(game: Game) -> Splitter:
    words, letters = game.replies.shape
    kinds = game.replies.max(axis=0)
    numbered = np.where(game.replies > 0, game.replies + np.cumsum(kinds) - kinds, 0).astype(np.uint32)
    letter_of = np.concatenate(([0], np.repeat(np.arange(letters), kinds))).astype(np.uint32)
    return Splitter(
        np.ascontiguousarray(numbered.T),
        numbered[numbered > 0],
        np.concatenate(([0], np.cumsum((numbered > 0).sum(axis=1)))).astype(np.uint32),
        letter_of,
        random_keys(words, "words"),
        entropy_weights(words),
        np.zeros((len(letter_of), 3), np.int64),
        np.zeros(len(letter_of) + 1, np.uint32),
        np.zeros((letters, 3), np.int64),
        np.zeros((5, letters + 1), np.int64),
    )


@helper
def list_options(splitter: Splitter, members: Array, low: int, high: int, options: Array, classes: Array) -> int:
    """Fill in each splitting letter's classes with their sizes and keys, and return how many letters split.

    Only the words' own letters are visited: a letter's miss is the whole set less its hits.
    """
    sums, touched, by_letter = splitter.sums, splitter.touched, splitter.by_letter
    size, kinds, count, end = len(members), 0, 0, 0
    for word in members:
        word_low, word_high = splitter.keys[word, 0], splitter.keys[word, 1]
        for index in range(splitter.hit_starts[word], splitter.hit_starts[word + 1]):
            hit = splitter.hits[index]
            touched[kinds] = hit
            kinds += sums[hit, SIZE] == 0
            sums[hit, SIZE] += 1
            sums[hit, LOW] ^= word_low
            sums[hit, HIGH] ^= word_high
    for hit in touched[:kinds]:
        letter = splitter.letter_of[hit]
        if sums[hit, SIZE] < size:
            if by_letter[letter, 0] == 0:
                options[count, LETTER] = letter
                count += 1
            by_letter[letter, 0] += 1
    for option in range(count):
        letter, miss = options[option, LETTER], end
        end += by_letter[letter, 0] + 1
        options[option, FIRST], options[option, END] = miss, end
        classes[miss, SIZE], classes[miss, LOW], classes[miss, HIGH], classes[miss, REPLY] = (
            size,
            low,
            high,
            0,
        )
        by_letter[letter, 0], by_letter[letter, 1], by_letter[letter, 2] = 0, miss, miss + 1
    for hit in touched[:kinds]:
        if sums[hit, SIZE] < size:
            letter = splitter.letter_of[hit]
            miss, row = by_letter[letter, 1], by_letter[letter, 2]
            by_letter[letter, 2] += 1
            classes[row, SIZE], classes[row, REPLY] = sums[hit, SIZE], hit
            classes[row, LOW], classes[row, HIGH] = sums[hit, LOW], sums[hit, HIGH]
            classes[miss, SIZE] -= sums[hit, SIZE]
            classes[miss, LOW] ^= sums[hit, LOW]
            classes[miss, HIGH] ^= sums[hit, HIGH]
        sums[hit, SIZE], sums[hit, LOW], sums[hit, HIGH] = 0, 0, 0
    return count


@inlined
def _insert_descending(row: Array, used: int, value: int) -> None:
    while used and row[used - 1] < value:
        row[used] = row[used - 1]
        used -= 1
    row[used] = value


@helper
def bound_options(splitter: Splitter, size: int, options: Array, classes: Array) -> None:
    """Score each option by entropy, and bound it by how many words d questions can isolate at most.

    Follow any tree along each letter's largest class. The letter asked at step i sends words off that
    line: at best one from each of its other classes is isolated at once, and the rest a question
    later. No letter is asked twice, so the largest such counts cap the words isolated off the line,
    in any subset too. The line's own last word counts only once all the others can have left it.
    Every word that d questions cannot isolate costs one more.
    """
    at_once, later = splitter.ranked[0], splitter.ranked[1]
    isolated, departed, leaves = splitter.ranked[2], splitter.ranked[3], splitter.ranked[4]
    for option in range(len(options)):
        largest = parts = score = 0
        for row in range(options[option, FIRST], options[option, END]):
            largest = max(largest, classes[row, SIZE])
            parts += classes[row, SIZE] > 0
            score += splitter.weights[classes[row, SIZE]]
        options[option, SCORE] = score
        _insert_descending(at_once, option, parts - 1)
        _insert_descending(later, option, size - largest - (parts - 1))
    departed[0], leaves[0] = 0, 1
    for depth in range(1, len(options) + 1):
        isolated[depth] = departed[depth - 1] + at_once[depth - 1]
        departed[depth] = isolated[depth] + later[depth - 1]
        leaves[depth] = min(leaves[depth - 1] * (at_once[0] + 1), size)
        if min(isolated[depth], leaves[depth]) >= size:
            break
    for option in range(len(options)):
        total = size
        for row in range(options[option, FIRST], options[option, END]):
            words = classes[row, SIZE]
            bound = words if words > 1 else 0
            for depth in range(1, len(options) + 1):
                reach = min(isolated[depth] + (departed[depth] >= words - 1), leaves[depth])
                if reach >= words:
                    break
                bound += words - reach
            classes[row, BOUND], classes[row, SETTLED] = bound, words <= 2
            total += bound
        options[option, TOTAL] = total
