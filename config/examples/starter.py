"""The starter code that a course gives out. `prelude` runs it before each submission."""

import random

SCORES = {"Win": 3, "Draw": 1, "Loss": -1}
_ROWS = [[(row, column) for column in range(3)] for row in range(3)]
_LINES = [*_ROWS, *zip(*_ROWS, strict=True), [(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]


def free_squares(board):
    return [(row, column) for line in _ROWS for row, column in line if board[row][column] == " "]


class Dice:
    """Moves at random."""

    def get_move(self, board, symbol):
        return random.choice(free_squares(board))


def play(learner, opponent, symbol):
    """One game, in which the learner has this symbol. It returns the learner's result."""
    board = [[" "] * 3 for _ in range(3)]
    for mover in "XOXOXOXOX":
        row, column = (learner if mover == symbol else opponent).get_move(board, mover)
        board[row][column] = mover
        if any(all(board[row][column] == mover for row, column in line) for line in _LINES):
            return "Win" if mover == symbol else "Loss"
    return "Draw"
