"""The verdict on one opening, with its tree."""

from guesslab._checker.wordle import check_tree
from guesslab._studies.wordle.game.game import MODES, Game
from guesslab._studies.wordle.game.greedy import Greedy
from guesslab._studies.wordle.game.lists import Opening
from guesslab._studies.wordle.game.play import Position, games_of, play_all
from guesslab._studies.wordle.solver.opener_result import OpenerResult
from guesslab._studies.wordle.solver.solver import Solver
from guesslab._trees.memo import UNSETTLED
from guesslab._trees.tree import Tree

# What a tree costs to grow and check, in the search's units of work for each answer.
_TREE_WORK = 20_000
# Once the work has run out, a search that tries only this many guesses in a position looks for a tree.
_NARROW = 3


class OpenerSolver:
    """Judges openings one after another, with one memo."""

    def __init__(self, game: Game, mode: str, cap: int) -> None:
        self._game, self._mode, self._cap = game, mode, cap
        self._solver, self._narrow = (Solver(game, MODES.index(mode), cap, *breadth) for breadth in ((), (_NARROW,)))
        self._everyone, self._opening, self._trees = game.everyone, Opening(), 0

    @property
    def spent(self) -> int:
        return self._solver.spent + self._narrow.spent + self._trees * _TREE_WORK * len(self._everyone)

    @property
    def progress_note(self) -> str:
        """The present opener's bound so far."""
        opening, (bound, size) = self._opening, self._solver.progress
        if len(opening) != 1 or not bound:
            return ""
        return f"{self._game.lists.written(opening)} needs at least {bound:,}, now in a class of {size:,}"

    def stop(self) -> None:
        self._solver.stop()
        self._narrow.stop()

    def verdict(self, opening: Opening, to_beat: int | None, work: int | None) -> OpenerResult:
        """Solve an opening, unless it is proven no better than `to_beat` or the work runs out."""
        game, self._opening = self._game, opening
        cost, _, status = self._solver.value(
            self._everyone, game.matrix.allowed, self._cap, forced=opening, to_beat=to_beat, work=work
        )
        self._opening, written = (), game.lists.written(opening)
        if status in ("impossible", "pruned"):
            return OpenerResult(written, None, cost if status == "pruned" else None, status, None)
        self._trees += 1
        if status == "exact":
            tree, total = play_all(game, MODES.index(self._mode), self._solver.choose, opening, ask_always=False), cost
        else:
            tree = self._best_effort(opening, work or 0)
            total = game.total(tree)
            if tree.costs.max() > self._cap:
                return OpenerResult(written, None, cost, status, None)
        games, lists = games_of(game, tree), game.lists
        check_tree(games, lists.answers, set(lists.guesses), self._mode, total, self._cap, lists.weight_of)
        return OpenerResult(written, total, cost, "exact" if total == cost else status, "\n".join(games) + "\n")

    def _best_effort(self, opening: Opening, work: int) -> Tree:
        """Optimal play where the memo has it, a narrow search's as far as the same work again goes, else entropy."""
        greedy, limit = Greedy(self._game.matrix, "entropy"), self._narrow.spent + work

        def choose(position: Position) -> int:
            guess = self._solver.choose(position, work=0)
            if guess == UNSETTLED:
                guess = self._narrow.choose(position, work=max(limit - self._narrow.spent, 0) // 4)
            return greedy.choose(position.members, position.legal) if guess == UNSETTLED else guess

        return play_all(self._game, MODES.index(self._mode), choose, opening, ask_always=False)
