"""Learns nothing: it takes the centre, then the corners, then the edges."""

ORDER = [(1, 1), (0, 0), (0, 2), (2, 0), (2, 2), (0, 1), (1, 0), (1, 2), (2, 1)]


class Player:
    def reset(self):
        pass

    def get_move(self, board, symbol):
        return next((row, column) for row, column in ORDER if board[row][column] == " ")

    def learn(self, result, symbol):
        pass
