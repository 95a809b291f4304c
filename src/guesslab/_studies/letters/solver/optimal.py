"""The best tree for each word length, or the best found and a lower bound."""

import threading
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.threads import in_parallel
from guesslab._studies.letters.game.game import LetterGame
from guesslab._studies.letters.game.players import greedy
from guesslab._studies.letters.game.strategies import Aim
from guesslab._studies.letters.solver.lives import LossesByLives
from guesslab._studies.letters.solver.solver import Solver
from guesslab._trees.memo import IMPOSSIBLE, UNLIMITED, UNSETTLED
from guesslab._trees.tree import STOP, Level, Strategy, Tree

# The sets of one tree nest, so the first word and the size name a position.
Choices = dict[tuple[int, int], int]

_SMALL = 16  # a set of this many words is solved at once, not from its classes up
_UNITS = {"total": "questions", "misses": "misses", "lost": "lost words"}
Report = Callable[[float, str], None]  # hears the share of the work that is done, and the bounds so far


class _Played(NamedTuple):
    """A tree, with each node's words and lives left."""

    tree: Tree
    sets: list[Array]
    lives: list[int]

    @property
    def choices(self) -> Choices:
        moves = zip(self.sets, self.tree.move.tolist(), strict=True)
        return {(int(words[0]), len(words)): move for words, move in moves if len(words) > 1}


class Found(NamedTuple):
    """For one length."""

    lower_bound: int
    choices: Choices
    by_lives: list[tuple[int, int]]  # of lost words, from one life up: a lower bound, and the fewest found


class LengthSearch:
    """The search of words of one length, whose budget goes on a better tree first, and then on a better bound.

    `lives` is 0 unless the aim is `lost`.
    """

    def __init__(self, game: LetterGame, aim: Aim, lives: int, budget: int | None, report: Report) -> None:
        self._game = game
        self._aim = aim
        self._lives = lives
        self._report = report
        self._budget = UNLIMITED if budget is None else budget
        self._coverage = greedy(game, "coverage")
        self._solved: Choices = {}
        self._starts = [
            (self._play(strategy, lives), strategy) for strategy in (self._coverage, greedy(game, "entropy"))
        ]
        self._start, self._greedy = min(self._starts, key=lambda pair: self._cost(pair[0].tree))
        self._lower, self._upper = 0, self._cost(self._start.tree)
        self._solver = Solver(game, aim, self._upper, self._tell)

    def run(self) -> Found:
        return self._found(self._search(), [])

    def _found(self, best: _Played, by_lives: list[tuple[int, int]]) -> Found:
        self._report(1, self._standing())
        self._solver.forget()
        return Found(self._lower, best.choices, by_lives)

    def _search(self) -> _Played:
        if self._lower < self._upper:
            self._improve_tree()
        self._raise_bound(self._start.sets[0])
        return self._play(self._greedy, self._lives)

    def _tell(self) -> None:
        self._report(self._solver.work / max(self._budget, 1), self._standing())

    def _standing(self) -> str:
        return f"{self._lower:,} to {self._upper:,} {_UNITS[self._aim]}"

    def _cost(self, tree: Tree) -> int:
        return int(self._game.scores(tree, self._lives)[self._aim].sum())

    def _improve_tree(self) -> None:
        """Solve the greedy tree's positions from the smallest up, with half of the work.

        A search from the top would begin with the same positions. This way one that is cut short has still
        replaced whole subtrees by optimal ones, and their costs add up to a lower bound.
        If that reaches the top, a proof is near, and most of the other half goes to it. The top takes about five times
        the work of its largest class, so a class that a seventh of the work does not solve ends the attempt.
        """
        tree, sets, lives = self._start
        work = max(self._budget - self._solver.work, 0)
        stop = self._budget - work // 2
        known, self._lower = self._lower, 0
        parents, moves = tree.parent.tolist(), tree.move.tolist()
        lower, upper = [0] * len(sets), [0] * len(sets)
        for node in np.argsort(tree.candidates, kind="stable").tolist():
            words = sets[node]
            parent = parents[node]
            if lower[node] < upper[node] and (not node or len(sets[parent]) > _SMALL):
                near = not node and self._solver.work < stop
                limit = self._budget - work // 10 if near else min(stop, self._solver.work + work // 7)
                # The classes below are solved, so the greedy letter sets the cost to match or beat.
                bound, cost = self._solve(words, lives[node], upper[node] + 1, limit)
                if self._solver.work >= limit:
                    stop = self._solver.work  # no further position gets any work
                self._lower += max(bound - lower[node], 0) if lives[node] == self._lives else 0
                self._upper -= max(upper[node] - cost, 0)
                lower[node] = max(lower[node], bound)
                upper[node] = min(upper[node], cost)
            if node:
                missed = self._game.replies[words[0], moves[parent]] == 0
                charged = self._aim == "total" or (missed and (self._aim == "misses" or lives[parent] == 1))
                upper[parent] += upper[node] + (len(words) if charged else 0)
                # With a life more, the words of a miss may cost less.
                lower[parent] += lower[node] if lives[node] == lives[parent] else 0
        self._lower = max(self._lower, known)

    def _raise_bound(self, words: Array) -> None:
        """Refute ever higher costs for the whole length, each a true bound, with up to half of the budget."""
        if self._lower < self._upper:  # one look is free, so that even no budget gives the quick bound
            self._lower = max(self._lower, self._solver.quick_bound(words, self._lives, self._upper))
        limit = min(self._budget, self._solver.work + self._budget // 2)
        last = 0  # each step takes more work than the one before, and one that is cut short shows nothing
        while self._lower < self._upper and (before := self._solver.work) + last < limit:
            target = self._lower + (self._upper - self._lower) // 8 + 1
            bound, cost = self._solve(words, self._lives, target, limit)
            last = self._solver.work - before
            self._lower = max(self._lower, bound)
            self._upper = min(self._upper, cost)

    def _solve(self, words: Array, lives: int, target: int, limit: int) -> tuple[int, int]:
        """A lower bound, and the cost of the best tree found below the target, or IMPOSSIBLE."""
        bound, letter = self._solver.solve(words, lives, target, limit)
        if letter == UNSETTLED:
            return bound, IMPOSSIBLE
        self._solved[int(words[0]), len(words)] = letter
        return bound, bound

    def _play(self, strategy: Strategy, first_lives: int) -> _Played:
        """Follow the strategy down to the solved positions, and the search from there on."""
        sets: list[Array] = []
        all_lives: list[int] = []
        inside = np.zeros(1, bool)
        lives = np.array([first_lives])

        def choose(level: Level) -> tuple[Array, Array]:
            nonlocal inside, lives
            if level.depth:
                missed = self._game.replies[level.witness, level.move] == 0
                inside = inside[level.parent]
                lives = np.maximum(lives[level.parent] - missed, 0)
            moves = strategy(level)[0]
            groups = [words.view(np.uint32) for words in level.groups()]
            at_stake = level.sizes > 1
            if self._aim == "lost":
                at_stake = (lives > 0) & (level.sizes > lives)
                moves = np.where(at_stake, moves, self._coverage(level)[0])
            for index in np.flatnonzero(at_stake).tolist():
                words = groups[index]
                if inside[index]:
                    moves[index] = self._solver.best_letter(words, int(lives[index]))
                elif (position := (int(words[0]), len(words))) in self._solved:
                    moves[index] = self._solved[position]
                    inside[index] = True
            sets.extend(groups)
            all_lives.extend(lives.tolist())
            return moves, level.sizes

        return _Played(self._game.play_all(choose), sets, all_lives)


class MissSearch(LengthSearch):
    """A word with k misses is lost with each of 1 to k lives. So the fewest losses, summed, bound the misses."""

    def _raise_bound(self, words: Array) -> None:
        if self._lower < self._upper:
            solver = Solver(self._game, "lost", 0, self._tell)
            losses = LossesByLives(solver, words, [self._game.misses(played.tree) for played, _ in self._starts])
            losses.settle(1, None, self._budget - self._solver.work)
            self._lower = max(self._lower, sum(losses.bounds(lives)[0] for lives in range(1, losses.most + 1)))
            self._budget -= solver.work
        super()._raise_bound(words)


class LossSearch(LengthSearch):
    """Most of the budget goes on each number of lives in turn. If that falls short, the rest goes as for any aim."""

    def __init__(self, game: LetterGame, lives: int, budget: int | None, further: int | None, report: Report) -> None:
        super().__init__(game, "lost", lives, budget, report)
        self._further = UNLIMITED if further is None else further
        misses = [game.misses(played.tree) for played, _ in self._starts]
        self._losses = LossesByLives(self._solver, self._start.sets[0], misses)

    def run(self) -> Found:
        losses, lives, limit = self._losses, self._lives, self._budget - self._budget // 4
        words = self._start.sets[0]
        losses.settle(1, lives - 1, limit)
        losses.latest = lives
        if self._upper:
            self._lower, cost = self._solve(words, lives, self._upper, limit)
            self._upper = min(self._upper, cost)
        best = self._search()
        if losses.bounds(lives)[1] < self._upper:  # the work ran out, and the best tree for fewer lives does better
            self._solved = {(0, len(words)): self._solver.best_letter(words, losses.solved)}
            best = self._play(self._greedy, losses.solved)
            self._upper = self._cost(best.tree)
        losses.enter_tree(self._game.misses(best.tree))
        losses.enter_bound(lives, self._lower)
        losses.explore(1, lives - 1, self._budget)
        losses.explore(lives + 1, None, self._solver.work + self._further)
        by_lives = [losses.bounds(number) for number in range(1, max(lives, losses.most) + 1)]
        self._lower = by_lives[lives - 1][0]
        return self._found(best, by_lives)

    def _tell(self) -> None:
        lives = self._losses.latest
        lower, upper = (self._lower, self._upper) if lives == self._lives else self._losses.bounds(lives)
        share = self._solver.work / (self._budget + self._further)
        self._report(share, f"{lower:,} to {upper:,} lost words (lives: {lives})")


class Optimum(NamedTuple):
    tree: Tree
    lower_bounds: dict[int, int]  # by word length


def find_optimum(
    game: LetterGame,
    budget: int | None,
    threads: int = 1,
    *,
    aim: Aim = "total",
    lives: int = 0,
    progress: Report = lambda share, note: None,
) -> Optimum:
    """Only `lost` reads `lives`."""
    tree, found = search_lengths(game, budget, threads, aim, lives, 0, progress)
    return Optimum(tree, {length: each.lower_bound for length, each in found.items()})


def search_lengths(
    game: LetterGame, budget: int | None, threads: int, aim: Aim, lives: int, lives_budget: int | None, progress: Report
) -> tuple[Tree, dict[int, Found]]:
    """Each length has its own memo and its own budgets, so threads change no result."""
    lengths = np.unique(game.lengths).tolist()
    interrupted = threading.Event()
    reporting = threading.Lock()
    shares = dict.fromkeys(lengths, 0.0)

    def solve_length(length: int) -> tuple[Found, Choices]:
        def report(share: float, note: str) -> None:
            if interrupted.is_set():
                raise KeyboardInterrupt
            with reporting:
                shares[length] = min(share, 1)
                progress(sum(shares.values()) / len(shares), f"length {length}: {note}")

        words = np.flatnonzero(game.lengths == length)
        group = LetterGame([game.words[word] for word in words.tolist()], game.counts[words])
        if aim == "lost":
            found = LossSearch(group, lives, budget, lives_budget, report).run()
        else:
            found = (MissSearch if aim == "misses" else LengthSearch)(group, aim, 0, budget, report).run()
        letters = [game.alphabet.index(letter) for letter in group.alphabet]
        return found, {(int(words[first]), size): letters[move] for (first, size), move in found.choices.items()}

    results = list(in_parallel(solve_length, lengths, threads, interrupted.set))
    chosen = {position: letter for _, choices in results for position, letter in choices.items()}

    def strategy(level: Level) -> tuple[Array, Array]:
        positions = zip(level.witness.tolist(), level.sizes.tolist(), strict=True)
        return np.array([chosen.get(position, STOP) for position in positions], np.int32), level.sizes

    return game.play_all(strategy), {length: found for length, (found, _) in zip(lengths, results, strict=True)}
