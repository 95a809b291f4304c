"""The totals and the chances of any guess in any position, within a budget of work."""

from bisect import insort
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, cmp_to_key, partial
from typing import NamedTuple, TypeVar

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.threads import in_parallel
from guesslab._studies.wordle.game.game import guesses_in
from guesslab._studies.wordle.game.greedy import Greedy
from guesslab._studies.wordle.game.openers import rank_openers
from guesslab._studies.wordle.game.play import Position
from guesslab._studies.wordle.game.positions import Positions
from guesslab._studies.wordle.solver.solver import Solver, Value
from guesslab._studies.wordle.solver.winning import LossSearch
from guesslab._trees.memo import UNLIMITED

Result = TypeVar("Result")
_QUICK = 100  # candidates, whose search is over in a moment


@dataclass
class WorkBudget:
    """The work that one call may still do."""

    left: int

    @classmethod
    def of(cls, budget: int | None) -> "WorkBudget":
        return cls(UNLIMITED if budget is None else min(budget, UNLIMITED))

    def pay(self, work: int) -> None:
        self.left = max(self.left - work, 0)


class MoveCost(NamedTuple):
    """A guess with its total, or with the weight that it loses. If not exact, it is that of the best play found."""

    guess: str
    amount: int
    exact: bool


class MoveValues:
    """Use it from one thread, and drop it after a KeyboardInterrupt."""

    def __init__(self, positions: Positions, cap: int) -> None:
        self._positions, self._cap = positions, cap
        self._matrix, self._words = positions.game.matrix, positions.game.lists.guesses
        self._solver = Solver(positions.game, positions.mode, cap)
        self._losses = LossSearch(positions.game, positions.mode, cap)

    def total(self, position: Position, guess: str, purse: WorkBudget) -> MoveCost:
        """The guesses that all candidates need, this one included, with the best play afterwards and no cap."""
        if len(position.members) > 1 and guess in self._positions.numbers and purse.left:
            value = self._search(position, purse, _most_of(purse), self._positions.numbers[guess])
            if value.status == "exact":
                return MoveCost(guess, value.cost, True)
        parts = [self.least_total(part, purse) for part in self._positions.after(position, guess)]
        total = self._positions.weight(position) + sum(part.amount for part in parts)
        return MoveCost(guess, total, all(part.exact for part in parts))

    def least_total(self, position: Position, purse: WorkBudget) -> MoveCost:
        value = self._search(position, purse, _most_of(purse))
        if value.status == "exact":
            return MoveCost(self._words[value.move], value.cost, True)
        found = self.total(position, self._words[self._greedy.choose(position.members, position.legal)], purse)
        return found._replace(exact=found.amount == value.cost)

    def loss(self, position: Position, guess: str, purse: WorkBudget) -> MoveCost:
        """The least weight that stays unsolved within the cap after this guess."""
        left = self._cap - len(position.played)
        if left <= 0:
            return MoveCost(guess, self._positions.weight(position), True)
        parts = [self.least_loss(part, purse) for part in self._positions.after(position, guess, least=left)]
        return MoveCost(guess, sum(part.amount for part in parts), all(part.exact for part in parts))

    def least_loss(self, position: Position, purse: WorkBudget) -> MoveCost:
        members, left = position.members, self._cap - len(position.played)
        if not 0 < left < len(members):
            lost = 0 if left > 0 else self._positions.weight(position)
            return MoveCost(self._words[self._matrix.guess_of[members[0]]], lost, True)
        search = partial(self._losses.least_loss, left=left, work=purse.left)
        lost, guess, exact = _paid(self._losses, search, position, purse)
        return MoveCost(self._words[guess], lost, exact)

    def leaders(self, count: int | None) -> Array:
        """The openers with the highest entropy."""
        return rank_openers(self._positions.game).guess[:count]

    def ranking(self, position: Position, top: int, purse: WorkBudget, pool: Array | None = None) -> list[MoveCost]:
        """The best of the pool, or of all legal guesses: by total, then by loss, candidates first, then alphabetical.

        Guesses are tried from the lowest bound up, each only against the last one that is kept so far.
        """
        kept: list[tuple[int, int]] = []  # each a total, and a place among equals
        count, exact = len(self._words), True

        @cache
        def lost(place: int) -> int:
            return self.loss(position, self._words[place % count], purse).amount

        def compare(one: tuple[int, int], other: tuple[int, int]) -> int:
            return one[0] - other[0] or lost(one[1]) - lost(other[1]) or one[1] - other[1]

        def keep(total: int, place: int) -> None:
            insort(kept, (total, place), key=cmp_to_key(compare))
            del kept[top:]

        guesses, enough = guesses_in(position.legal) if pool is None else pool, UNLIMITED
        # A guess's place among equals is its number, raised if it is no candidate.
        place_of = np.arange(count, 2 * count)
        place_of[self._matrix.guess_of[position.members]] -= count
        if pool is None:
            best = self.least_total(position, purse)
            number, exact = self._positions.numbers[best.guess], best.exact
            keep(best.amount, int(place_of[number]))
            guesses, enough = guesses[guesses != number], best.amount if top == 1 else enough
        bounds = self._losses.bounds(position.members, position.legal, guesses, enough)
        bounds, places = bounds[bounds <= enough], place_of[guesses[bounds <= enough]]
        order = np.lexsort((places, bounds))
        for bound, place in zip(bounds[order].tolist(), places[order].tolist(), strict=True):
            to_beat = None
            if len(kept) == top:
                total, last = kept[-1]
                # An equal total may still win the tie. Among openers a tie is rare, and a loss is dear to find.
                to_beat = total + (bound <= total and (pool is not None or place < last or lost(last) > 0))
                if bound >= to_beat:
                    break
            value = self._search(position, purse, purse.left, place % count, to_beat)
            if value.status == "exact":
                keep(value.cost, place)
            elif value.status == "budget":
                exact = False
                if to_beat is not None:
                    break
                keep(self.total(position, self._words[place % count], purse).amount, place)
        return [MoveCost(self._words[place % count], total, exact) for total, place in kept]

    def _search(
        self, position: Position, purse: WorkBudget, work: int, forced: int | None = None, to_beat: int | None = None
    ) -> Value:
        opening = () if forced is None else (forced,)
        search = partial(self._solver.value, left=None, forced=opening, to_beat=to_beat, work=work)
        return _paid(self._solver, search, position, purse, brief=to_beat is not None)

    @cached_property
    def _greedy(self) -> Greedy:
        return Greedy(self._matrix, "entropy")


def _most_of(purse: WorkBudget) -> int:
    """A quarter is kept back, so that a search that fails can still be followed by good play in smaller positions."""
    return purse.left * 3 // 4


def _paid(
    solver: Solver, search: Callable[[Array, Array], Result], position: Position, purse: WorkBudget, brief: bool = False
) -> Result:
    """A search that may be long runs off the main thread, which can then hear Ctrl-C."""
    before = solver.spent
    if brief or len(position.members) <= _QUICK:
        result = search(position.members, position.legal)
    else:
        (result,) = in_parallel(lambda at: search(at.members, at.legal), [position], 1, solver.stop)
    purse.pay(solver.spent - before)
    return result
