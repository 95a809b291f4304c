"""How guesses split answers that differ in weight."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import kernel
from guesslab._studies.wordle.game.game import ReplyMatrix, guesses_in

TIED_BITS = 1e-9
_ROUNDING = 1e-10  # more than a sum of floats can be off by


class Splits(NamedTuple):
    """A value for each guess."""

    entropy: Array
    squares: Array  # the sum of the classes' squared weights, rounded
    heaviest: Array  # the sum of each class's heaviest member


def weighted_splits(matrix: ReplyMatrix, members: Array, guesses: Array) -> Splits:
    splits = Splits(np.zeros(len(guesses)), np.zeros(len(guesses)), np.zeros(len(guesses), np.int64))
    members = members[np.argsort(-matrix.weights[members], kind="stable")]
    tally, seen = np.zeros(256**matrix.replies.itemsize, np.int64), np.zeros(len(members), np.int64)
    _weigh(matrix.replies, members, matrix.weights[members], guesses.astype(np.int64), tally, seen, splits)
    return splits


def best_by_weight(matrix: ReplyMatrix, members: Array, legal: Array | None, score: str) -> Array:
    """The guesses that tie for the best `entropy` or `squares`. Without `legal`, only the candidates compete."""
    guesses = matrix.guess_of[members]
    splits = weighted_splits(matrix, members, guesses)
    # Nothing beats a candidate that tells all the words apart.
    if legal is not None and splits.heaviest.max() < matrix.weights[members].sum():
        guesses = guesses_in(legal)
        splits = weighted_splits(matrix, members, guesses)
    if score == "entropy":
        return guesses.compress(splits.entropy >= splits.entropy.max() - TIED_BITS)
    least = splits.squares.min()
    if least < 2**52:  # nothing was rounded
        return guesses.compress(splits.squares == least)
    near = guesses[splits.squares <= least * (1 + _ROUNDING)]
    exact = [_exact_squares(matrix, members, guess) for guess in near.tolist()]
    tied: Array = near[np.array(exact, object) == min(exact)]
    return tied


def _exact_squares(matrix: ReplyMatrix, members: Array, guess: int) -> int:
    classes: dict[int, int] = {}
    for reply, weight in zip(matrix.replies[members, guess].tolist(), matrix.weights[members].tolist(), strict=True):
        classes[reply] = classes.get(reply, 0) + weight
    return sum(weight * weight for weight in classes.values())


@kernel
def _weigh(
    replies: Array, members: Array, weights: Array, guesses: Array, tally: Array, seen: Array, splits: Splits
) -> None:
    total = weights.sum()
    for index, guess in enumerate(guesses):
        classes = 0
        for row in range(len(members)):
            reply = replies[np.uint32(members[row]), np.uint32(guess)]
            if not tally[reply]:
                seen[classes] = reply
                classes += 1
                splits.heaviest[index] += weights[row]
            tally[reply] += weights[row]
        for reply in seen[:classes]:
            splits.entropy[index] += tally[reply] / total * np.log2(total / tally[reply])
            splits.squares[index] += float(tally[reply]) ** 2
            tally[reply] = 0
