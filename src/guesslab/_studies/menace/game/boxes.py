"""Matchboxes as arrays: which box a position opens, and where each colour leads."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._studies.menace.game.board import canonical, children, outcome, positions
from guesslab._studies.menace.game.players import Policy

COLOURS = 9
TOTAL = 9  # the column of a box's beads that holds their sum
_FINEST = 2**52


class Machine(NamedTuple):
    """A player that draws beads. A fixed player is a machine whose beads never change.

    moves[position, colour] says all that the next turn needs: the position in the low 16 bits and
    above them its box, or ~outcome (a negative number) once the game is decided.
    """

    moves: Array
    beads: Array  # [box, colour or TOTAL]


@dataclass(frozen=True)
class Layout:
    boards: list[str]  # the board on each box's lid
    squares: Array  # [box, colour]: the square on the lid, or -1 where the box has no such colour
    box_of: Array  # [position]: its box, or ~outcome where only a forced move or none is left
    successors: Array  # [position, colour]

    def beads(self, per_move: Sequence[int]) -> Array:
        counts = np.array([per_move[(9 - board.count(".")) // 2] for board in self.boards], np.int64)
        return _with_totals(counts[:, None] * (self.squares >= 0))

    def moves_against(self, other: "Layout") -> Array:
        """The moves of a machine of this layout that plays one of the other layout."""
        moves: Array = other.box_of[self.successors] << 16 | self.successors
        return moves


def _with_totals(counts: Array) -> Array:
    return np.column_stack((counts, counts.sum(axis=1))).astype(np.int64)


@cache
def layout(symmetry: str) -> Layout:
    """With `moves`, a colour that stands for several squares plays the first of them on the lid."""
    numbers = positions()
    box_of = np.zeros(len(numbers), np.int32)
    successors = np.zeros((len(numbers), COLOURS), np.int32)
    boxes: dict[str, tuple[int, list[int]]] = {}
    for board, number in numbers.items():
        after = children(board)
        if len(after) <= 1:
            result = outcome(next(iter(after.values()), board))
            assert result is not None
            box_of[number] = ~result
            continue
        lid, view = (board, tuple(range(9))) if symmetry == "none" else canonical(board)
        if lid not in boxes:
            boxes[lid] = (len(boxes), _colours(lid, merge=symmetry == "moves"))
        box_of[number], colours = boxes[lid]
        successors[number, : len(colours)] = [numbers[after[view[square]]] for square in colours]
    squares = np.array([colours + [-1] * (COLOURS - len(colours)) for _, colours in boxes.values()])
    return Layout(list(boxes), squares, box_of, successors)


def _colours(lid: str, merge: bool) -> list[int]:
    first: dict[str, int] = {}
    for square, child in children(lid).items():
        first.setdefault(canonical(child)[0] if merge else child, square)
    return list(first.values())


def beads_of(policy: Policy) -> Array:
    """Beads for the layout without symmetry, in the policy's proportions to within 2**-52."""
    rows = []
    for board in layout("none").boards:
        chances = policy[board]
        scale = min(math.lcm(*(p.denominator for p in chances.values())), _FINEST)
        beads = {square: p.numerator * scale // p.denominator for square, p in chances.items()}
        row = [beads.get(square, 0) for square in children(board)]
        rows.append(row + [0] * (COLOURS - len(row)))
    return _with_totals(np.array(rows))
