"""The best tree among those with the smallest worst case."""

from collections.abc import Callable, Sequence
from itertools import count

from guesslab._engine.game import Game
from guesslab._engine.lists import Opening
from guesslab._engine.openers import OpenerSearch
from guesslab._engine.outcome import OpenerResult, Terms, size_of
from guesslab._engine.splits import rank_openers


class SmallestCap:
    """Searches the openers under ever larger caps, until one has a tree. An interrupted search keeps what it found."""

    def __init__(
        self,
        game: Game,
        terms: Terms,
        threads: int = 1,
        progress: Callable[[float, str], None] = lambda share, note: None,
    ) -> None:
        """The cap of the `terms` is ignored."""
        self._game = game
        self._terms = terms
        self._threads = threads
        self._progress = progress
        self.cap = self.at_least = _by_counting(game)  # the cap of the `results`, and the least that is not refuted
        self._search: OpenerSearch | None = None

    @property
    def results(self) -> list[OpenerResult]:
        return self._search.results if self._search else []

    def run(self, named: Sequence[Opening] = ()) -> list[OpenerResult]:
        shortlisted = len(self._game.lists.guesses[: size_of(self._terms.shortlist)])
        for self.cap in count(self.cap):  # noqa: B020
            terms = self._terms._replace(cap=self.cap)
            self._search = OpenerSearch(self._game, terms, self._threads, self._report)
            results = self._search.run(named)
            if results[0].total:
                break
            refuted = len(results) >= shortlisted and all(result.status == "impossible" for result in results)
            if refuted:
                self.at_least = self.cap + 1
        return results

    def _report(self, share: float, note: str) -> None:
        self._progress(share, f"cap {self.cap}: {note}")


def _by_counting(game: Game) -> int:
    """A guess wins one game, and leaves the others in no more classes than the best opener makes."""
    branches = int(rank_openers(game).classes.max())
    cap = won = 1
    while won < len(game.lists.answers):
        cap, won = cap + 1, 1 + branches * won
    return cap
