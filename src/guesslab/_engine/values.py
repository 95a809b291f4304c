"""The totals and the chances of any guess in any position, within a budget of work."""

from bisect import insort
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, cmp_to_key, partial
from typing import NamedTuple, TypeVar

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.threads import in_parallel
from guesslab._engine.game import Game, Position, guesses_in
from guesslab._engine.greedy import Greedy
from guesslab._engine.losses import LossSearch
from guesslab._engine.search import Searcher, Solver, Value
from guesslab._trees.memo import UNLIMITED

Result = TypeVar("Result")
_QUICK = 100  # candidates, whose search is over in a moment


class WorkBudget:
    """The work that one call was given, or None for no limit, and what is left of it."""

    def __init__(self, given: int | None) -> None:
        self.given = given
        self.left = UNLIMITED if given is None else min(given, UNLIMITED)

    def pay(self, work: int) -> None:
        self.left = max(self.left - work, 0)


class MoveCost(NamedTuple):
    """A guess with its total, or with the weight that it loses. If not exact, it is that of the best play found."""

    guess: str
    amount: int
    exact: bool


class MoveValues:
    """Use it from one thread. Drop it after any exception, which may have stopped its searches for good."""

    def __init__(self, game: Game, cap: int) -> None:
        self.game = game
        self._cap = cap
        self._matrix = game.matrix
        self._words = game.lists.guesses
        self._solver = Solver(game, charging=True, longest=cap)
        self._losses = LossSearch(game, longest=cap)

    def total(self, position: Position, guess: str, budget: WorkBudget) -> MoveCost:
        """The guesses that all candidates need, this one included, with the best play afterwards.

        A game that is not won within the cap counts as won with the next guess.
        """
        if len(position.played) >= self._cap:
            return MoveCost(guess, self.game.weight(position), True)
        if len(position.members) > 1 and guess in self.game.lists.numbers and budget.left:
            value = self._search(position, budget, _most_of(budget), guess)
            if value.status == "exact":
                return MoveCost(guess, value.cost, True)
        parts = [self.least_total(part, budget) for part in self.game.after(position, guess)]
        total = self.game.weight(position) + sum(part.amount for part in parts)
        return MoveCost(guess, total, all(part.exact for part in parts))

    def least_total(self, position: Position, budget: WorkBudget) -> MoveCost:
        value = self._search(position, budget, _most_of(budget))
        if value.status == "exact":
            return MoveCost(self._words[value.move], value.cost, True)
        found = self.total(position, self._words[self._greedy.choose(position.members, position.legal)], budget)
        return found._replace(exact=found.amount == value.cost)

    def loss(self, position: Position, guess: str, budget: WorkBudget) -> MoveCost:
        """The least weight that stays unsolved within the cap after this guess."""
        left = self._cap - len(position.played)
        if left <= 0:
            return MoveCost(guess, self.game.weight(position), True)
        parts = [self.least_loss(part, budget) for part in self.game.after(position, guess, least=left)]
        return MoveCost(guess, sum(part.amount for part in parts), all(part.exact for part in parts))

    def least_loss(self, position: Position, budget: WorkBudget) -> MoveCost:
        members = position.members
        left = self._cap - len(position.played)
        if not 0 < left < len(members):
            lost = 0 if left > 0 else self.game.weight(position)
            return MoveCost(self._words[self._matrix.guess_of[members[0]]], lost, True)
        search = partial(self._losses.least_loss, left=left, work=budget.left)
        lost, guess, exact = _paid(self._losses, search, position, budget)
        return MoveCost(self._words[guess], lost, exact)

    def sure_move(self, position: Position, budget: WorkBudget) -> Value:
        """The guess with the least total among those that are sure to win within the cap."""
        members = position.members
        left = self._cap - len(position.played)
        if len(members) <= min(left, 2):
            return Value(0, self._sure.choose(position, self._cap), "exact")
        return _paid(self._sure, partial(self._sure.value, cap=self._cap, work=budget.left), position, budget)

    def ranking(self, position: Position, top: int, budget: WorkBudget) -> list[MoveCost]:
        """The best legal guesses. They are tried from the lowest bound up, each only against the last one kept."""
        best = self.least_total(position, budget)
        exact = best.exact
        podium = _Podium(self, position, top, budget)
        first = self.game.lists.numbers[best.guess]
        podium.add(first, best.amount)
        guesses = guesses_in(position.legal)
        guesses = guesses[guesses != first]
        enough = best.amount if top == 1 else UNLIMITED
        bounds = self._solver.bounds(position, self._cap, guesses, enough)
        for bound, guess in podium.in_order(bounds[bounds <= enough], guesses[bounds <= enough]):
            to_beat = podium.to_beat(guess, bound)
            if to_beat is not None and bound >= to_beat:
                break
            value = self._search(position, budget, budget.left, self._words[guess], to_beat)
            if value.status == "exact":
                podium.add(guess, value.cost)
            elif value.status == "budget":
                exact = False
                if to_beat is not None:
                    break
                podium.add(guess, self.total(position, self._words[guess], budget).amount)
        return podium.costs(exact)

    def ranking_of(
        self, position: Position, totals: Mapping[str, int], top: int, budget: WorkBudget, exact: bool
    ) -> list[MoveCost]:
        """The best of some guesses whose totals are known."""
        podium = _Podium(self, position, top, budget)
        guesses = np.array([self.game.lists.numbers[word] for word in totals])
        for total, guess in podium.in_order(np.array(list(totals.values())), guesses):
            to_beat = podium.to_beat(guess, total)
            if to_beat is not None and total >= to_beat:
                break
            podium.add(guess, total)
        return podium.costs(exact)

    def _search(
        self, position: Position, budget: WorkBudget, work: int, forced: str | None = None, to_beat: int | None = None
    ) -> Value:
        opening = () if forced is None else (forced,)
        search = partial(self._solver.value, cap=self._cap, forced=opening, to_beat=to_beat, work=work)
        return _paid(self._solver, search, position, budget, brief=to_beat is not None)

    @cached_property
    def _sure(self) -> Solver:
        return Solver(self.game, longest=self._cap)

    @cached_property
    def _greedy(self) -> Greedy:
        return Greedy(self._matrix)


class _Podium:
    """The best guesses so far: by total, then by loss, candidates first, then alphabetical."""

    def __init__(self, values: MoveValues, position: Position, top: int, budget: WorkBudget) -> None:
        game = values.game
        self._words = game.lists.guesses
        self._top = top
        self._kept: list[tuple[int, int]] = []  # each a total and a guess
        self._find_loss = partial(values.loss, position, budget=budget)
        self._losses: dict[int, MoveCost] = {}
        # A guess's place among equals is its number, raised if it is no candidate.
        self._place = np.arange(len(self._words), 2 * len(self._words))
        self._place[game.matrix.guess_of[position.members]] -= len(self._words)

    def in_order(self, totals: Array, guesses: Array) -> Iterable[tuple[int, int]]:
        order = np.lexsort((self._place[guesses], totals))
        return zip(totals[order].tolist(), guesses[order].tolist(), strict=True)

    def to_beat(self, guess: int, bound: int) -> int | None:
        """The total below which the guess would get a place, or None while there is room."""
        if len(self._kept) < self._top:
            return None
        total, last = self._kept[-1]
        may_win_a_tie = bound <= total and (self._place[guess] < self._place[last] or self._loss(last) > 0)
        return total + 1 if may_win_a_tie else total

    def add(self, guess: int, total: int) -> None:
        insort(self._kept, (total, guess), key=cmp_to_key(self._compare))
        del self._kept[self._top :]

    def costs(self, exact: bool) -> list[MoveCost]:
        """A tie that was broken by a loss that is not settled may have gone to the wrong guess."""
        exact = exact and all(loss.exact for loss in self._losses.values())
        return [MoveCost(self._words[guess], total, exact) for total, guess in self._kept]

    def _loss(self, guess: int) -> int:
        """It is dear to find, so it is asked for only to break a tie."""
        if guess not in self._losses:
            self._losses[guess] = self._find_loss(self._words[guess])
        return self._losses[guess].amount

    def _compare(self, one: tuple[int, int], other: tuple[int, int]) -> int:
        if one[0] != other[0]:
            return one[0] - other[0]
        return self._loss(one[1]) - self._loss(other[1]) or int(self._place[one[1]] - self._place[other[1]])


def _most_of(budget: WorkBudget) -> int:
    """A quarter is kept back, so that a search that fails can still be followed by good play in smaller positions."""
    return budget.left * 3 // 4


def _paid(
    solver: Searcher,
    search: Callable[[Position], Result],
    position: Position,
    budget: WorkBudget,
    brief: bool = False,
) -> Result:
    """A search that may be long runs off the main thread, which can then hear Ctrl-C."""
    before = solver.spent
    if brief or len(position.members) <= _QUICK:
        result = search(position)
    else:
        (result,) = in_parallel(search, [position], 1, solver.stop)
    budget.pay(solver.spent - before)
    return result
