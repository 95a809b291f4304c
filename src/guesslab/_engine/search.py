"""Branch and bound for the fewest guesses in total, each answer's counted by its weight.

The cost of candidates of weight W is the minimum over guesses of W plus the costs of the classes that the
guess does not win. The method follows Alex Selby's; docs/search.md says what differs.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_bool, as_int, inlined, kernel
from guesslab._base.lanes import LANES, first_lane, largest, load, spread, where_equal
from guesslab._engine.arranged import arranged
from guesslab._engine.bounds import (
    BOUND,
    SETTLED,
    SIZE,
    START,
    SearchState,
    borrow_ceilings,
    enter,
    key_of,
    known_of,
    rate,
    split,
    survey,
    tighten,
    weight_of,
)
from guesslab._engine.game import Clues, Game, Position, once_per_game
from guesslab._engine.shortcuts import breaks_cap, or_none, supersets, trap_of, trapped_words
from guesslab._engine.symmetry import Groups, keep_leaders, new_groups, play, start_after
from guesslab._trees.counting import new_scratch
from guesslab._trees.memo import (
    IMPOSSIBLE,
    LIMIT,
    UNLIMITED,
    UNSETTLED,
    WORK,
    doubled,
    exhausted,
    new_memo,
    new_meter,
    random_keys,
    remember,
)

ANY_GUESS = -1
_SYMMETRY_FROM = 20  # candidates; among fewer, finding the orbits costs more than it saves
_FEW_REPLIES = 64
_RISES = 8  # which add up to one more guess for each candidate
_LARGEST_MEMO = 1 << 23  # entries
_WORK_AN_ENTRY = 128  # with few replies a search meets so many positions that its memo grows with its work
_MARKING_FROM = 20  # candidates; among fewer, comparing their replies is quicker


@inlined
def next_guess(search: SearchState, level: int) -> tuple[int, int]:
    """Take the first guess with the highest merit that has not been tried. Its merit is 0 if none is left."""
    merits, tops = search.merits[level], search.block_tops[level]
    merit = block = 0
    for start in range(0, len(tops), LANES):
        top = largest(load(tops, start))
        if top > merit:
            merit = top
            block = start + first_lane(where_equal(load(tops, start), spread(tops, top)))
    guess = block * LANES + first_lane(where_equal(load(merits, block * LANES), spread(merits, merit)))
    merits[guess] = 0
    tops[block] = largest(load(merits, block * LANES))
    return merit, guess


@kernel
def solve(
    search: SearchState, groups: Groups | None, level: int, members: Array, left: int, to_beat: int, forced: int
) -> tuple[int, int]:
    """The cost and best guess if the cost is below `to_beat`; else maybe just a bound and UNSETTLED.

    There are at least two candidates and two guesses left, and the level's legal guesses are set. Guesses
    are tried in a fixed order and a later one must be strictly better, so the chosen guess does not depend
    on what the memo holds.
    """
    weight = weight_of(search, members)
    classes = search.classes[level]
    low, high = key_of(search, members, search.legal[level], left)
    known = 0
    top_merit = search.scratch.most
    least = IMPOSSIBLE
    if forced == ANY_GUESS:
        known, move = known_of(search, len(members), left, low, high)
        if not known:
            known, move = survey(search, level, members, left, low, high)
        # Where guesses become illegal, a likely one often breaks the cap, which takes far longer to show than that it
        # costs much. So a position with no cost to beat is first held against a few rising ones.
        for _ in range(_RISES if to_beat == IMPOSSIBLE and search.legality.probes.shape[1] else 0):
            if move == UNSETTLED and known < IMPOSSIBLE and not exhausted(search.meter):
                known, move = solve(search, groups, level, members, left, known + 2 + weight // _RISES, forced)
        if move != UNSETTLED or known >= to_beat or exhausted(search.meter):
            return known, move
        # A guess that tells nothing has the merit of the heaviest word, and can only take legal guesses away.
        # With two turns left, only a guess that tells all the words apart will do.
        floor = weight - 1 if left == 2 else search.matrix.weights[members[0]]
        if 3 * weight - to_beat > floor:
            floor = 3 * weight - to_beat
            least = to_beat
        guesses = search.legal[level]
        if groups is not None:  # noqa: SIM102 - without groups, Numba compiles none of this
            if len(members) >= _SYMMETRY_FROM:
                search.meter[WORK] += keep_leaders(groups, level, guesses, search.tried)
                guesses = search.tried
        top_merit, _ = rate(search, level, members, guesses, floor, as_bool(False))
        for block in range(search.legal.shape[1]):
            search.block_tops[level, block] = largest(load(search.merits[level], block * LANES))
    # Supersets pay where many first guesses are held against one total.
    best = to_beat
    best_guess = UNSETTLED
    borrowing = forced != ANY_GUESS and to_beat < IMPOSSIBLE and search.supersets.clues.probes.shape[1] > 0
    trapped = 0 if search.charging else trapped_words(search.trap, members)
    if forced != ANY_GUESS and breaks_cap(search.trap, trapped, forced, left):
        return IMPOSSIBLE, UNSETTLED
    tried = 0
    while tried < search.breadth:
        guess = forced
        if forced == ANY_GUESS:
            merit, guess = next_guess(search, level)
            if not merit or best <= max(known, 3 * weight - merit):
                break
            if breaks_cap(search.trap, trapped, guess, left):
                search.meter[WORK] += 8
                continue
        tried += 1
        if groups is not None:
            play(groups, level, guess)
        total, unsettled = split(search, level, members, guess, left, top_merit)
        total = tighten(search, level, guess, unsettled, left, total, best, borrowing)
        if search.glancing[0]:
            return total, UNSETTLED
        # Each unit of a class's bound costs more than the last, so the first round asks every class for only a
        # share of what would refute the guess. The second asks each in turn for all of it.
        for sharing in range(1 if total < best < IMPOSSIBLE else 0, -1, -1):
            for index in range(unsettled - 1, -1, -1):
                if total >= best or exhausted(search.meter):
                    break
                start, size, bound = classes[index, START], classes[index, SIZE], classes[index, BOUND]
                if level == 0:
                    search.progress[0], search.progress[1] = total, size
                if classes[index, SETTLED]:
                    continue
                part = search.grouped[level, start : start + size]
                enter(search, level, guess, part)
                if borrowing:
                    borrow_ceilings(search, guess, part)
                needed = _share_of(best - total, classes, index) if sharing else best - total
                allowance = IMPOSSIBLE if best == IMPOSSIBLE else bound + needed
                cost, move = solve(search, groups, level + 1, part, left - 1, allowance, as_int(ANY_GUESS))
                total += max(cost - bound, 0)
                classes[index, BOUND], classes[index, SETTLED] = max(cost, bound), move != UNSETTLED
        total = min(total, IMPOSSIBLE)
        if exhausted(search.meter):
            return (known if forced == ANY_GUESS else total), UNSETTLED
        least = min(least, total)
        if total < best:
            best, best_guess = total, guess
        if forced != ANY_GUESS:
            return total, best_guess
    cost = max(least, known) if best_guess == UNSETTLED else best
    remember(search.memo, low, high, cost, best_guess)
    return cost, best_guess


@inlined
def _share_of(needed: int, classes: Array, index: int) -> int:
    """A class's part of what it and the larger open classes must add, by the fourth roots of their sizes."""
    shares = 0.0
    for larger in range(index + 1):
        if not classes[larger, SETTLED]:
            shares += sqrt(sqrt(classes[larger, SIZE]))
    return min(needed, 2 + as_int(needed * sqrt(sqrt(classes[index, SIZE])) / shares))


@kernel
def bound_guesses(search: SearchState, members: Array, left: int, guesses: Array, enough: int, bounds: Array) -> None:
    weight = weight_of(search, members)
    top = rate(search, as_int(0), members, search.legal[0], as_int(0), as_bool(False))[0]
    for index, guess in enumerate(guesses):
        bounds[index] = 3 * weight - as_int(search.merits[0, guess])
        if bounds[index] <= enough:
            by_classes, _ = split(search, as_int(0), members, as_int(guess), left, top)
            bounds[index] = max(bounds[index], by_classes)


class Value(NamedTuple):
    cost: int  # weight × guesses from here; a lower bound unless exact
    move: int  # UNSETTLED unless exact
    status: str  # exact, impossible, pruned or budget


@once_per_game
def _legality(game: Game) -> Clues:
    return or_none(game.legality(*arranged(game).lists), game)


class Searcher:
    """A search's memory. Use it from one thread; any thread may stop it."""

    def __init__(self, game: Game, breadth: int = UNLIMITED, charging: bool = False, longest: int = 100) -> None:
        """`longest` is the loosest cap that it will be given."""
        self._longest = longest
        self._game = game
        self._order = arranged(game)
        self._stopped = False
        self._entered: tuple[Position | None, Array] = None, np.zeros(0)
        self._groups = new_groups(game, self._order.guesses)
        matrix, merit_type = self._order.matrix, self._order.ceilings.dtype
        answers, blocks = len(matrix.guess_of), len(matrix.allowed)
        levels = min(longest, answers + 1) + 3
        most = int(self._order.ceilings.max())
        branches = most - 2 if most <= _FEW_REPLIES and not matrix.weighted else 0
        marking_from = _MARKING_FROM // (2 if branches else 1) if self._order.commonest_first else answers + 1
        scratch = new_scratch(matrix.replies, matrix.weights, self._order.ceilings, marking_from)
        self._search = SearchState(
            matrix,
            matrix.weighted,
            _legality(game),
            charging,
            breadth,
            branches,
            scratch,
            supersets(game),
            trap_of(game),
            new_memo(min(answers * (16 if branches else 256), _LARGEST_MEMO)),
            new_meter(None),
            np.zeros(2, np.int64),
            np.zeros(1, np.int64),
            np.zeros(1, bool),
            random_keys(answers, f"answers {game.lists.digest}"),
            random_keys(blocks, f"blocks {game.lists.digest}").reshape(2, -1),
            random_keys(answers + 1, f"turns {game.lists.digest}"),
            np.zeros((2, len(scratch.stamps)), np.uint32),
            np.zeros((3, answers), np.uint32),
            np.tile(matrix.allowed, (levels, 1)),
            matrix.allowed.copy(),
            np.zeros((levels, blocks * LANES), merit_type),
            np.zeros((levels, -(-blocks // LANES) * LANES), merit_type),
            np.zeros((levels, answers), np.int32),
            np.zeros((levels, min(answers, len(scratch.stamps)) + 1, SETTLED + 1), np.int64),
        )

    @property
    def spent(self) -> int:
        """The work of all calls so far."""
        return int(self._search.meter[WORK])

    def stop(self) -> None:
        self._stopped = True
        self._search.meter[LIMIT] = -1

    def _numbers(self, guesses: Sequence[str]) -> list[int]:
        return [int(self._order.guess_place[self._game.lists.numbers[guess]]) for guess in guesses]

    def _enter(self, position: Position) -> Array:
        """Set the first level's legal guesses, and return the members in the search's own numbers."""
        if position is not self._entered[0]:  # thousands of openers start from the same one
            if self._search.legality.probes.size:
                self._search.legal[0] = self._order.legal(position.legal)
            self._entered = position, self._order.members(position.members)
        self._search.scratch.block_ceilings.fill(self._search.scratch.most)
        return self._entered[1]


class Solver(Searcher):
    """The exact cost of any position, and the guess that achieves it.

    With a `breadth` it tries only so many guesses in a position, so its `exact` costs are merely reachable. If it is
    `charging`, a game that is not won within the cap counts as won with the next guess, and nothing is impossible.
    """

    @property
    def breadth(self) -> int:
        return self._search.breadth

    @property
    def progress(self) -> tuple[int, int]:
        """While a forced guess is searched: its lower bound so far, and the size of the class in hand."""
        return int(self._search.progress[0]), int(self._search.progress[1])

    def value(
        self,
        position: Position,
        cap: int,
        *,
        forced: Sequence[str] = (),
        to_beat: int | None = None,
        work: int | None = None,
    ) -> Value:
        """Solve a position, unless it is proven no better than `to_beat` or the work runs out.

        The `forced` guesses come first. More than one of them is only for a game in which all guesses stay legal.
        """
        order = self._order
        goal = IMPOSSIBLE if to_beat is None else min(int(to_beat), IMPOSSIBLE)
        self._search.meter[LIMIT] = UNLIMITED if work is None else self.spent + work
        self._search.slack[0] = 0 if self._search.charging else self._longest - cap
        left = cap - len(position.played)
        first = self._numbers(forced)
        played = self._numbers(position.played) if self._groups is not None else []
        cost, move = self._solve(self._enter(position), played, left, goal, first)
        if move != UNSETTLED and cost < goal:
            return Value(cost, int(order.guesses[move]), "exact")
        if cost >= IMPOSSIBLE:
            return Value(IMPOSSIBLE, UNSETTLED, "impossible")
        return Value(cost, UNSETTLED, "pruned" if cost >= goal else "budget")

    def glance(self, position: Position, cap: int, guess: str, work: int | None) -> int:
        """A lower bound on a guess's cost, from its classes' top merits. The memo keeps them for a later search."""
        self._search.glancing[0] = True
        try:  # any total to beat lets the surveys use supersets
            return self.value(position, cap, forced=[guess], to_beat=IMPOSSIBLE - 1, work=work).cost
        finally:
            self._search.glancing[0] = False

    def choose(self, position: Position, cap: int, work: int | None = None) -> int:
        """The optimal guess, or UNSETTLED if the cap cannot be met or the work runs out."""
        members = position.members
        left = cap - len(position.played)
        matrix = self._game.matrix
        if len(members) <= min(left, 2):
            return int(matrix.guess_of[members[matrix.weights[members].argmax()]])
        return self.value(position, cap, work=work).move

    def bounds(self, position: Position, cap: int, guesses: Array, enough: int) -> Array:
        """A lower bound on each of these legal guesses' costs, which is only rough where it is above `enough`."""
        members, guesses = self._enter(position), self._order.guess_place[guesses]
        left = cap - len(position.played)
        bounds = np.zeros(len(guesses), np.int64)
        if left > 1:
            bound_guesses(self._search, members, left, guesses, enough, bounds)
            return bounds
        matrix = self._order.matrix
        won = np.zeros(len(self._order.guesses), np.int64)
        won[matrix.guess_of[members]] = matrix.weights[members]
        bounds += won.sum() + (won.sum() - won[guesses] if left == 1 else 0)
        return bounds

    def _solve(self, members: Array, played: list[int], left: int, goal: int, forced: list[int]) -> tuple[int, int]:
        """All in the search's own numbers."""
        matrix = self._order.matrix
        if self._search.charging and left < 2:
            guess = forced[0] if forced else int(matrix.guess_of[members[0]])
            weights = matrix.weights[members]
            missed = weights[matrix.guess_of[members] != guess].sum() if left == 1 else 0
            return int(weights.sum() + missed), guess
        if left < min(len(members), 2):
            return IMPOSSIBLE, UNSETTLED
        if len(forced) > 1 or (forced and len(members) == 1):
            return self._follow(members, played, left, forced)
        if len(members) == 1:
            return int(matrix.weights[members[0]]), int(matrix.guess_of[members[0]])
        self._search.progress.fill(0)
        if self._groups is not None:
            start_after(self._groups, played)
        return self._run(members, left, goal, forced[0] if forced else ANY_GUESS)

    def _run(self, members: Array, left: int, goal: int, forced: int) -> tuple[int, int]:
        """A search that outgrows its memo starts again with a larger one, which soon leads it back to its place."""
        meter, found = self._search.meter, (0, UNSETTLED)
        limit = int(meter[LIMIT])
        while True:
            search = self._search
            may_grow = search.branches and len(search.memo) < _LARGEST_MEMO
            meter[LIMIT] = pause = min(limit, _WORK_AN_ENTRY * len(search.memo)) if may_grow else limit
            search.scratch.block_ceilings.fill(search.scratch.most)
            if not self._stopped:
                found = solve(search, self._groups, 0, members, left, goal, forced)
            meter[LIMIT] = limit
            if self._stopped:
                raise KeyboardInterrupt
            if pause == limit or self.spent <= pause:
                return found
            self._search = search._replace(memo=doubled(search.memo))

    def _follow(self, members: Array, played: list[int], left: int, forced: list[int]) -> tuple[int, int]:
        """Play the first of the forced guesses, and the others in each of its classes."""
        matrix = self._order.matrix
        guess = forced[0]
        total = int(matrix.weights[members].sum())
        going_on = members[matrix.guess_of[members] != guess]
        replies = matrix.replies[going_on, guess]
        move = guess
        for reply in np.unique(replies):
            cost, reached = self._solve(going_on[replies == reply], [*played, guess], left - 1, IMPOSSIBLE, forced[1:])
            total = total + cost
            move = UNSETTLED if reached == UNSETTLED else move
            if total >= IMPOSSIBLE:
                break
        return total, move
