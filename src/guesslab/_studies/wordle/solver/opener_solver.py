"""One opening's total, and its tree."""

from functools import partial

from guesslab._checker.wordle import check_tree
from guesslab._studies.wordle.game.game import MODES, Game
from guesslab._studies.wordle.game.lists import Opening
from guesslab._studies.wordle.game.play import Chooser, Position, games_of, play_all
from guesslab._studies.wordle.solver.narrow_search import NarrowSearch
from guesslab._studies.wordle.solver.opener_result import OpenerResult
from guesslab._studies.wordle.solver.solver import Solver, Value
from guesslab._trees.memo import UNSETTLED
from guesslab._trees.tree import Tree

# What a tree costs to grow and check, in the search's units of work for each answer.
_TREE_WORK = 20_000


class OpenerSolver:
    """Solves openings one after another, with one memo."""

    def __init__(self, game: Game, mode: str, cap: int, charging: bool) -> None:
        self._game = game
        self._mode = mode
        self._cap = cap
        self._charging = charging
        self._solver = Solver(game, MODES.index(mode), charging=charging)
        self._narrow = NarrowSearch(game, MODES.index(mode), cap, charging)
        self._everyone = game.everyone
        self._opening = Opening()
        self._trees = 0

    @property
    def spent(self) -> int:
        return self._solver.spent + self._narrow.spent + self._trees * _TREE_WORK * len(self._everyone)

    @property
    def progress_note(self) -> str:
        """The present opener's bound so far."""
        opening = self._opening
        bound, size = self._solver.progress
        if len(opening) != 1 or not bound:
            return ""
        return f"{self._game.lists.written(opening)} needs at least {bound:,}, now in a class of {size:,}"

    def stop(self) -> None:
        self._solver.stop()
        self._narrow.stop()

    def solve(self, opening: Opening, to_beat: int | None, work: int | None) -> OpenerResult:
        """Solve an opening, unless it is proven no better than `to_beat`.

        If the work runs out, it gets the best tree that as much work again can find. An exact result has no tree yet.
        """
        cost, _, status = self._value(opening, self._cap, to_beat, work)
        written = self._game.lists.written(opening)
        if status != "budget":
            total = cost if status == "exact" else None
            return OpenerResult(written, total, None if status == "impossible" else cost, status)
        self._narrow.search(opening, work or 0)
        tree = self._grow(opening, self._best_known)
        if self._charging:
            total = int(tree.costs.clip(max=self._cap + 1) @ self._game.matrix.weights)
            return OpenerResult(written, total, cost, "exact" if total == cost else status)
        if tree.costs.max() > self._cap:
            return OpenerResult(written, None, cost, status)
        total = self._game.total(tree)
        return OpenerResult(written, total, cost, "exact" if total == cost else status, self._replayed(tree, total))

    def with_tree(self, opening: Opening, result: OpenerResult, cap: int | None = None) -> OpenerResult:
        """An exact result with a tree. The memo still has its moves."""
        assert result.total
        tree = self._grow(opening, partial(self._solver.choose, cap=cap or self._cap))
        return result._replace(tree=self._replayed(tree, result.total))

    def flattened(self, opening: Opening, result: OpenerResult, cap: int, work: int | None) -> OpenerResult:
        """An exact result with the tree of the smallest worst case, if that is within `cap` and the work finds it."""
        assert result.total
        while self._value(opening, cap, result.total + 1, work).status == "exact":
            result = self.with_tree(opening, result, cap)
            cap = (result.worst_case or 0) - 1
        return result

    def _value(self, opening: Opening, cap: int, to_beat: int | None, work: int | None) -> Value:
        self._opening = opening
        allowed = self._game.matrix.allowed
        value = self._solver.value(self._everyone, allowed, cap, forced=opening, to_beat=to_beat, work=work)
        self._opening = ()
        return value

    def _grow(self, opening: Opening, choose: Chooser) -> Tree:
        self._trees += 1
        return play_all(self._game, MODES.index(self._mode), choose, opening, ask_always=False)

    def _replayed(self, tree: Tree, total: int) -> str:
        games = games_of(self._game, tree)
        lists = self._game.lists
        check_tree(games, lists.answers, set(lists.guesses), self._mode, total, self._cap, lists.weight_of)
        return "\n".join(games) + "\n"

    def _best_known(self, position: Position) -> int:
        guess = self._solver.choose(position, self._cap, work=0)
        return self._narrow.choose(position) if guess == UNSETTLED else guess
