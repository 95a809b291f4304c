"""The plain ways to do the same work."""

import random
import re
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.stopwatch import dispatch, timed, words


def _pair_loop(answers: Any, guesses: Any, codes: Any, spare: Any) -> None:
    for a in range(len(answers)):
        for g in range(len(guesses)):
            spare[:] = 0
            for i in range(5):
                if guesses[g, i] != answers[a, i]:
                    spare[answers[a, i]] += 1
            code, power = 0, 1
            for i in range(5):
                if guesses[g, i] == answers[a, i]:
                    code += 2 * power
                elif spare[guesses[g, i]]:
                    spare[guesses[g, i]] -= 1
                    code += power
                power *= 3
            codes[a, g] = code


def _matrix_maker(answers: str, guesses: str) -> Any:
    import numba
    import numpy as np

    secret, played = (
        np.array([[ord(c) - 97 for c in word] for word in words(f)], np.uint8) for f in (answers, guesses)
    )
    loop = numba.njit(_pair_loop)

    def make(rows: int = len(secret)) -> Any:
        codes = np.empty((rows, len(played)), np.uint8)
        loop(secret[:rows], played, codes, np.zeros(26, np.uint8))
        return codes

    make(1)
    return make


def matrix(answers: str, guesses: str) -> None:
    timed(_matrix_maker(answers, guesses), lambda codes: zlib.crc32(codes.tobytes()))


def entropy_tree(answers: str, guesses: str) -> None:
    import numba
    import numpy as np

    codes = np.ascontiguousarray(_matrix_maker(answers, guesses)().T)
    guess_of = np.searchsorted(words(guesses), words(answers))
    weights = np.array([0.0, *(size * np.log2(size) for size in range(1, len(guess_of) + 1))])

    def score_all(codes: Any, members: Any, weights: Any) -> Any:
        found, histogram = np.zeros(len(codes)), np.zeros(243, np.int64)
        for guess in range(len(codes)):
            for member in members:
                histogram[codes[guess, member]] += 1
            for member in members:
                found[guess] += weights[histogram[codes[guess, member]]]
                histogram[codes[guess, member]] = 0
        return found

    scores = numba.njit(score_all)

    def total(members: Any) -> int:
        if len(members) <= 2:
            return 2 * len(members) - 1
        found = scores(codes, members, weights)
        tied = np.flatnonzero(found < found.min() + 1e-9)
        replies = codes[tied[np.isin(tied, guess_of[members]).argmax()], members]
        return len(members) + sum(total(members[replies == reply]) for reply in set(replies.tolist()) - {242})

    total(np.arange(3))
    timed(lambda: total(np.arange(len(guess_of))), int)


def _winner(board: list[list[str]]) -> str | None:
    columns = [[board[row][column] for row in range(3)] for column in range(3)]
    diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    for line in board + columns + diagonals:
        if line[0] != " " and line[0] == line[1] == line[2]:
            return line[0]
    return None if any(" " in row for row in board) else "draw"


def _classroom_trial(games: int) -> int:
    """Nested lists for the board, a dictionary of boxes and the random module, as a student would."""
    boxes: dict[str, dict[tuple[int, int], int]] = {}
    total = 0
    for game in range(games):
        board = [[" "] * 3 for _ in range(3)]
        own = "XO"[game % 2]
        mark = "X"
        played = []
        while (winner := _winner(board)) is None:
            free = [(row, column) for row in range(3) for column in range(3) if board[row][column] == " "]
            if mark == own and len(free) > 1:
                box = boxes.setdefault("".join(map("".join, board)), dict.fromkeys(free, 3))
                move = random.choices(list(box), list(box.values()))[0]
                played.append((box, move))
            else:
                move = random.choice(free)
            board[move[0]][move[1]] = mark
            mark = "O" if mark == "X" else "X"
        reward = 1 if winner == "draw" else 3 if winner == own else -1
        for box, move in played:
            if reward > 0 or sum(box.values()) > 1:
                box[move] += reward
        total += reward
    return total


def menace() -> None:
    """Four trials, scaled to a hundred."""
    random.seed(1)
    timed(lambda: sum(_classroom_trial(50_000) for _ in range(4)), lambda total: total / 200_000, 25)


def cleaning(file: str) -> None:
    def count() -> dict[str, int]:
        counts: Counter[str] = Counter()
        with Path(file).open(encoding="utf-8") as text:
            while chunk := text.read(1 << 20) + text.readline():
                counts.update(re.findall(r"[^\W\d_]+", chunk.lower()))
        return dict(sorted(counts.items()))

    timed(count, lambda counts: zlib.crc32(repr(counts).encode()))


def doddle(answers: str, guesses: str) -> None:
    """Runs in an environment of the user's that has Doddle."""
    import numpy as np
    from doddle.histogram import ScoreMatrix
    from doddle.scoring import Scorer
    from doddle.words import WordSeries

    def checksum(matrix: Any) -> int:
        # Doddle's first tile is the most significant digit, and ours the least.
        mirrored = [sum(code // 3**i % 3 * 3 ** (4 - i) for i in range(5)) for code in range(243)]
        return zlib.crc32(np.array(mirrored, np.uint8)[matrix._storage].T.tobytes())

    played, secret = WordSeries(words(guesses)), WordSeries(words(answers))
    ScoreMatrix(Scorer(), played, WordSeries(words(answers)[:1]), lazy_eval=False)
    timed(lambda: ScoreMatrix(Scorer(), played, secret, lazy_eval=False), checksum)


if __name__ == "__main__":
    dispatch(globals())
