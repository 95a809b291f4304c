"""The game with its words in the order in which the search is quickest."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import kernel
from guesslab._base.lanes import LANES, prefetch
from guesslab._studies.wordle.game.game import Board, Game, new_board, once_per_game
from guesslab._studies.wordle.game.matrix import padded_rows
from guesslab._studies.wordle.game.openers import rank_openers
from guesslab._studies.wordle.game.weighted import weighted_splits


class Arranged(NamedTuple):
    board: Board
    ceilings: Array  # each guess's merit among all the answers
    guesses: Array  # the game's number of each guess here
    guess_place: Array  # and the reverse
    answer_place: Array
    commonest_first: bool  # whether each guess's replies are numbered so

    def members(self, members: Array) -> Array:
        return np.sort(self.answer_place[members])

    def legal(self, legal: Array) -> Array:
        flags = np.unpackbits(legal.view(np.uint8), bitorder="little")
        flags[: len(self.guesses)] = flags[self.guesses]
        return np.packbits(flags, bitorder="little").view(np.int64)


@once_per_game
def arranged(game: Game) -> Arranged:
    """Answers go heaviest first, as merits require, and then those first that often share a reply."""
    board, merits = game.board, _merits(game)
    holds = np.zeros((len(board.letters), len(game.alphabet)), bool)
    np.put_along_axis(holds, board.letters, True, axis=1)
    answers_with = holds[board.guess_of].sum(axis=0)
    answers = np.lexsort((holds[board.guess_of] @ answers_with, -board.weights))
    guesses = _in_blocks(holds[:, np.argsort(-answers_with, kind="stable")], merits)
    replies = padded_rows(*board.replies.shape, board.replies.dtype)
    for row, answer in enumerate(answers):
        np.take(board.replies[answer], guesses, out=replies[row, : len(guesses)], mode="clip")
    commonest_first = replies.itemsize == 1 and not board.weighted
    if commonest_first:
        _number_by_frequency(replies)
    guess_place, answer_place = np.argsort(guesses).astype(np.int32), np.argsort(answers).astype(np.int32)
    ceilings = np.zeros(replies.shape[1], merits.dtype)
    ceilings[: len(guesses)] = merits[guesses]
    board = new_board(replies, guess_place[board.guess_of[answers]], board.letters[guesses], board.weights[answers])
    return Arranged(board, ceilings, guesses, guess_place, answer_place, commonest_first)


def _number_by_frequency(replies: Array) -> None:
    """Any numbering is correct, so a sample of the answers decides it."""
    tally = np.zeros((replies.shape[1], 255), np.uint16)
    _tally(np.ascontiguousarray(replies[:: 1 + len(replies) // 600]), tally)
    numbers = np.empty(tally.shape, np.uint8)
    np.put_along_axis(numbers, np.argsort(~tally, axis=1, kind="stable"), np.arange(255, dtype=np.uint8), axis=1)
    _renumber(replies, numbers)


@kernel
def _tally(replies: Array, tally: Array) -> None:
    for start in range(0, replies.shape[1], LANES):
        for row in range(len(replies)):
            for lane in range(LANES):
                guess = np.uint64(start + lane)
                tally[guess, replies[row, guess]] += 1


@kernel
def _renumber(replies: Array, numbers: Array) -> None:
    for start in range(0, replies.shape[1], LANES):
        for row in range(len(replies)):
            prefetch(replies, (row + 8) * replies.shape[1] + start)
            for lane in range(LANES):
                guess = np.uint64(start + lane)
                replies[row, guess] = numbers[guess, replies[row, guess]]


def _merits(game: Game) -> Array:
    """In the narrowest lanes that hold any merit."""
    board, ranked = game.board, rank_openers(game)
    if board.weighted:
        merits = weighted_splits(board, game.everyone, np.arange(len(ranked.guess))).heaviest
        dtype = np.dtype(np.uint32 if game.lists.weight < 2**30 else np.uint64)
    else:
        merits, dtype = ranked.classes[np.argsort(ranked.guess)], board.replies.dtype
    merits[board.guess_of] += board.weights
    return merits.astype(dtype)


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
