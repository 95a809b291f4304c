"""The price of moves. Unless `start` is cold, a tiny problem loads the kernels first."""

import contextlib
import csv
import io
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.stopwatch import dispatch, timed

OPENERS = (
    *("about", "other", "their", "there", "first", "would", "these", "price", "world", "music"),
    *("after", "where", "great", "house", "water", "place", "right", "think", "heart", "night"),
)
GAME = ("crane", "moist", "bowed", "golly", "holly", "folly")


def random_games(count: int) -> list[dict[str, object]]:
    """An agent that opens with any of 20 common words and then plays a random candidate, for up to six guesses."""
    from guesslab import Wordle, score

    player, draw, games = Wordle(), random.Random(1), list[dict[str, object]]()
    for answer in draw.choices(player.candidates(), k=count):
        guesses = [draw.choice(OPENERS)]
        while guesses[-1] != answer and len(guesses) < 6:
            guesses.append(draw.choice(player.candidates([(guess, score(guess, answer)) for guess in guesses])))
        games.append({"answer": answer, "guesses": guesses})
    return games


def _load_kernels() -> None:
    from guesslab import Wordle

    words = Wordle().candidates()[:60]
    small = Wordle(words, [], max_guesses=4)
    small.review(small.path(words[-1]))


def grading(start: str, games: str = "10000") -> None:
    """`guesslab wordle grade --exact`. The answer is the mean regret, if every move's is exact."""
    from guesslab._cli.main import app

    def run(file: Path) -> str:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            app(["wordle", "grade", str(file), "--exact"], standalone_mode=False)
        return printed.getvalue()

    def mean_regret(printed: str) -> float | None:
        moves = list(csv.DictReader(io.StringIO(printed)))
        exact = all(move["exact"] == "true" for move in moves)
        return round(sum(float(move["regret"]) for move in moves) / len(moves), 6) if exact else None

    if start != "cold":
        _load_kernels()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "games.jsonl")
        file.write_text("".join(json.dumps(game) + "\n" for game in random_games(int(games))))
        timed(lambda: run(file), mean_regret)


def seen_before(start: str) -> None:
    """Microseconds for the value of a move that has been valued before."""
    from guesslab import Wordle, score

    player, draw = Wordle(), random.Random(1)
    games = [draw.sample(player.candidates(), draw.choice((4, 5))) for _ in range(2000)]
    moves = [(game[1], [(guess, score(guess, game[0])) for guess in game[2:]]) for game in games]

    def loop() -> int:
        return sum(player.evaluate(guess, history).total for guess, history in moves)

    loop()
    timed(loop, int, 1e6 / len(moves))


def review(start: str) -> None:
    """The whole command for one game, start-up included. It prints the child's times, as `timed` would its own."""
    import resource

    if start != "cold":
        _load_kernels()
    command = [sys.executable, "-m", "guesslab", "wordle", "review", *GAME, "--answer", "jolly"]
    before, wall = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    wall, after = time.perf_counter() - wall, resource.getrusage(resource.RUSAGE_CHILDREN)
    regret = sum(float(turn["regret"]) for turn in csv.DictReader(io.StringIO(printed)))
    print(json.dumps([sum(after[:2]) - sum(before[:2]), wall, round(regret, 6)]))


if __name__ == "__main__":
    dispatch(globals())
