"""The pattern of every guess against every answer."""

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import kernel
from guesslab._base.lanes import LANES, add, equal, greater, load, padded_rows, spread, store, subtract, without
from guesslab._studies.wordle.game.lists import WordLists
from guesslab._trees.spelling import spell


def pattern_rows(lists: WordLists) -> Array:
    """[answer, guess] pattern codes, with the rows padded to whole blocks."""
    dtype = np.dtype(f"u{lists.code_bytes}")
    _, letters = spell(lists.guesses + lists.answers)
    guesses = padded_rows(lists.length, len(lists.guesses), dtype)
    guesses[:, : len(lists.guesses)] = letters[: len(lists.guesses)].T
    codes = padded_rows(len(lists.answers), len(lists.guesses), dtype)
    _fill(guesses, letters[len(lists.guesses) :].astype(dtype), padded_rows(lists.length, LANES, dtype), codes)
    return codes


def pattern_matrix(lists: WordLists) -> Array:
    """[guess, answer] pattern codes."""
    return pattern_rows(lists)[:, : len(lists.guesses)].T


@kernel
def _fill(guesses: Array, answers: Array, greens: Array, codes: Array) -> None:
    """Score one answer against a block of guesses at a time.

    Yellows go left to right, so a tile that is not green is yellow exactly when the answer has more
    copies of its letter outside the greens than the guess has used up earlier outside the greens.
    """
    length, width = guesses.shape
    zero = spread(codes, 0)
    for answer in range(len(answers)):
        for start in range(0, width, LANES):
            for i in range(length):
                green = equal(load(guesses, i * width + start), spread(codes, answers[answer, i]))
                store(greens, i * LANES, green)
            code = zero
            for i in range(length - 1, -1, -1):
                letter = load(guesses, i * width + start)
                spare = used = zero
                for j in range(length):
                    match = equal(letter, spread(codes, answers[answer, j]))
                    spare = subtract(spare, without(match, load(greens, j * LANES)))
                for j in range(i):
                    match = equal(letter, load(guesses, j * width + start))
                    used = subtract(used, without(match, load(greens, j * LANES)))
                green = load(greens, i * LANES)
                minus_tile = add(add(green, green), without(greater(spare, used), green))
                code = subtract(add(add(code, code), code), minus_tile)
            store(codes, answer * width + start, code)
