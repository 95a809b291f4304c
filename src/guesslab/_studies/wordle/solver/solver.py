"""The exact cost of any position, and the guess that achieves it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.lanes import LANES
from guesslab._studies.wordle.game.game import NORMAL, Game
from guesslab._studies.wordle.game.play import Position
from guesslab._studies.wordle.solver.arranged import arranged
from guesslab._studies.wordle.solver.bounds import SETTLED, SearchState
from guesslab._studies.wordle.solver.search import ANY_GUESS, bound_guesses, solve
from guesslab._studies.wordle.solver.supersets import supersets
from guesslab._studies.wordle.solver.trap import trap_of
from guesslab._trees.counting import new_scratch
from guesslab._trees.memo import (
    IMPOSSIBLE,
    LIMIT,
    UNLIMITED,
    UNSETTLED,
    WORK,
    new_memo,
    new_meter,
    random_keys,
)

LONGEST_GAME = 256  # what stands for no cap
_MARKING_FROM = 20  # candidates; among fewer, comparing their replies is quicker


class Value(NamedTuple):
    cost: int  # weight × guesses from here; a lower bound unless exact
    move: int  # UNSETTLED unless exact
    status: str  # exact, impossible, pruned or budget


class Solver:
    """One search with its own memo. Use it from one thread; any thread may stop it or read its progress.

    With a `breadth` it tries only so many guesses in a position, so its `exact` costs are merely reachable. If it is
    `charging`, a game that is not won within the cap counts as won with the next guess, and nothing is impossible.
    """

    def __init__(self, game: Game, mode: int, breadth: int = UNLIMITED, *, charging: bool = False) -> None:
        self._game = game
        self._mode = mode
        self._charging = charging
        self.breadth = breadth
        self._order = arranged(game)
        self._stopped = False
        matrix, merit_type = self._order.matrix, self._order.ceilings.dtype
        answers, blocks = len(matrix.guess_of), len(matrix.allowed)
        levels = min(LONGEST_GAME, answers + 1) + 3
        marking_from = _MARKING_FROM if self._order.commonest_first else answers + 1
        scratch = new_scratch(matrix.replies, matrix.weights, self._order.ceilings, marking_from)
        self._search = SearchState(
            matrix,
            mode,
            charging,
            breadth,
            scratch,
            supersets(game, mode != NORMAL),
            trap_of(game),
            new_memo(min(answers * 256, 1 << 22)),
            new_meter(None),
            np.zeros(2, np.int64),
            random_keys(answers, f"answers {game.lists.digest}"),
            random_keys(blocks, f"blocks {game.lists.digest}"),
            random_keys(answers + 1, f"turns {game.lists.digest}"),
            np.zeros(len(scratch.stamps), np.int32),
            np.tile(matrix.allowed, (levels, 1)),
            np.zeros((levels, blocks * LANES), merit_type),
            np.zeros((levels, -(-blocks // LANES) * LANES), merit_type),
            np.zeros((levels, answers), np.int32),
            np.zeros((levels, min(answers, len(scratch.stamps)), SETTLED + 1), np.int64),
        )

    @property
    def spent(self) -> int:
        """The work of all calls so far."""
        return int(self._search.meter[WORK])

    @property
    def progress(self) -> tuple[int, int]:
        """While a forced guess is searched: its lower bound so far, and the size of the class in hand."""
        return int(self._search.progress[0]), int(self._search.progress[1])

    def stop(self) -> None:
        self._stopped = True
        self._search.meter[LIMIT] = -1

    def value(
        self,
        members: Array,
        legal: Array,
        left: int,
        *,
        forced: Sequence[int] = (),
        to_beat: int | None = None,
        work: int | None = None,
    ) -> Value:
        """Solve a position, unless it is proven no better than `to_beat` or the work runs out.

        `left` counts the guesses still allowed. The `forced` guesses come first, and more than one of them is for
        normal mode.
        """
        order = self._order
        goal = IMPOSSIBLE if to_beat is None else min(int(to_beat), IMPOSSIBLE)
        self._search.meter[LIMIT] = UNLIMITED if work is None else self.spent + work
        left = min(int(left), LONGEST_GAME)
        cost, move = self._solve(self._enter(members, legal), left, goal, [int(order.guess_place[g]) for g in forced])
        if move != UNSETTLED and cost < goal:
            return Value(cost, int(order.guesses[move]), "exact")
        if cost >= IMPOSSIBLE:
            return Value(IMPOSSIBLE, UNSETTLED, "impossible")
        return Value(cost, UNSETTLED, "pruned" if cost >= goal else "budget")

    def choose(self, position: Position, cap: int, work: int | None = None) -> int:
        """The optimal guess, or UNSETTLED if the cap cannot be met or the work runs out."""
        members = position.members
        left = cap - len(position.played)
        matrix = self._game.matrix
        if len(members) <= min(left, 2):
            return int(matrix.guess_of[members[matrix.weights[members].argmax()]])
        return self.value(members, position.legal, left, work=work).move

    def bounds(self, members: Array, legal: Array, left: int, guesses: Array, enough: int) -> Array:
        """A lower bound on each of these legal guesses' costs, which is only rough where it is above `enough`."""
        members, guesses = self._enter(members, legal), self._order.guess_place[guesses]
        bounds = np.zeros(len(guesses), np.int64)
        if left > 1:
            bound_guesses(self._search, members, left, guesses, enough, bounds)
            return bounds
        matrix = self._order.matrix
        won = np.zeros(len(self._order.guesses), np.int64)
        won[matrix.guess_of[members]] = matrix.weights[members]
        return bounds + won.sum() + (won.sum() - won[guesses] if left == 1 else 0)

    def _enter(self, members: Array, legal: Array) -> Array:
        """Set the first level's legal guesses, and return the members in the search's own numbers."""
        if self._mode != NORMAL:
            self._search.legal[0] = self._order.legal(legal)
        self._search.scratch.block_ceilings.fill(self._search.scratch.most)
        return self._order.members(members)

    def _solve(self, members: Array, left: int, goal: int, forced: list[int]) -> tuple[int, int]:
        """All in the search's own numbers."""
        matrix = self._order.matrix
        if self._charging and left < 2:
            guess = forced[0] if forced else int(matrix.guess_of[members[0]])
            weights = matrix.weights[members]
            missed = weights[matrix.guess_of[members] != guess].sum() if left == 1 else 0
            return int(weights.sum() + missed), guess
        if left < min(len(members), 2):
            return IMPOSSIBLE, UNSETTLED
        if len(forced) > 1 or (forced and len(members) == 1):
            return self._follow(members, left, forced)
        if len(members) == 1:
            return int(matrix.weights[members[0]]), int(matrix.guess_of[members[0]])
        search, found = self._search, (0, UNSETTLED)
        search.progress.fill(0)
        search.scratch.block_ceilings.fill(search.scratch.most)
        if not self._stopped:
            found = solve(search, 0, members, left, goal, forced[0] if forced else ANY_GUESS)
        if self._stopped:
            raise KeyboardInterrupt
        return found

    def _follow(self, members: Array, left: int, forced: list[int]) -> tuple[int, int]:
        """Play the first of the forced guesses, and the others in each of its classes."""
        matrix = self._order.matrix
        guess = forced[0]
        total = int(matrix.weights[members].sum())
        going_on = members[matrix.guess_of[members] != guess]
        replies = matrix.replies[going_on, guess]
        move = guess
        for reply in np.unique(replies):
            cost, reached = self._solve(going_on[replies == reply], left - 1, IMPOSSIBLE, forced[1:])
            total = total + cost
            move = UNSETTLED if reached == UNSETTLED else move
            if total >= IMPOSSIBLE:
                break
        return total, move
