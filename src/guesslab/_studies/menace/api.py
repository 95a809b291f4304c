"""One MENACE, to train and to play with."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any

import numpy as np
import polars as pl

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._base.splitmix import Stream
from guesslab._framework.fields import USUAL_SEED, Seed, whole_argument
from guesslab._framework.messages import validated
from guesslab._studies.menace.config import Variant
from guesslab._studies.menace.game.board import canonical, children, positions
from guesslab._studies.menace.game.boxes import beads_of
from guesslab._studies.menace.game.players import built_in_opponent, tabulate
from guesslab._studies.menace.game.trials import REWARD, Trainer, TrialSettings
from guesslab._studies.menace.tables import window_means
from guesslab._terminal.output import showing_progress
from guesslab._usercode.in_process import InProcess

_GAMES_AT_ONCE = 1_000_000  # between looks at an interrupt
_MOVES = 2**63  # the number of the stream that `move` draws from, which no trial has


class _Settings(Variant):
    seed: Seed = USUAL_SEED


class Menace:
    """Takes an experiment's keys, and a `seed`. It is that experiment's trial 0.

    `opponent` may also be a function from a board to the chances of its moves.
    """

    def __init__(self, *, opponent: str | Callable[[str], Any] = "random", **keys: Any) -> None:
        own = InProcess(opponent, "opponent") if callable(opponent) else None
        checked = validated(_Settings, keys if own else keys | {"opponent": opponent}, "arguments")
        if not (isinstance(checked.learner, str) and isinstance(checked.opponent, str)):
            raise GuesslabError(
                "`Menace` runs no files: name a built-in learner, and a built-in opponent or a function"
            )
        if own:
            policy: Any = tabulate(lambda board: own.call(lambda: f"on board '{board}'", board), own.title)
        else:
            policy = built_in_opponent(checked.opponent, checked.noise)
        self._trainer = Trainer(TrialSettings.of(checked.model_dump()), policy and beads_of(policy))
        self._players = self._trainer.fresh(checked.seed, [0])
        self._stream = Stream(checked.seed, _MOVES)
        self._played = 0

    def train(self, games: int | None = None) -> pl.DataFrame:
        """Play so many further games, or the experiment's number. Returns the mean reward of each window."""
        settings = self._trainer.settings
        count = settings.games if games is None else whole_argument("games", games, 1)
        window, start = settings.window, self._played
        skipped = start - start % (2 * window)  # whole windows, and whole rounds of the seats
        if count // window > limits.MENACE_TRIAL_WINDOWS:
            raise GuesslabError(f"games: that is over {limits.MENACE_TRIAL_WINDOWS:,} windows; use a longer `window`")
        tallies = np.zeros((1, count // window + 4, 2, 3), np.int32)
        try:
            with showing_progress() as progress:
                for first in range(start, start + count, _GAMES_AT_ONCE):
                    progress((first - start) / count, f"{first - start:,} of {count:,} games")
                    end = min(first + _GAMES_AT_ONCE, start + count)
                    self._trainer.play(self._players, tallies, first - skipped, end - skipped)
        finally:
            self._played += int(tallies.sum())
        outcomes = tallies[0].sum(axis=1)
        (windows,) = outcomes.any(axis=1).nonzero()
        return pl.DataFrame(
            {
                "first_game": np.maximum(skipped + windows * window, start) + 1,
                "last_game": np.minimum(skipped + (windows + 1) * window, self._played),
                "mean": window_means(outcomes[windows]).round(12),
            }
        )

    def move(self, board: str) -> int:
        """A square from 0 to 8, drawn as in play. Nothing is learned."""
        if len(free := children(_checked(board))) == 1:
            return next(iter(free))
        box = self._box(_checked(board))
        if not any(box.values()):
            raise GuesslabError(f"the box for '{board}' is empty, so MENACE resigns")
        bead = self._stream.below(sum(box.values()))
        return next(square for square, passed in zip(box, accumulate(box.values()), strict=True) if bead < passed)

    def beads(self, board: str) -> dict[int, int]:
        """By square. With `symmetry: moves`, one square stands for all that are equivalent."""
        if (learner := self._trainer.settings.learner) != "menace":
            raise GuesslabError(f"the learner {learner} has no beads")
        if len(children(_checked(board))) == 1:
            raise GuesslabError(f"'{board}' has no box, since its move is forced")
        return self._box(_checked(board))

    def reward(self) -> float:
        """The exact expected reward of its present policy against the opponent."""
        self._refresh()
        return float(self._trainer.measure(self._players)[0, REWARD].round(12))

    def _box(self, board: str) -> dict[int, int]:
        boxes, settings = self._trainer.boxes, self._trainer.settings
        shared = settings.symmetry != "none" and settings.learner != "random"
        view = canonical(board)[1] if shared else range(9)
        box = boxes.box_of[positions()[board]]
        self._refresh()
        colours = zip(boxes.squares[box].tolist(), self._players.learners.beads[0, box].tolist(), strict=False)
        return dict(sorted((view[square], beads) for square, beads in colours if square >= 0))

    def _refresh(self) -> None:
        """A value learner's policy is written after its games, which may not have come yet or been interrupted."""
        self._trainer.play(self._players, np.zeros((1, 1, 2, 3), np.int32), 0, 0)


def _checked(typed: str) -> str:
    board = typed.upper() if isinstance(typed, str) else ""
    if board not in positions():
        raise GuesslabError(f"{typed!r} is no legal board: write nine of X, O and '.', row by row, with X moving first")
    if not children(board):
        raise GuesslabError(f"the game on '{board}' is over")
    return board
