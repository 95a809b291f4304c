"""Tic-tac-toe. A board is nine characters of X, O and '.', row by row."""

from functools import cache

EMPTY = "........."
WIN, DRAW, LOSS = range(3)
REWARDS = (3, 1, -1)
FIRST, SECOND = range(2)
SEATS = {"alternate": (FIRST, SECOND), "first": (FIRST,), "second": (SECOND,)}

_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def _symmetries() -> list[tuple[int, ...]]:
    turned = tuple(range(9))
    found = []
    for _ in range(4):
        found += [turned, tuple(turned[square] for square in (2, 1, 0, 5, 4, 3, 8, 7, 6))]
        turned = tuple(turned[square] for square in (6, 3, 0, 7, 4, 1, 8, 5, 2))
    return found


_SYMMETRIES = _symmetries()


def mover(board: str) -> int:
    """The seat whose turn it is."""
    return (9 - board.count(".")) % 2


def play(board: str, square: int) -> str:
    return board[:square] + "XO"[mover(board)] + board[square + 1 :]


@cache
def outcome(board: str) -> int | None:
    """WIN, DRAW or LOSS for X, or None while the game goes on."""
    for a, b, c in _LINES:
        if board[a] == board[b] == board[c] != ".":
            return WIN if board[a] == "X" else LOSS
    return None if "." in board else DRAW


def for_seat(result: int, seat: int) -> int:
    """X's outcome as the given seat sees it."""
    return result if seat == FIRST else LOSS - result


@cache
def children(board: str) -> dict[int, str]:
    """The board after each legal move."""
    if outcome(board) is not None:
        return {}
    return {square: play(board, square) for square in range(9) if board[square] == "."}


@cache
def positions() -> dict[str, int]:
    """Every legal position with its number. A position comes before all that follow it."""
    found, layer = [], [EMPTY]
    while layer:
        found += layer
        layer = sorted({child for board in layer for child in children(board).values()})
    return {board: number for number, board in enumerate(found)}


@cache
def canonical(board: str) -> tuple[str, tuple[int, ...]]:
    """The board that stands for its symmetric twins, and the square of `board` under each of its squares."""
    return max(("".join([board[square] for square in view]), view) for view in _SYMMETRIES)


@cache
def minimax(board: str) -> int:
    """X's outcome under perfect play by both."""
    result = outcome(board)
    if result is not None:
        return result
    return (min, max)[mover(board)](minimax(child) for child in children(board).values())
