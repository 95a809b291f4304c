"""A fixed tic-tac-toe opponent. A board is nine characters of X, O and '.', row by row."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def win_or_block(board: str) -> dict[int, float]:
    """Complete a line if it can, else block one, else play anywhere."""
    me, you = ("X", "O") if board.count("X") == board.count("O") else ("O", "X")
    free = [square for square in range(9) if board[square] == "."]

    def completing(mark: str) -> list[int]:
        nearly = [line for line in LINES if [board[square] for square in line].count(mark) == 2]
        return [square for square in free if any(square in line for line in nearly)]

    squares = completing(me) or completing(you) or free
    return dict.fromkeys(squares, 1 / len(squares))
