"""Which guesses the hard and strict modes still allow."""

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, helper, kernel
from guesslab._studies.wordle.game.game import NORMAL, STRICT, ReplyMatrix


@helper
def restrict(matrix: ReplyMatrix, mode: int, legal: Array, guess: Array, answer: Array, out: Array) -> None:
    """Write the guesses that stay legal once `guess` has been scored against `answer`, both spelt out.

    A letter is coloured min(copies in the guess, copies in the answer) times, and hard mode demands
    that many. To fit all feedback, a word must also lack the letter wherever it was not green, and
    have no further copy if one was black.
    """
    for block in range(len(out)):
        out[block] = legal[block]
    if mode == NORMAL:
        return
    for position in range(len(guess)):
        letter = guess[position]
        if letter < 0:  # a letter that no listed word has, in a guess from outside the list
            continue
        played = present = 0
        for other in range(len(guess)):
            played += guess[other] == letter
            present += answer[other] == letter
        if answer[position] == letter:
            _intersect(out, matrix.placed[position, letter], as_int(0))
        elif mode == STRICT:
            _intersect(out, matrix.placed[position, letter], as_int(-1))
        if present:
            _intersect(out, matrix.holding[min(played, present) - 1, letter], as_int(0))
        if mode == STRICT and played > present:
            _intersect(out, matrix.holding[present, letter], as_int(-1))


@helper
def _intersect(out: Array, guesses: Array, flip: int) -> None:
    for block in range(len(out)):
        out[block] &= guesses[block] ^ flip


@kernel
def _restrict(matrix: ReplyMatrix, mode: int, legal: Array, guess: Array, answer: Array, out: Array) -> None:
    restrict(matrix, mode, legal, guess, answer, out)


def legal_after(matrix: ReplyMatrix, mode: int, legal: Array, guess: Array, answer: int) -> Array:
    """The guesses that stay legal after a spelt-out guess, when `answer` is one of the candidates left."""
    if mode == NORMAL:
        return legal
    out = np.empty_like(legal)
    _restrict(matrix, mode, legal, guess, matrix.letters[matrix.guess_of[answer]], out)
    return out
