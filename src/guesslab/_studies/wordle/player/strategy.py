"""What a built-in strategy plays in any position."""

import threading
from functools import cached_property, lru_cache
from typing import NamedTuple

from guesslab._base.errors import GuesslabError
from guesslab._base.threads import in_parallel
from guesslab._base.wording import counted
from guesslab._checker.wordle import score
from guesslab._studies.wordle.game.game import MODES
from guesslab._studies.wordle.game.greedy import Greedy
from guesslab._studies.wordle.game.play import Position
from guesslab._studies.wordle.game.positions import REMEMBERED, Positions, Turns, is_won
from guesslab._studies.wordle.solver.opener_search import OpenerSearch
from guesslab._studies.wordle.solver.solver import Solver
from guesslab._trees.memo import UNSETTLED


class Settings(NamedTuple):
    strategy: str
    mode: str
    opening: tuple[str, ...]
    threshold: int
    max_guesses: int
    shortlist: int | None  # None for all openers
    language: str | None


class NoSureWinError(GuesslabError):
    """`optimal` cannot keep its cap."""


class Strategy:
    """Remembers its latest choices. Threads take turns to choose, since the kernels have one scratch space."""

    def __init__(self, positions: Positions, settings: Settings) -> None:
        self._positions, self._game, self._settings = positions, positions.game, settings
        self._lock = threading.Lock()
        self.choice = lru_cache(REMEMBERED)(self._choose)

    def path(self, answer: str) -> list[str]:
        turns: Turns = ()
        while (guess := self.choice(turns)) != answer:
            turns += ((guess, score(guess, answer)),)
        return [*(played for played, _ in turns), answer]

    def _choose(self, turns: Turns) -> str:
        position, settings = self._positions.at(turns), self._settings
        played = tuple(guess for guess, _ in turns)
        if len(played) < len(settings.opening) and played == settings.opening[: len(played)] and not is_won(turns):
            return settings.opening[len(played)]
        with self._lock:
            if settings.strategy != "optimal":
                guess = self._greedy.choose(position.members, position.legal, settings.threshold)
            elif len(position.members) == 1 and (len(turns) < settings.max_guesses or is_won(turns)):
                guess = int(self._game.matrix.guess_of[position.members[0]])
            else:
                guess = self._search(position) if turns else self._best_opener()
        if guess == UNSETTLED:
            raise NoSureWinError(
                f"no strategy is sure to win within {counted(settings.max_guesses, 'guess')} from here; "
                f"best_moves and `guesslab wordle next` give the chances"
            )
        return self._game.lists.guesses[guess]

    def _search(self, position: Position) -> int:
        try:
            (guess,) = in_parallel(self._solver.choose, [position], 1, self._solver.stop)
        except KeyboardInterrupt:  # a stopped solver stays stopped
            del self._solver
            raise
        return guess

    def _best_opener(self) -> int:
        contest = OpenerSearch(self._game, MODES[self._positions.mode], self._settings.max_guesses, None)
        findings = contest.best_of(self._settings.shortlist or "all")
        if findings[0].total is None:
            raise NoSureWinError(
                f"none of the {len(findings)} leading openers can keep the cap; name an opener or raise it"
            )
        return self._positions.numbers[findings[0].opener]

    @cached_property
    def _greedy(self) -> Greedy:
        return Greedy(self._game.matrix, self._settings.strategy)

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self._game, self._positions.mode, self._settings.max_guesses)
