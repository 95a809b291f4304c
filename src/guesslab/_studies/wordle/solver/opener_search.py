"""Search many openers for the best few, with results that do not depend on the number of threads."""

from bisect import bisect_right, insort
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from typing import NamedTuple, TypeVar

import numpy as np

from guesslab._base.threads import in_parallel, repeating
from guesslab._studies.wordle.game.game import Game
from guesslab._studies.wordle.game.lists import Opening
from guesslab._studies.wordle.game.openers import rank_openers
from guesslab._studies.wordle.solver.opener_result import OpenerResult, best_first
from guesslab._studies.wordle.solver.opener_solver import OpenerSolver
from guesslab._studies.wordle.solver.shortlist import AUTO_WORK, LEADERS, Shortlist, shard_count, size_of

Task = TypeVar("Task")

# Shards within one process cost no start-up, so there can be enough for the cores of most machines.
_SHARDS = 16
# The likeliest openers are searched in waves, each against the totals of the waves before.
_WAVE_SHARDS = 4
_WAVE = 24


class Terms(NamedTuple):
    """All that decides a search's results, beside the game."""

    mode: str = "normal"
    cap: int = 6
    shortlist: Shortlist = "auto"
    ranked: int = 1  # so many of the best openers get their exact totals
    budget: int | None = None  # work for each opener
    auto_work: int | None = AUTO_WORK  # for all shards together, if the shortlist is `auto`
    charging: bool = False  # as for `Solver`: the totals are then the values of first moves, and have no trees


class OpenerSearch:
    """The first round finds a good cut: the total of the last opener to be ranked. Shards then prove the rest worse.

    `results` grows as the search goes, so a search that is interrupted keeps what it has found.
    """

    def __init__(
        self,
        game: Game,
        terms: Terms,
        threads: int = 1,
        progress: Callable[[float, str], None] = lambda share, note: None,
        known: Iterable[OpenerResult] = (),
    ) -> None:
        self._game = game
        self._terms = terms
        self._threads = threads
        self._progress = progress
        self._found = {result.opener: result for result in known}
        self._shortlist: list[int] = rank_openers(game).guess[: size_of(terms.shortlist)].tolist()
        self._allowance = terms.auto_work if terms.shortlist == "auto" else None
        self._running: list[OpenerSolver] = []
        self._stopping = False

    @property
    def results(self) -> list[OpenerResult]:
        return best_first(self._found.values())

    def run(self, named: Sequence[Opening] = ()) -> list[OpenerResult]:
        self.first_round(named)
        self.search_shards(self.shards(_SHARDS))
        return self.results

    def first_round(self, named: Sequence[Opening] = ()) -> None:
        """Solve the named openings and the leaders by entropy, and search those that are likely to rival them."""
        self.solve([*named, *((guess,) for guess in self._shortlist[:LEADERS])])
        openers = rank_openers(self._game)
        size = len(self._shortlist)
        # The number of classes foretells a total about as well as the entropy, and the two together better.
        promise = openers.entropy[:size] + np.log2(openers.classes[:size])
        likeliest = openers.guess[np.argsort(-promise.round(9), kind="stable")]
        rivals = self._unsearched(likeliest[: 2 * self._terms.ranked + 3 * _WAVE].tolist())
        left = None if self._allowance is None else self._allowance // 2
        for start in range(0, len(rivals), _WAVE):
            wave = rivals[start : start + _WAVE]
            spent = self.challenge([wave[shard::_WAVE_SHARDS] for shard in range(_WAVE_SHARDS)], left)
            if left is not None and (left := left - spent) <= 0:
                break

    def shards(self, most: int) -> list[list[Opening]]:
        """The rest of the shortlist, each share in order of entropy.

        Openers with the same letters make many of the same classes, so they share a shard and its memo.
        """
        words = self._game.lists.guesses
        first_alike: dict[frozenset[str], int] = {}
        shards: list[list[Opening]] = [[] for _ in range(shard_count(self._terms.shortlist, most))]
        for opening in self._unsearched(self._shortlist):
            letters = frozenset(words[opening[0]])
            shards[first_alike.setdefault(letters, len(first_alike)) % len(shards)].append(opening)
        return shards

    def search_shards(self, shards: Sequence[Sequence[Opening]], among: int | None = None) -> None:
        """They are some of `among` shards that share the work of `auto` equally."""
        if shards:
            self.challenge(shards, self._allowance and self._allowance * len(shards) // (among or len(shards)))

    def solve(self, openings: Iterable[Opening]) -> list[OpenerResult]:
        """Give each its exact total and a tree, and the best of them the smallest worst case."""
        by_name = {self._game.lists.written(opening): opening for opening in openings}
        budget = self._terms.budget

        def solve_one(solver: OpenerSolver, opening: Opening) -> None:
            result = solver.solve(opening, None, budget)
            needs_tree = result.proven and not result.tree and not self._terms.charging
            self._found[result.opener] = solver.with_tree(opening, result) if needs_tree else result

        def flatten(solver: OpenerSolver, result: OpenerResult) -> None:
            cap = (result.worst_case or 0) - 1
            self._found[result.opener] = solver.flattened(by_name[result.opener], result, cap, budget)

        self._each(solve_one, by_name.values())
        solved = best_first(self._found[name] for name in by_name)
        if not self._terms.charging:
            self._each(flatten, [result for result in solved if result.proven and result.total == solved[0].total])
        return [self._found[name] for name in by_name]

    def challenge(
        self, shards: Sequence[Sequence[Opening]], allowance: int | None = None, bounds: Mapping[str, int] = {}
    ) -> int:
        """Solve each opener, or prove it worse than the cut. Returns the work done.

        A shard has its own memo, lowers only its own cut, and ends when its share of the allowance is spent.
        `bounds` are lower bounds that are known already.
        """
        terms = self._terms
        known = best_first(result for result in self._found.values() if result.total)

        def search_shard(solver: OpenerSolver, openings: Sequence[Opening]) -> None:
            totals = [result.total for result in known if result.total]
            best = known[0] if known else None
            for opening in openings:
                work = terms.budget
                if allowance is not None:
                    unspent = allowance // len(shards) - solver.spent
                    if unspent <= 0:
                        break
                    work = unspent if work is None else min(work, unspent)
                # One above the cut, so that a tie with the last ranked opener gets its total too.
                to_beat = totals[terms.ranked - 1] + 1 if len(totals) >= terms.ranked else None
                written = self._game.lists.written(opening)
                if bounds.get(written, 0) >= (to_beat or inf):
                    result = OpenerResult(written, None, bounds[written], "pruned")
                else:
                    result = solver.solve(opening, to_beat, work)
                    if result.proven and not terms.charging:
                        result = _with_tree_if_leading(solver, opening, result, totals, best, work)
                self._found[written] = result
                if result.total:
                    insort(totals, result.total)
                    best = best_first(filter(None, (best, result)))[0]

        return self._each(search_shard, filter(None, shards))

    def _unsearched(self, guesses: Iterable[int]) -> list[Opening]:
        words = self._game.lists.guesses
        return [(guess,) for guess in guesses if words[guess] not in self._found]

    def _each(self, work: Callable[[OpenerSolver, Task], None], tasks: Iterable[Task]) -> int:
        """Each task gets a solver of its own. Returns the work of them all."""

        def run(task: Task) -> int:
            solver = OpenerSolver(self._game, self._terms.mode, self._terms.cap, self._terms.charging)
            self._running.append(solver)
            if self._stopping:
                solver.stop()
            work(solver, task)
            self._running.remove(solver)
            return solver.spent

        with repeating(self._report):
            return sum(in_parallel(run, tasks, self._threads, self._stop))

    def _stop(self) -> None:
        self._stopping = True
        for solver in list(self._running):
            solver.stop()

    def _report(self) -> None:
        results = list(self._found.values())
        planned = max(len(self._shortlist), len(results), 1)
        notes = [f"{len(results):,} of {planned:,} openers"]
        if totals := [result.total for result in results if result.total]:
            notes.append(f"best total {min(totals):,}")
        notes += [note for solver in list(self._running) if (note := solver.progress_note)][:1]
        # The best openers come first and take the longest.
        self._progress((len(results) / planned) ** (0.4 if planned > 1000 else 1), "; ".join(notes))


def _with_tree_if_leading(
    solver: OpenerSolver,
    opening: Opening,
    result: OpenerResult,
    totals: list[int],
    best: OpenerResult | None,
    work: int | None,
) -> OpenerResult:
    """An exact result, given those before it. Thousands may tie on a small list, so only the first few get trees."""
    total = result.total
    assert total
    takes_the_lead = not best or total < totals[0] or (total == totals[0] and not best.proven)
    if not result.tree and (takes_the_lead or bisect_right(totals, total) < LEADERS):
        result = solver.with_tree(opening, result)
    if best and total > totals[0]:
        return result
    rival = best if best and not takes_the_lead else result
    return solver.flattened(opening, result, (rival.worst_case or 0) - 1, work)
