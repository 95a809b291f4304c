"""The value of a move, as people read it."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from guesslab._engine.first_moves import FirstMoves
from guesslab._engine.search import Value
from guesslab._engine.values import MoveCost, MoveValues, WorkBudget
from guesslab._studies.wordle.game import REMEMBERED, Turns, WordleGame, histories

Result = TypeVar("Result")
_LONGEST_KEPT_RANKING = 10  # or the number of things remembered would not bound their memory


class Move(NamedTuple):
    guess: str
    total: int
    expected: float
    regret: float
    win_chance: float
    exact: bool
    legal: bool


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


class _Ranking(NamedTuple):
    costs: list[MoveCost]
    exact: bool


class Grader:
    """Values moves in games that are not yet won, and remembers the latest. Threads take turns to search.

    Each public call has one budget. The best first move has another of that size, since every game asks for it.
    """

    def __init__(self, game: WordleGame, cap: int, first_moves: FirstMoves) -> None:
        self._game = game
        self._cap = cap
        self._first_moves = first_moves
        self._lock = threading.Lock()
        self._known: OrderedDict[tuple[object, ...], tuple[Any, int]] = OrderedDict()

    def evaluate(self, turns: Turns, guess: str, work: int | None) -> Move:
        known = self._known.get(("move", turns, guess))
        if known and known[0].exact:  # without the lock, for a training loop
            move: Move = known[0]
            return move
        with self._searching(work) as budget:
            return self._move(turns, guess, budget)

    def best_moves(self, turns: Turns, top: int, work: int | None) -> list[Move]:
        with self._searching(work) as budget:
            return [self._valued(turns, cost, budget) for cost in self._ranking(turns, top, budget)]

    def safest(self, turns: Turns, work: int | None) -> Move:
        """A legal guess with the best chance of winning."""
        with self._searching(work) as budget:
            safest = self._values.least_loss(self._game.at(turns), budget)
            move = self._move(turns, safest.guess, budget)
        chance = max(move.win_chance, self._chance(turns, safest))
        return move._replace(win_chance=chance, exact=move.exact and safest.exact)

    def sure_move(self, turns: Turns, work: int | None) -> Value:
        with self._searching(work) as budget:
            return self._values.sure_move(self._game.at(turns), budget)

    def regrets(self, guesses: Sequence[str], answer: str, work: int | None) -> list[tuple[float, bool]]:
        """Each guess's regret and whether it is exact, which is less work than a review."""
        found = []
        with self._searching(work) as budget:
            for turns, guess, _ in _last_turn_first(guesses, answer):
                cost = self._total(turns, guess, budget)
                best = self._best(turns, cost, budget)
                found.append(((cost.amount - best.amount) / self._weight(turns), cost.exact and best.exact))
        return found[::-1]

    def review(self, guesses: Sequence[str], answer: str, work: int | None) -> list[Turn]:
        rows: list[Turn] = []
        with self._searching(work) as budget:
            end = histories(guesses, answer)[-1]
            ahead = MoveCost(answer, 0, True) if guesses[-1] == answer else self._best(end, None, budget)
            expected_ahead = ahead.amount / self._weight(end)
            for turns, guess, pattern in _last_turn_first(guesses, answer):
                move = self._move(turns, guess, budget)
                best = self._best(turns, MoveCost(guess, move.total, move.exact), budget)
                leader = self._ranking(turns, 1, budget)[0]
                weight = self._weight(turns)
                row = Turn(
                    turn=len(turns) + 1,
                    guess=guess,
                    pattern=pattern,
                    candidates=len(self._game.at(turns).members),
                    expected=move.expected,
                    best=leader.guess if leader.amount == best.amount else best.guess,
                    best_expected=best.amount / weight,
                    regret=(move.total - best.amount) / weight,
                    luck=move.expected - 1 - expected_ahead if len(turns) < self._cap else 0.0,
                    win_chance=move.win_chance,
                    exact=move.exact and ahead.exact and leader.exact,
                )
                rows.append(row)
                ahead = best
                expected_ahead = row.best_expected
        return rows[::-1]

    def _move(self, turns: Turns, guess: str, budget: WorkBudget) -> Move:
        def find() -> Move:
            return self._valued(turns, self._total(turns, guess, budget), budget)

        return self._recall(("move", turns, guess), budget, find)

    def _valued(self, turns: Turns, cost: MoveCost, budget: WorkBudget) -> Move:
        position = self._game.at(turns)
        weight = self._weight(turns)
        loss = self._recall(
            ("loss", turns, cost.guess), budget, lambda: self._values.loss(position, cost.guess, budget)
        )
        best = self._best(turns, cost, budget)
        return Move(
            guess=cost.guess,
            total=cost.amount,
            expected=cost.amount / weight,
            regret=(cost.amount - best.amount) / weight,
            win_chance=self._chance(turns, loss),
            exact=cost.exact and loss.exact and best.exact,
            legal=self._game.allows(position, cost.guess),
        )

    def _total(self, turns: Turns, guess: str, budget: WorkBudget) -> MoveCost:
        if not turns and (known := self._first_moves.search(1, budget.given).with_totals.get(guess)):
            return MoveCost(guess, known.total or 0, known.proven)
        position = self._game.at(turns)
        return self._recall(("total", turns, guess), budget, lambda: self._values.total(position, guess, budget))

    def _best(self, turns: Turns, rival: MoveCost | None, budget: WorkBudget) -> MoveCost:
        """The best legal play found. The rival counts too, so that no legal move has a negative regret."""
        position = self._game.at(turns)
        if turns:
            best = self._recall(("best", turns), budget, lambda: self._values.least_total(position, budget))
        else:
            openers = self._first_moves.search(1, budget.given)
            assert openers.verdict.total, "where lost games are charged, every leader gets a total"
            best = MoveCost(openers.results[0].opener, openers.verdict.total, openers.verdict.proven)
        if rival and rival.amount < best.amount and self._game.allows(position, rival.guess):
            best = rival._replace(exact=False)
            if turns:
                self._known["best", turns] = best, self._known["best", turns][1]
        return best

    def _ranking(self, turns: Turns, top: int, budget: WorkBudget) -> list[MoveCost]:
        position = self._game.at(turns)

        def find() -> _Ranking:
            openers = None if turns else self._first_moves.search(top, budget.given)
            if openers and len(openers.with_totals) >= min(top, len(self._game.lists.numbers)):
                totals = {opener: result.total or 0 for opener, result in openers.with_totals.items()}
                costs = self._values.ranking_of(position, totals, top, budget, openers.ranks_all_of_the_best(top))
            else:
                costs = self._values.ranking(position, top, budget)
            return _Ranking(costs, costs[0].exact)

        return (self._recall(("ranking", turns, top), budget, find) if top <= _LONGEST_KEPT_RANKING else find()).costs

    def _weight(self, turns: Turns) -> int:
        return self._game.weight(self._game.at(turns))

    def _chance(self, turns: Turns, loss: MoveCost) -> float:
        weight = self._weight(turns)
        return (weight - loss.amount) / weight

    def _recall(self, key: tuple[object, ...], budget: WorkBudget, find: Callable[[], Result]) -> Result:
        """A result that is not exact is found again only with at least twice the work that it had."""
        found: Any
        found, had = self._known.get(key, (None, None))
        if had is None or (not found.exact and budget.left > 2 * had):
            had = budget.left
            found = find()
        self._known[key] = found, had
        self._known.move_to_end(key)
        if len(self._known) > 4 * REMEMBERED:
            self._known.popitem(last=False)
        result: Result = found
        return result

    @contextmanager
    def _searching(self, work: int | None) -> Iterator[WorkBudget]:
        with self._lock:
            try:
                yield WorkBudget(work)
            except BaseException:  # Ctrl-C or a caller's timeout has stopped the searches for good
                self.__dict__.pop("_values", None)
                raise

    @cached_property
    def _values(self) -> MoveValues:
        return MoveValues(self._game, self._cap)


def _last_turn_first(guesses: Sequence[str], answer: str) -> list[tuple[Turns, str, str]]:
    """Each history with the guess and pattern that follow, so that a search too large spoils no smaller one."""
    return [(turns, *after[-1]) for turns, after in pairwise(histories(guesses, answer))][::-1]
