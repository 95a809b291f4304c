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
from guesslab._studies.letters.solver.options import new_search, with_room
from guesslab._studies.letters.solver.search import solve
from guesslab._studies.letters.solver.splits import AIMS
from guesslab._trees.memo import IMPOSSIBLE, LIMIT, UNLIMITED, UNSETTLED, WORK
from guesslab._trees.tree import STOP, Level, Strategy, Tree

# The sets of one tree nest, so the first word and the size name a position.
Choices = dict[tuple[int, int], int]

_SMALL = 16  # a set of this many words is solved at once, not from its classes up
_SLICE = 5_000_000  # the work between two reports, which are also where Ctrl-C is heard
_UNITS = {"total": "questions", "misses": "misses", "lost": "lost words"}


class _Played(NamedTuple):
    """A tree, with each node's words and lives left."""

    tree: Tree
    sets: list[Array]
    lives: list[int]


class LengthSearch:
    """The search of words of one length, whose budget goes on a better tree first, and then on a better bound.

    `lives` is 0 unless the aim is `lost`.

    `report` hears the share of the work that is done, the lower bound and the best tree's cost.
    """

    def __init__(
        self, game: LetterGame, aim: Aim, lives: int, budget: int | None, report: Callable[[float, int, int], None]
    ) -> None:
        self._game = game
        self._aim = aim
        self._lives = lives
        self._report = report
        self._budget = UNLIMITED if budget is None else budget
        self._coverage = greedy(game, "coverage")
        self._solved: Choices = {}
        self._next_report = _SLICE
        starts = [(self._play(strategy), strategy) for strategy in (self._coverage, greedy(game, "entropy"))]
        self._start, self._greedy = min(starts, key=lambda pair: self._cost(pair[0].tree))
        self._lower, self._upper = 0, self._cost(self._start.tree)
        self._search = new_search(game, AIMS[aim], budget, self._upper)

    def run(self) -> tuple[int, Choices]:
        """A lower bound, and the best tree's letters."""
        self._improve_tree()
        self._raise_bound(self._start.sets[0])
        self._search.meter[LIMIT] = UNLIMITED  # only what the memo has forgotten is searched again
        best = self._play(self._greedy)
        self._report(1, self._lower, self._upper)
        return self._lower, {
            (int(words[0]), len(words)): move
            for words, move in zip(best.sets, best.tree.move.tolist(), strict=True)
            if len(words) > 1
        }

    def _cost(self, tree: Tree) -> int:
        return int(self._game.scores(tree, self._lives)[self._aim].sum())

    def _improve_tree(self) -> None:
        """Solve the greedy tree's positions from the smallest up, with half of the work.

        A search from the top would begin with the same positions. This way one that is cut short has still
        replaced whole subtrees by optimal ones, and their costs add up to a lower bound.
        If that reaches the top, a proof is near, and most of the other half goes to it.
        """
        tree, sets, lives = self._start
        parents, moves = tree.parent.tolist(), tree.move.tolist()
        lower, upper = [0] * len(sets), [0] * len(sets)
        for node in np.argsort(tree.candidates, kind="stable").tolist():
            words = sets[node]
            parent = parents[node]
            if lower[node] < upper[node] and (not node or len(sets[parent]) > _SMALL):
                near = not node and self._search.meter[WORK] < self._budget // 2
                limit = self._budget - self._budget // (10 if near else 2)
                # The classes below are solved, so the greedy letter sets the cost to match or beat.
                bound, cost = self._solve(words, lives[node], upper[node] + 1, limit)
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

    def _raise_bound(self, words: Array) -> None:
        """Refute ever higher costs for the whole length, each a true bound."""
        if self._lower < self._upper:  # one look is free, so that even no budget gives the quick bound
            self._search.meter[LIMIT] = 0
            self._lower = max(self._lower, solve(self._search, words, self._lives, self._upper)[0])
        while self._lower < self._upper and self._search.meter[WORK] < self._budget:
            target = self._lower + (self._upper - self._lower) // 8 + 1
            bound, cost = self._solve(words, self._lives, target, self._budget)
            self._lower = max(self._lower, bound)
            self._upper = min(self._upper, cost)

    def _solve(self, words: Array, lives: int, target: int, limit: int) -> tuple[int, int]:
        """A lower bound, and the cost of the best tree found below the target, or IMPOSSIBLE."""
        meter = self._search.meter
        bound = 0
        cost = IMPOSSIBLE
        while bound < min(cost, target) and meter[WORK] < limit:
            meter[LIMIT] = min(limit, self._next_report)
            found, letter = solve(self._search, words, lives, target)
            bound = max(bound, found)
            if letter != UNSETTLED:
                self._solved[int(words[0]), len(words)], cost = letter, found
            if meter[WORK] >= self._next_report:
                self._next_report = meter[WORK] + _SLICE
                self._search = with_room(self._search)
                self._report(meter[WORK] / self._budget, self._lower, self._upper)
        return bound, cost

    def _play(self, strategy: Strategy) -> _Played:
        """Follow the strategy down to the solved positions, and the search from there on."""
        sets: list[Array] = []
        all_lives: list[int] = []
        inside = np.zeros(1, bool)
        lives = np.array([self._lives])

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
                    moves[index] = solve(self._search, words, int(lives[index]), IMPOSSIBLE)[1]
                elif (position := (int(words[0]), len(words))) in self._solved:
                    moves[index] = self._solved[position]
                    inside[index] = True
            sets.extend(groups)
            all_lives.extend(lives.tolist())
            return moves, level.sizes

        return _Played(self._game.play_all(choose), sets, all_lives)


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
    progress: Callable[[float, str], None] = lambda share, note: None,
) -> Optimum:
    """Each length has its own memo and its own `budget`, so threads change no result. Only `lost` reads `lives`."""
    lengths = np.unique(game.lengths).tolist()
    interrupted = threading.Event()
    reporting = threading.Lock()
    shares = dict.fromkeys(lengths, 0.0)

    def solve_length(length: int) -> tuple[int, dict[tuple[int, int], int]]:
        def report(share: float, lower: int, upper: int) -> None:
            if interrupted.is_set():
                raise KeyboardInterrupt
            with reporting:
                shares[length] = share
                note = f"length {length}: {lower:,} to {upper:,} {_UNITS[aim]}"
                progress(sum(shares.values()) / len(shares), note)

        words = np.flatnonzero(game.lengths == length)
        group = LetterGame([game.words[word] for word in words.tolist()], game.counts[words])
        bound, choices = LengthSearch(group, aim, lives if aim == "lost" else 0, budget, report).run()
        letters = [game.alphabet.index(letter) for letter in group.alphabet]
        return bound, {(int(words[first]), size): letters[letter] for (first, size), letter in choices.items()}

    results = list(in_parallel(solve_length, lengths, threads, interrupted.set))
    chosen = {position: letter for _, choices in results for position, letter in choices.items()}

    def strategy(level: Level) -> tuple[Array, Array]:
        positions = zip(level.witness.tolist(), level.sizes.tolist(), strict=True)
        return np.array([chosen.get(position, STOP) for position in positions], np.int32), level.sizes

    return Optimum(game.play_all(strategy), {length: r[0] for length, r in zip(lengths, results, strict=True)})
