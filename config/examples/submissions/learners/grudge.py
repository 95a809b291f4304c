"""Never repeats the last choice of a lost game, and otherwise plays at random."""

import random


class Player:
    def reset(self):
        self.shunned = set()
        self.last = None

    def get_move(self, board, symbol):
        free = [(row, column) for row in range(3) for column in range(3) if board[row][column] == " "]
        position = str(board)
        open_moves = [move for move in free if (position, move) not in self.shunned]
        move = random.choice(open_moves or free)
        if open_moves:  # where every move is shunned, the mistake was made earlier
            self.last = position, move
        return move

    def learn(self, result, symbol):
        if result == "Loss":
            self.shunned.add(self.last)
