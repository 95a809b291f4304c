"""The game with its words in the order in which the search is quickest."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array, spell
from guesslab._base.jit import kernel
from guesslab._base.lanes import LANES, add, load, padded_rows, prefetch, spread, store
from guesslab._engine.game import Game, ReplyMatrix, lane_masks, once_per_game

_SAMPLE = 600  # answers
_COMMON = 31  # replies that the sample holds this often need no order among themselves


class Arranged(NamedTuple):
    matrix: ReplyMatrix
    ceilings: Array  # each guess's merit among all the answers
    lists: tuple[list[str], list[str]]  # the guesses and the answers, in this order
    guesses: Array  # the game's number of each guess here
    guess_place: Array  # and the reverse
    answer_place: Array
    commonest_first: bool  # whether each guess's replies are numbered so

    def members(self, members: Array) -> Array:
        return np.sort(self.answer_place[members])

    def legal(self, legal: Array) -> Array:
        return lane_masks(np.unpackbits(legal.view(np.uint8), bitorder="little").take(self.guesses))


@once_per_game
def arranged(game: Game) -> Arranged:
    """Answers go heaviest first, as merits require, and then those first that often share a reply.

    Any order is right. This one takes words with the same letters to behave alike, as they do in most games.
    """
    matrix, lists = game.matrix, game.lists
    merits = _merits(game)
    alphabet, letters = spell(lists.guesses)
    holds = np.zeros((len(letters), len(alphabet) + 1), bool)
    np.put_along_axis(holds, letters, True, axis=1)
    holds = holds[:, :-1]  # that column stands for a word's end
    answers_with = holds[matrix.guess_of].sum(axis=0)
    answers = np.lexsort((holds[matrix.guess_of] @ answers_with, -matrix.weights))
    guesses = _in_blocks(holds[:, np.argsort(-answers_with, kind="stable")], merits)
    replies = padded_rows(len(answers), len(guesses), matrix.replies.dtype)
    _gather(matrix.replies, answers, guesses.astype(np.uint32), replies)
    commonest_first = replies.itemsize == 1 and not matrix.weighted
    if commonest_first:
        _number_by_frequency(replies, np.zeros((LANES, 255), np.uint8), np.zeros(_COMMON + 1, np.uint8))
    guess_place, answer_place = np.argsort(guesses).astype(np.int32), np.argsort(answers).astype(np.int32)
    ceilings = np.zeros(replies.shape[1], merits.dtype)
    ceilings[: len(guesses)] = merits[guesses]
    matrix = matrix._replace(
        replies=replies,
        kinds=255 if commonest_first else matrix.kinds,
        guess_of=guess_place[matrix.guess_of[answers]],
        weights=matrix.weights[answers],
    )
    words = [lists.guesses[guess] for guess in guesses.tolist()], [lists.answers[each] for each in answers.tolist()]
    return Arranged(matrix, ceilings, words, guesses, guess_place, answer_place, commonest_first)


def _merits(game: Game) -> Array:
    """In the narrowest lanes that hold any merit."""
    matrix, dtype = game.matrix, game.matrix.replies.dtype
    if matrix.weighted:
        dtype = np.dtype(np.uint32 if game.lists.weight < 2**30 else np.uint64)
    merits, heads = np.zeros(matrix.replies.shape[1], dtype), np.zeros((matrix.kinds, LANES), dtype)
    _add_heaviest(matrix.replies, np.argsort(matrix.weights, kind="stable"), matrix.weights, heads, merits)
    merits[matrix.guess_of] += matrix.weights.astype(dtype)
    return merits[: len(game.lists.guesses)]


def _in_blocks(holds: Array, merits: Array) -> Array:
    """Guesses that share their common letters share a block, and the best blocks come first.

    A block is worked on until its best guess is ruled out, and guesses with the same letters are poor, or
    illegal, in the same positions. `holds` is [guess, letter], the commonest letter first.
    """
    alike = np.lexsort((-merits.astype(np.int64), *~holds.T[:32][::-1]))
    whole = len(alike) // LANES * LANES
    blocks = alike[:whole].reshape(-1, LANES)
    best_first = np.argsort(-merits[blocks].mean(axis=1), kind="stable")
    return np.concatenate((blocks[best_first].ravel(), alike[whole:]))


@kernel
def _add_heaviest(replies: Array, lightest_first: Array, weights: Array, heads: Array, merits: Array) -> None:
    """Add up the weight of each class's heaviest answer, for a block of guesses at a time."""
    for start in range(0, replies.shape[1], LANES):
        for answer in lightest_first:
            row = replies[answer, start : start + LANES]
            weight = weights[answer]
            prefetch(row, LANES)
            for lane in range(LANES):
                heads[row[lane], lane] = weight
        for reply in range(len(heads)):
            store(merits, start, add(load(merits, start), load(heads, reply * LANES)))
            store(heads, reply * LANES, spread(heads, 0))


@kernel
def _gather(replies: Array, answers: Array, guesses: Array, out: Array) -> None:
    for row in range(len(answers)):
        source = replies[answers[row]]
        target = out[row]
        for place in range(len(guesses)):
            target[place] = source[guesses[place]]


@kernel
def _number_by_frequency(replies: Array, numbers: Array, next_number: Array) -> None:
    """Renumber each guess's replies, the commonest first. Any numbering is correct, so a sample decides it."""
    for start in range(0, replies.shape[1], LANES):
        numbers.fill(0)
        for answer in range(0, len(replies), 1 + len(replies) // _SAMPLE):
            row = replies[answer, start : start + LANES]
            for lane in range(LANES):
                numbers[lane, row[lane]] += numbers[lane, row[lane]] < _COMMON
        for tally in numbers:  # a counting sort, which turns each reply's count into its number
            next_number.fill(0)
            for count in tally:
                next_number[count] += 1
            commoner = 0
            for count in range(_COMMON, -1, -1):
                next_number[count], commoner = commoner, commoner + next_number[count]
            for reply, count in enumerate(tally):
                tally[reply] = next_number[count]
                next_number[count] += 1
        for answer in range(len(replies)):
            row = replies[answer, start : start + LANES]
            prefetch(row, LANES)
            for lane in range(LANES):
                row[lane] = numbers[lane, row[lane]]
