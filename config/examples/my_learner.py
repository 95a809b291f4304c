"""A tic-tac-toe learner. docs/menace.md describes the three methods."""

import random

REWARDS = {"Win": 3, "Draw": 1, "Loss": -1}


class Player:
    """Scores each move by the mean reward of the games in which it was played, and plays the best so far."""

    def __init__(self, hope: float = 3.0) -> None:
        self.hope = hope  # the score of an untried move; a high one gets every move tried
        self.reset()

    def reset(self) -> None:
        self.records: dict[tuple[str, int], tuple[float, int]] = {}  # a move's mean reward and its games
        self.played: list[tuple[str, int]] = []

    def get_move(self, board: list[list[str]], symbol: str) -> tuple[int, int]:
        cells = "".join(board[0] + board[1] + board[2])
        scores = {square: self.record(cells, square)[0] for square in range(9) if cells[square] == " "}
        best = max(scores.values())
        square = random.choice([square for square, score in scores.items() if score == best])
        self.played.append((cells, square))
        return divmod(square, 3)

    def learn(self, result: str, symbol: str) -> None:
        for move in self.played:
            mean, games = self.record(*move)
            self.records[move] = mean + (REWARDS[result] - mean) / (games + 1), games + 1
        self.played.clear()

    def record(self, cells: str, square: int) -> tuple[float, int]:
        return self.records.get((cells, square), (self.hope, 1))
