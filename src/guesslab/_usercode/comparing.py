"""`compare` and `play`, which every word game of the API has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._framework.fields import Section, Threshold
from guesslab._framework.messages import validated
from guesslab._terminal.output import Progress, showing_progress
from guesslab._usercode.in_process import InProcess

if TYPE_CHECKING:
    import polars as pl

Strategy = str | Callable[..., str]
_COLUMNS = {"strategy": str, "total": int, "mean": float, "max": int, "gap": int, "proven": bool}


class Played(NamedTuple):
    """One strategy on every secret."""

    moves: Mapping[str, Sequence[str]]  # by secret, alphabetical. Each move costs one
    total: int
    weight: int  # the total over this is the mean
    proven: bool | None = None  # of a search
    further: Mapping[str, int] = {}  # the game's own columns


class _Options(Section):
    threshold: Threshold


class Comparing(ABC):
    _BUILT_IN: ClassVar[Collection[str]]

    def compare(self, *strategies: Strategy, threshold: int | str = 0) -> "pl.DataFrame":
        """A row for each strategy, which is a built-in name or a function. `gap` needs `optimal` among them."""
        import polars as pl

        if not strategies:
            raise GuesslabError("name at least one strategy, as in compare('entropy', 'optimal')")
        found = self._play_each(strategies, threshold)
        best = next(
            (each.total for given, (_, each) in zip(strategies, found, strict=True) if given == "optimal"), None
        )
        rows = [
            (
                name,
                played.total,
                played.total / played.weight,
                max(map(len, played.moves.values())),
                None if best is None else played.total - best,
                played.proven,
                *played.further.values(),
            )
            for name, played in found
        ]
        return pl.DataFrame(rows, _COLUMNS | dict.fromkeys(found[0][1].further, int), orient="row")

    def play(self, strategy: Strategy, threshold: int | str = 0) -> "pl.DataFrame":
        """A row for each secret: its `cost`, and the `moves` played."""
        import polars as pl

        [(_, played)] = self._play_each([strategy], threshold)
        rows = [(secret, len(moves), list(moves)) for secret, moves in played.moves.items()]
        return pl.DataFrame(rows, {"secret": str, "cost": int, "moves": pl.List(pl.String)}, orient="row")

    @property
    @abstractmethod
    def _secrets(self) -> int: ...

    @abstractmethod
    def _play(self, strategy: str | InProcess, threshold: int, progress: Progress) -> Played:
        """Only the built-in greedy strategies heed the threshold, as in the pipeline."""

    def _play_each(self, strategies: Sequence[Strategy], threshold: int | str) -> list[tuple[str, Played]]:
        at = validated(_Options, {"threshold": threshold}, "arguments").threshold
        for each in strategies:
            if not (callable(each) or (isinstance(each, str) and each in self._BUILT_IN)):
                known = suggestion(str(each), self._BUILT_IN) or f" The names are {', '.join(self._BUILT_IN)}."
                raise GuesslabError(f"{each!r} is neither a function nor a built-in strategy.{known}")
        return [self._play_one(strategy, at) for strategy in strategies]

    def _play_one(self, strategy: Strategy, threshold: int) -> tuple[str, Played]:
        calls = count()

        def called() -> None:
            # A tree has about as many positions as secrets.
            progress(min(next(calls) / self._secrets, 0.99), name)

        player = strategy if isinstance(strategy, str) else InProcess(strategy, "strategy", called)
        name = player if isinstance(player, str) else player.name
        with showing_progress() as progress:
            return name, self._play(player, threshold, lambda share, note: progress(share, f"{name}: {note}"))
