"""The best tree that a given amount of work can find, where the exact search did not finish."""

from functools import cached_property

from guesslab._studies.wordle.game.game import Game
from guesslab._studies.wordle.game.greedy import Greedy
from guesslab._studies.wordle.game.lists import Opening
from guesslab._studies.wordle.game.play import Position
from guesslab._studies.wordle.game.positions import Positions
from guesslab._studies.wordle.solver.solver import Solver
from guesslab._trees.memo import UNSETTLED

_BREADTHS = (3, 12, 48, 192, 768)


class NarrowSearch:
    """Tries only the first few guesses in each position, and more of them where that fails or work is left."""

    def __init__(self, game: Game, mode: int, cap: int, charging: bool) -> None:
        self._game = game
        self._mode = mode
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
            Solver(self._game, self._mode, breadth, charging=self._charging) for breadth in _BREADTHS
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
        left = self._cap - len(part.played)
        if work <= 0 or solver.value(part.members, part.legal, left, work=work).status != "exact":
            return False
        self._solver_of |= dict.fromkeys(part.members.tolist(), solver)
        return True

    def _classes(self, opening: Opening) -> list[Position]:
        positions = Positions(self._game, self._mode)
        classes = [positions.at(())]
        for guess in opening:
            classes = [part for above in classes for part in positions.after(above, self._game.lists.guesses[guess])]
        return sorted(classes, key=lambda part: -len(part.members))

    @cached_property
    def _greedy(self) -> Greedy:
        return Greedy(self._game.matrix)
