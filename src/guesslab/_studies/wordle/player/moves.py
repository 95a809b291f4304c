"""The value of a move, as people read it."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from guesslab._checker.wordle import score
from guesslab._studies.wordle.game.positions import REMEMBERED, Positions, Turns
from guesslab._studies.wordle.solver.move_values import MoveCost, MoveValues, WorkBudget
from guesslab._studies.wordle.solver.shortlist import SOLVED_EXACTLY

Result = TypeVar("Result")


class Move(NamedTuple):
    guess: str
    total: int
    expected: float
    regret: float
    win_chance: float
    exact: bool


class Turn(NamedTuple):
    turn: int
    guess: str
    pattern: str
    candidates: int  # before the guess
    expected: float
    best: str
    best_expected: float
    regret: float
    luck: float
    win_chance: float
    exact: bool


class Grader:
    """Values moves in games that are not yet won, and remembers the latest. Threads take turns to search."""

    def __init__(self, positions: Positions, cap: int, shortlist: int | None = SOLVED_EXACTLY) -> None:
        """The best first move is the best of the `shortlist` leaders by entropy, or of all if that is None."""
        self._positions, self._cap, self._shortlist = positions, cap, shortlist
        self._lock = threading.Lock()
        self._known: OrderedDict[tuple[object, ...], tuple[Any, int]] = OrderedDict()

    def evaluate(self, turns: Turns, guess: str, budget: int | None) -> Move:
        known = self._known.get(("move", turns, guess))
        if known and known[0].exact:  # without the lock, for a training loop
            move: Move = known[0]
            return move
        return self._call(lambda purse: self._move(turns, guess, purse, budget), budget)

    def best_moves(self, turns: Turns, top: int, budget: int | None) -> list[Move]:
        def work(purse: WorkBudget) -> list[Move]:
            ranking = self._ranking(turns, top, purse)
            return [self._priced(turns, price, purse, budget) for price in ranking]

        return self._call(work, budget)

    def safest(self, turns: Turns, budget: int | None) -> Move:
        """A legal guess with the best chance of winning."""

        def work(purse: WorkBudget) -> Move:
            safest = self._appraiser.least_loss(self._positions.at(turns), purse)
            move = self._move(turns, safest.guess, purse, budget)
            chance = max(move.win_chance, self._chance(turns, safest))
            return move._replace(win_chance=chance, exact=move.exact and safest.exact)

        return self._call(work, budget)

    def regrets(self, guesses: Sequence[str], answer: str, budget: int | None) -> list[tuple[float, bool]]:
        """Each guess's regret and whether it is exact, which is less work than a review."""

        def regret(turns: Turns, guess: str, purse: WorkBudget) -> tuple[float, bool]:
            total, best = self._total(turns, guess, purse), self._best(turns, purse, budget)
            return (total.amount - best.amount) / self._weight(turns), total.exact and best.exact

        steps = list(zip(histories(guesses, answer), guesses, strict=False))[::-1]
        return self._call(lambda purse: [regret(turns, guess, purse) for turns, guess in steps][::-1], budget)

    def review(self, guesses: Sequence[str], answer: str, budget: int | None) -> list[Turn]:
        """From the last turn back, so that a search too large for the budget spoils no smaller one."""

        def work(purse: WorkBudget) -> list[Turn]:
            steps, rows = histories(guesses, answer), []
            for turns, after in zip(steps[-2::-1], steps[:0:-1], strict=True):
                guess, pattern = after[-1]
                ahead = MoveCost(guess, 0, True) if guess == answer else self._best(after, purse, budget)
                move, best = self._move(turns, guess, purse, budget), self._best(turns, purse, budget)
                named = self._ranking(turns, 1, purse)[0].guess if turns else best.guess
                luck = move.expected - 1 - ahead.amount / self._weight(after)
                values = (move.expected, named, best.amount / self._weight(turns), move.regret, luck, move.win_chance)
                candidates = len(self._positions.at(turns).members)
                rows.append(Turn(len(after), guess, pattern, candidates, *values, move.exact and ahead.exact))
            return rows[::-1]

        return self._call(work, budget)

    def _move(self, turns: Turns, guess: str, purse: WorkBudget, budget: int | None) -> Move:
        def find() -> Move:
            return self._priced(turns, self._total(turns, guess, purse), purse, budget)

        return self._recall(("move", turns, guess), purse, find)

    def _priced(self, turns: Turns, total: MoveCost, purse: WorkBudget, budget: int | None) -> Move:
        position, weight = self._positions.at(turns), self._weight(turns)
        loss = self._recall(
            ("loss", turns, total.guess), purse, lambda: self._appraiser.loss(position, total.guess, purse)
        )
        best = self._best(turns, purse, budget)
        regret, exact = (total.amount - best.amount) / weight, total.exact and loss.exact and best.exact
        return Move(total.guess, total.amount, total.amount / weight, regret, self._chance(turns, loss), exact)

    def _total(self, turns: Turns, guess: str, purse: WorkBudget) -> MoveCost:
        position = self._positions.at(turns)
        return self._recall(("total", turns, guess), purse, lambda: self._appraiser.total(position, guess, purse))

    def _best(self, turns: Turns, purse: WorkBudget, budget: int | None) -> MoveCost:
        if not turns:  # every game asks this, so it has a budget of its own and is then remembered
            return self._ranking(turns, 1, WorkBudget.of(budget))[0]
        position = self._positions.at(turns)
        return self._recall(("best", turns), purse, lambda: self._appraiser.least_total(position, purse))

    def _ranking(self, turns: Turns, top: int, purse: WorkBudget) -> list[MoveCost]:
        def find() -> _Ranking:
            pool = None if turns else self._appraiser.leaders(self._shortlist and max(self._shortlist, top))
            prices = self._appraiser.ranking(self._positions.at(turns), top, purse, pool)
            return _Ranking(prices, prices[0].exact)

        # Only short rankings are kept, or the entries' number would not bound their memory.
        return (self._recall(("ranking", turns, top), purse, find) if top <= SOLVED_EXACTLY else find()).prices

    def _weight(self, turns: Turns) -> int:
        return self._positions.weight(self._positions.at(turns))

    def _chance(self, turns: Turns, loss: MoveCost) -> float:
        weight = self._weight(turns)
        return (weight - loss.amount) / weight

    def _recall(self, key: tuple[object, ...], purse: WorkBudget, find: Callable[[], Result]) -> Result:
        """A result that is not exact is found again only with at least twice the work that it had."""
        found: Any
        found, had = self._known.get(key, (None, None))
        if had is None or (not found.exact and purse.left > 2 * had):
            had = purse.left
            found = find()
        self._known[key] = found, had
        self._known.move_to_end(key)
        if len(self._known) > 4 * REMEMBERED:
            self._known.popitem(last=False)
        result: Result = found
        return result

    def _call(self, work: Callable[[WorkBudget], Result], budget: int | None) -> Result:
        with self._lock:
            try:
                return work(WorkBudget.of(budget))
            except KeyboardInterrupt:  # the searches have been stopped, and stay so
                self.__dict__.pop("_appraiser", None)
                raise

    @cached_property
    def _appraiser(self) -> MoveValues:
        return MoveValues(self._positions, self._cap)


class _Ranking(NamedTuple):
    prices: list[MoveCost]
    exact: bool


def histories(guesses: Sequence[str], answer: str) -> list[Turns]:
    """The history before each guess, and after the last."""
    turns = tuple((guess, score(guess, answer)) for guess in guesses)
    return [turns[:count] for count in range(len(turns) + 1)]
