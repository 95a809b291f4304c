"""One opener's exact total and tree, or the best tree that its budget finds."""

from functools import cached_property, partial

from guesslab._engine.game import Chooser, Game, Position
from guesslab._engine.greedy import Greedy
from guesslab._engine.lists import Opening
from guesslab._engine.outcome import OpenerResult
from guesslab._engine.search import Solver, Value
from guesslab._trees.memo import UNSETTLED
from guesslab._trees.tree import Tree

_BREADTHS = (3, 12, 48, 192, 768)
# What a tree costs to grow, in the search's units of work for each answer.
_TREE_WORK = 20_000


class NarrowSearch:
    """The best tree that some work can find, where the exact search did not finish.

    It tries only the first few guesses in each position, and more of them where that fails or work is left.
    """

    def __init__(self, game: Game, cap: int, charging: bool) -> None:
        self._game = game
        self._cap = cap
        self._charging = charging
        self._stopped = False
        self._solvers: list[Solver] = []  # made when first needed, which is seldom
        self._solver_of: dict[int, Solver] = {}  # by answer: the one that found its class's best tree
        self._limit = 0

    @property
    def spent(self) -> int:
        return sum(solver.spent for solver in self._solvers)

    def stop(self) -> None:
        self._stopped = True
        for solver in self._solvers:
            solver.stop()

    def search(self, opening: Opening, work: int) -> None:
        """First a tree for every class of the opening, the hardest first, and then better ones."""
        self._solvers = self._solvers or [
            Solver(self._game, breadth, self._charging, self._cap) for breadth in _BREADTHS
        ]
        if self._stopped:
            raise KeyboardInterrupt
        self._limit = self.spent + work
        self._solver_of.clear()
        classes = self._classes(opening)
        if not all(any(self._solves(solver, part) for solver in self._solvers) for part in classes):
            return
        for solver in self._solvers[1:]:
            for part in classes:
                if self._solver_of[part.members[0]].breadth < solver.breadth:
                    self._solves(solver, part)

    def choose(self, position: Position) -> int:
        """The move that the search found, or else that of `entropy`."""
        solver = self._solver_of.get(position.members[0])
        # The memo has most of its moves, and finding the rest again takes no longer than it did.
        guess = solver.choose(position, self._cap) if solver else UNSETTLED
        return self._greedy.choose(position.members, position.legal) if guess == UNSETTLED else guess

    def _solves(self, solver: Solver, part: Position) -> bool:
        work = self._limit - self.spent
        if work <= 0 or solver.value(part, self._cap, work=work).status != "exact":
            return False
        self._solver_of |= dict.fromkeys(part.members.tolist(), solver)
        return True

    def _classes(self, opening: Opening) -> list[Position]:
        classes = [self._game.start]
        for guess in opening:
            classes = [part for above in classes for part in self._game.after(above, guess)]
        return sorted(classes, key=lambda part: -len(part.members))

    @cached_property
    def _greedy(self) -> Greedy:
        return Greedy(self._game.matrix)


class OpenerSolver:
    """Solves openings one after another, with one memo."""

    def __init__(self, game: Game, cap: int, charging: bool, earlier: Solver | None = None) -> None:
        self._game = game
        self._cap = cap
        self._charging = charging
        self.exact = earlier or Solver(game, charging=charging, longest=cap)
        self._spent_earlier = self.exact.spent
        self._narrow = NarrowSearch(game, cap, charging)
        self._opening = Opening()
        self._trees = 0

    @property
    def spent(self) -> int:
        on_trees = self._trees * _TREE_WORK * len(self._game.lists.answers)
        return self.exact.spent - self._spent_earlier + self._narrow.spent + on_trees

    @property
    def progress_note(self) -> str:
        """The present opener's bound so far."""
        opening = self._opening
        bound, size = self.exact.progress
        if len(opening) != 1 or not bound:
            return ""
        return f"{opening} needs at least {bound:,}, now in a class of {size:,}"

    def stop(self) -> None:
        self.exact.stop()
        self._narrow.stop()

    def solve(self, opening: Opening, to_beat: int | None, work: int | None) -> OpenerResult:
        """Solve an opening, unless it is proven no better than `to_beat`.

        If the work runs out, it gets the best tree that as much work again can find. An exact result has no tree yet.
        """
        cost, _, status = self._value(opening, self._cap, to_beat, work)
        if status != "budget":
            total = cost if status == "exact" else None
            return OpenerResult(opening, total, None if status == "impossible" else cost, status)
        self._narrow.search(opening, work or 0)
        tree = self._grow(opening, self._best_known)
        if self._charging:
            total = int(tree.costs.clip(max=self._cap + 1) @ self._game.matrix.weights)
            return OpenerResult(opening, total, cost, "exact" if total == cost else status)
        if tree.costs.max() > self._cap:
            return OpenerResult(opening, None, cost, status)
        total = self._game.total(tree)
        return OpenerResult(opening, total, cost, "exact" if total == cost else status, self._game.games_of(tree))

    def glance(self, opening: Opening, work: int | None) -> int:
        return self.exact.glance(self._game.start, self._cap, opening[0], work)

    def with_tree(self, result: OpenerResult, cap: int | None = None) -> OpenerResult:
        """An exact result with a tree. The memo still has its moves."""
        tree = self._grow(result.opening, partial(self.exact.choose, cap=cap or self._cap))
        assert self._game.total(tree) == result.total
        return result._replace(tree=self._game.games_of(tree))

    def flattened(self, result: OpenerResult, cap: int, work: int | None) -> OpenerResult:
        """An exact result with the tree of the smallest worst case, if that is within `cap` and the work finds it."""
        assert result.total
        while self._value(result.opening, cap, result.total + 1, work).status == "exact":
            result = self.with_tree(result, cap)
            cap = (result.worst_case or 0) - 1
        return result

    def _value(self, opening: Opening, cap: int, to_beat: int | None, work: int | None) -> Value:
        self._opening = opening
        value = self.exact.value(self._game.start, cap, forced=opening, to_beat=to_beat, work=work)
        self._opening = Opening()
        return value

    def _grow(self, opening: Opening, choose: Chooser) -> Tree:
        self._trees += 1
        return self._game.play_all(choose, opening, ask_always=False)

    def _best_known(self, position: Position) -> int:
        guess = self.exact.choose(position, self._cap, work=0)
        return self._narrow.choose(position) if guess == UNSETTLED else guess
