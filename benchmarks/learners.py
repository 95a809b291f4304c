"""One learner of a user's, trained by guesslab and by a plain loop of the kind that a course hands out."""

import random
import runpy
from contextlib import ExitStack
from dataclasses import fields
from pathlib import Path
from typing import Any

from benchmarks.baselines import _winner
from benchmarks.stopwatch import dispatch, timed

_LEARNER = Path(__file__).parents[1] / "config" / "examples" / "my_learner.py"
_GAMES = 50_000


def ours(trials: str = "4", threads: str = "1") -> None:
    """The games are played in other processes, so only the wall time means anything. It includes their start."""
    from guesslab._studies.menace.config import Variant
    from guesslab._studies.menace.game.boxes import beads_of
    from guesslab._studies.menace.game.players import random_player
    from guesslab._studies.menace.game.trials import TrialSettings
    from guesslab._studies.menace.game.user import lesson_for, run_trials
    from guesslab._usercode.process import UserCode
    from guesslab._usercode.spec import Program

    values = Variant(games=_GAMES).model_dump()
    lesson = lesson_for(
        TrialSettings(**{f.name: values[f.name] for f in fields(TrialSettings)}), beads_of(random_player()), {}
    )
    program = Program(_LEARNER.name, "Player")

    def total() -> int:
        with ExitStack() as stack:
            codes = [stack.enter_context(UserCode(program, "learner", _LEARNER.parent)) for _ in range(int(threads))]
            played = run_trials(codes, lesson, 2026, range(int(trials)))
            return sum(int(trial.tallies.sum(axis=(0, 1)) @ (3, 1, -1)) for trial in played)

    timed(total, lambda reward: reward / int(trials) / _GAMES)


def _plain_game(learner: Any, own: str) -> int:
    board = [[" "] * 3 for _ in range(3)]
    mark = "X"
    while (winner := _winner(board)) is None:
        if mark == own:
            row, column = learner.get_move(board, mark)
        else:
            row, column = random.choice([(r, c) for r in range(3) for c in range(3) if board[r][c] == " "])
        board[row][column] = mark
        mark = "O" if mark == "X" else "X"
    result, reward = ("Draw", 1) if winner == "draw" else ("Win", 3) if winner == own else ("Loss", -1)
    learner.learn(result, own)
    return reward


def plain(trials: str = "4") -> None:
    learner = runpy.run_path(str(_LEARNER))["Player"]()
    random.seed(1)

    def trial() -> int:
        learner.reset()
        return sum(_plain_game(learner, "XO"[game % 2]) for game in range(_GAMES))

    timed(lambda: sum(trial() for _ in range(int(trials))), lambda reward: reward / int(trials) / _GAMES)


if __name__ == "__main__":
    dispatch(globals())
