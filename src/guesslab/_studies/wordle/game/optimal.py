"""The exact cost of an opener, and the tree that achieves it."""

from dataclasses import dataclass

import numpy as np

from guesslab._base.arrays import Array
from guesslab._kit.trees.memo import (
    BEST_MOVE,
    IMPOSSIBLE,
    LIMIT,
    UNLIMITED,
    UNSETTLED,
    WORK,
    new_memo,
    new_meter,
    random_keys,
)
from guesslab._kit.trees.tree import Tree
from guesslab._studies.wordle.game.counting import new_scratch
from guesslab._studies.wordle.game.game import Game
from guesslab._studies.wordle.game.greedy import Greedy
from guesslab._studies.wordle.game.play import Position, play_all
from guesslab._studies.wordle.game.search import ANY_GUESS, Search, solve


@dataclass(frozen=True)
class Verdict:
    opener: int
    status: str  # exact, impossible, pruned or budget
    lower_bound: int | None
    tree: Tree | None = None


class Solver:
    """One search with its own memo. Use it from one thread; any thread may stop it."""

    def __init__(self, game: Game, mode: int, cap: int) -> None:
        board = game.board
        answers, blocks = len(board.guess_of), len(board.allowed)
        self._game, self._mode, self._cap = game, mode, cap
        self._stopped = False
        levels = min(cap, answers) + 2
        scratch = new_scratch(board)
        self._search = Search(
            board,
            mode,
            scratch,
            new_memo(min(answers * 256, 1 << 22)),
            new_meter(None),
            random_keys(answers, "answers"),
            random_keys(blocks, "blocks"),
            random_keys(answers + 1, "turns"),
            np.zeros(len(scratch.stamps), np.int32),
            np.zeros((levels, blocks), np.int64),
            np.zeros((levels, board.replies.shape[1]), board.replies.dtype),
            np.zeros((levels, answers), np.int32),
            np.zeros((levels, answers, 4), np.int64),
        )

    def stop(self) -> None:
        self._stopped = True
        self._search.meter[LIMIT] = -1

    def judge(self, opener: int, to_beat: int | None = None, work: int | None = None) -> Verdict:
        """Solve an opener, unless it is proven no better than `to_beat` or the work runs out."""
        everyone, allowed = self._game.everyone, self._game.board.allowed
        if len(everyone) == 1 or self._cap == 1:
            return self._judge_trivial(opener)
        cost, move = self._solve(everyone, allowed, self._cap, to_beat or IMPOSSIBLE, opener, work)
        if move != UNSETTLED:
            return Verdict(opener, "exact", cost, play_all(self._game, self._mode, self.choose, opener))
        if cost >= IMPOSSIBLE:
            return Verdict(opener, "impossible", None)
        if to_beat is not None and cost >= to_beat:
            return Verdict(opener, "pruned", cost)
        tree = self._best_effort(opener)
        return Verdict(opener, "exact" if tree and tree.total == cost else "budget", cost, tree)

    def choose(self, position: Position, work: int | None = None) -> int:
        """The optimal guess, or UNSETTLED if the cap cannot be met or the work runs out."""
        members, left = position.members, self._cap - len(position.played)
        if left < min(len(members), 2):
            return UNSETTLED
        if len(members) <= 2:
            return int(self._game.board.guess_of[members[0]])
        return self._solve(members, position.legal, left, IMPOSSIBLE, ANY_GUESS, work)[1]

    def _solve(
        self, members: Array, legal: Array, left: int, budget: int, forced: int, work: int | None
    ) -> tuple[int, int]:
        meter = self._search.meter
        meter[WORK], meter[LIMIT] = 0, UNLIMITED if work is None else work
        self._search.legal[:] = legal
        cost = 0 if self._stopped else solve(self._search, members, left, budget, forced)
        if self._stopped:
            raise KeyboardInterrupt
        return cost, int(meter[BEST_MOVE])

    def _judge_trivial(self, opener: int) -> Verdict:
        guess_of = self._game.board.guess_of
        if len(guess_of) > 1 or (self._cap == 1 and opener != guess_of[0]):
            return Verdict(opener, "impossible", None)
        tree = play_all(self._game, self._mode, self.choose, opener)
        return Verdict(opener, "exact", tree.total, tree)

    def _best_effort(self, opener: int) -> Tree | None:
        """Optimal play wherever the memo has it and entropy elsewhere, if that keeps the cap."""
        greedy = Greedy(self._game.board, "entropy")

        def choose(position: Position) -> int:
            guess = self.choose(position, work=0)
            return greedy.choose(position.members, position.legal) if guess == UNSETTLED else guess

        tree = play_all(self._game, self._mode, choose, opener)
        return tree if tree.costs.max() <= self._cap else None
