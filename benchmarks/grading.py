"""The price of moves. Unless `start` is cold, a tiny problem loads the kernels first."""

import contextlib
import csv
import io
import json
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.measure import run_process
from benchmarks.stopwatch import dispatch, timed

OPENERS = (
    *("about", "other", "their", "there", "first", "would", "these", "price", "world", "music"),
    *("after", "where", "great", "house", "water", "place", "right", "think", "heart", "night"),
)
GAME = ("crane", "moist", "bowed", "golly", "holly", "folly")


def random_games(count: int) -> list[tuple[str, list[str]]]:
    """An agent that opens with any of 20 common words and then plays a random candidate, for up to six guesses."""
    from guesslab import Wordle, score

    player = Wordle()
    draw = random.Random(1)
    games: list[tuple[str, list[str]]] = []
    for answer in draw.choices(player.candidates(), k=count):
        guesses = [draw.choice(OPENERS)]
        while guesses[-1] != answer and len(guesses) < 6:
            guesses.append(draw.choice(player.candidates([(guess, score(guess, answer)) for guess in guesses])))
        games.append((answer, guesses))
    return games


def _load_kernels() -> None:
    from guesslab import Wordle

    words = Wordle().candidates()[:60]
    small = Wordle(words, [], max_guesses=4)
    small.review(small.path(words[-1]))
    Wordle().evaluate(OPENERS[0])  # the search of all openers, which the cache keeps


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
        file = Path(folder, "games.txt")
        file.write_text("".join(f"{answer}: {','.join(guesses)}\n" for answer, guesses in random_games(int(games))))
        timed(lambda: run(file), mean_regret)


def seen_before(start: str) -> None:
    """Microseconds for the value of a move that has been valued before."""
    from guesslab import Wordle, score

    player = Wordle()
    draw = random.Random(1)
    games = [draw.sample(player.candidates(), draw.choice((4, 5))) for _ in range(2000)]
    moves = [(game[1], [(guess, score(guess, game[0])) for guess in game[2:]]) for game in games]

    def loop() -> int:
        return sum(player.evaluate(guess, history).total for guess, history in moves)

    loop()
    timed(loop, int, 1e6 / len(moves))


def rewards(start: str, budget: str) -> None:
    """Microseconds for the manual's reward, on a random agent's moves. The answer is the share that are exact."""
    from guesslab import Wordle, score

    player = Wordle()
    player.evaluate(OPENERS[0], [(OPENERS[1], "BBBBB")], budget=1)
    player.evaluate(OPENERS[0], budget=int(budget))
    moves = []
    for answer, guesses in random_games(1000):
        history = [(guess, score(guess, answer)) for guess in guesses]
        moves += [(guess, history[:turn]) for turn, guess in enumerate(guesses)]

    def loop() -> float:
        return sum(player.evaluate(guess, history, budget=int(budget)).exact for guess, history in moves) / len(moves)

    timed(loop, float, 1e6 / len(moves))


def hangman(start: str) -> None:
    """The whole command, for all letters in a position with 240 candidates. The answer says whether it is exact."""
    command = ["letters", "next", "____r"]
    _time_command(command, lambda letters: all(letter["exact"] == "true" for letter in letters))


def review(start: str) -> None:
    """The whole command for one game. The answer is its regret."""
    command = ["wordle", "review", *GAME, "--answer", "jolly"]
    _time_command(command, lambda turns: round(sum(float(turn["regret"]) for turn in turns), 6))


def _time_command(arguments: list[str], answer: Callable[[list[dict[str, str]]], object]) -> None:
    """Print the times of its second run, start-up included, as `timed` would its own."""
    command = [sys.executable, "-m", "guesslab", *arguments]
    run_process(command)
    sample = run_process(command)
    print(json.dumps([sample.cpu, sample.wall, answer(list(csv.DictReader(sample.answer.splitlines())))]))


if __name__ == "__main__":
    dispatch(globals())
