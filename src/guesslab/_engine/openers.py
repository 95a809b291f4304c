"""Search many openers for the best few, with results that do not depend on the number of threads."""

from bisect import bisect_right, insort
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from math import inf
from threading import Lock
from typing import TypeVar

import numpy as np

from guesslab._base import limits
from guesslab._base.threads import in_parallel, repeating
from guesslab._engine.caps import CapSearch
from guesslab._engine.game import Game
from guesslab._engine.lists import Opening
from guesslab._engine.one_opener import OpenerSolver
from guesslab._engine.outcome import LEADERS, OpenerResult, Terms, best_first, shard_count, size_of
from guesslab._engine.search import Solver
from guesslab._engine.splits import rank_openers
from guesslab._engine.symmetry import orbit_leaders

Task = TypeVar("Task")

# Shards within one process cost no start-up, so there can be enough for the cores of most machines.
_SHARDS = 16
# The likeliest openers are searched in growing waves, each against the totals of the waves before.
_WAVE_SHARDS, _SMALLEST_WAVE = 4, 12
# How many they are. In hard mode the best lie this far down, and a cut that is 10 too high adds a tenth to the work.
_RIVALS, _RIVALS_A_RANK, _MOST_FURTHER = 60, 6, 480
# The work that an opener gets to show that it breaks the cap, before its total is sought.
_REFUTING_WORK = 30_000_000
_REFUTING_FROM = 200  # openers; fewer would not repay the compiling of that search
# Up to this cap, cores strike out second guesses. Beyond it, an opener is sooner shown to cost more than a known one.
_CORES_DECIDE = 4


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
        self.cap = terms.cap or limits.LONGEST_GAME
        self._threads = threads
        self._progress = progress
        self._found = {result.opening: result for result in known}
        self._shortlist: list[int] = rank_openers(game).guess[: size_of(terms.shortlist)].tolist()
        leader = orbit_leaders(game, rank_openers(game).guess).tolist()
        # Of the openers that a symmetry maps onto each other, only the first is searched.
        self._twins: dict[Opening, list[Opening]] = {}
        for guess in self._shortlist:
            self._twins.setdefault(self._opening(leader[guess]), []).append(self._opening(guess))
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
        self.solve([*named, *self._searched_for(self._shortlist[:LEADERS])])
        openers = rank_openers(self._game)
        size = len(self._shortlist)
        # The number of classes foretells a total about as well as the entropy, and the two together better.
        promise = openers.entropy[:size] + np.log2(openers.classes[:size])
        likeliest = self._searched_for(openers.guess[np.argsort(-promise.round(9), kind="stable")].tolist())
        rivals = _RIVALS + _RIVALS_A_RANK * self._terms.ranked
        waiting = self._unsearched(likeliest[: rivals + _MOST_FURTHER])
        memo_of = cache(lambda shard: self._solver().exact)
        shard_of = _shard_numbers(waiting, _WAVE_SHARDS)
        left = None if self._allowance is None else self._allowance // 2

        def in_shards(openings: list[Opening]) -> list[list[Opening]]:
            return _grouped(openings, shard_of, _WAVE_SHARDS)

        if not self._cap_is_tight():  # else most of them will be struck out for less than a glance
            bounds, spent = self._glance(in_shards(waiting[:rivals]), left and left // 4, memo_of)
            left = left and left - spent
            waiting.sort(key=lambda opening: bounds.get(opening, inf))
        done = 0
        # Under a tight cap most of the likeliest openers are impossible, and the best lies further down.
        while done < len(waiting) and (done < rivals or self._cap_is_tight()):
            wave = waiting[done : done + max(_SMALLEST_WAVE, done // 4)]
            done += len(wave)
            spent = self.challenge(in_shards(wave), left, memo_of=memo_of)
            if left is not None and (left := left - spent) <= 0:
                break

    def shards(self, most: int) -> list[list[Opening]]:
        """The rest of the shortlist, each share in order of entropy."""
        rest = self._unsearched(self._searched_for(self._shortlist))
        count = shard_count(self._terms.shortlist, most)
        return _grouped(rest, _shard_numbers(rest, count), count)

    def search_shards(self, shards: Sequence[Sequence[Opening]], among: int | None = None) -> None:
        """They are some of `among` shards that share the work of `auto` equally."""
        if shards:
            self.challenge(shards, self._allowance and self._allowance * len(shards) // (among or len(shards)))

    def solve(self, openings: Iterable[Opening]) -> list[OpenerResult]:
        """Give each its exact total and a tree, and the best of them the smallest worst case."""
        openings = list(dict.fromkeys(openings))
        solvers: dict[Opening, Solver] = {}  # of the best so far, whose memos make flattening quick
        keeping = Lock()

        def solve_one(solver: OpenerSolver, opening: Opening) -> None:
            result = solver.solve(opening, None, self._budget(opening))
            needs_tree = result.proven and not result.tree and not self._terms.charging
            self._record(solver.with_tree(result) if needs_tree else result)
            with keeping:
                solvers[opening] = solver.exact
                least = min(self._found[each].total or inf for each in solvers)
                for beaten in [each for each in solvers if (self._found[each].total or inf) > least]:
                    del solvers[beaten]

        def flatten(solver: OpenerSolver, result: OpenerResult) -> None:
            cap = (result.worst_case or 0) - 1
            self._record(solver.flattened(result, cap, self._budget(result.opening)))

        self._each(solve_one, openings)
        solved = best_first(self._found[opening] for opening in openings)
        if not self._terms.charging:
            tied = [result for result in solved if result.proven and result.total == solved[0].total]
            self._each(flatten, tied, lambda result: solvers[result.opening])
        return [self._found[opening] for opening in openings]

    def challenge(
        self,
        shards: Sequence[Sequence[Opening]],
        allowance: int | None = None,
        bounds: Mapping[Opening, int] = {},
        memo_of: Callable[[int], Solver] | None = None,
    ) -> int:
        """Solve each opener, or prove it worse than the cut. Returns the work done.

        A shard has its own memo, lowers only its own cut, and ends when its share of the allowance is spent.
        `bounds` are lower bounds that are known already. `memo_of` gives a shard the solver of an earlier call.
        """
        terms = self._terms
        known = best_first(result for result in self._found.values() if result.total)

        refuting = 0
        repays = self._found and (not known or (self.cap <= _CORES_DECIDE and self._cap_is_tight()))
        if repays and terms.cap and not terms.charging and len(self._twins) >= _REFUTING_FROM:
            refuting = self._refute([opening for shard in shards for opening in shard], allowance)
            shards = [[opening for opening in shard if opening not in self._found] for shard in shards]
            allowance = allowance and max(allowance - refuting, 0)

        busy = [number for number, shard in enumerate(shards) if shard]

        def search_shard(solver: OpenerSolver, number: int) -> None:
            totals = [result.total for result in known if result.total]
            best = known[0] if known else None
            for opening in shards[number]:
                work = self._budget(opening)
                if allowance is not None:
                    unspent = allowance // len(busy) - solver.spent
                    if unspent <= 0:
                        break
                    work = unspent if work is None else min(work, unspent)
                # One above the cut, so that a tie with the last ranked opener gets its total too.
                to_beat = totals[terms.ranked - 1] + 1 if len(totals) >= terms.ranked else None
                if bounds.get(opening, 0) >= (to_beat or inf):
                    result = OpenerResult(opening, None, bounds[opening], "pruned")
                else:
                    result = solver.solve(opening, to_beat, work)
                    if result.proven and not terms.charging:
                        result = _with_tree_if_leading(solver, result, totals, best, work)
                self._record(result)
                if result.total:
                    for _ in self._twins.get(opening, [opening]):
                        insort(totals, result.total)
                    best = best_first(filter(None, (best, result)))[0]

        return refuting + self._each(search_shard, busy, memo_of)

    def _glance(
        self, shards: Sequence[Sequence[Opening]], allowance: int | None, memo_of: Callable[[int], Solver]
    ) -> tuple[dict[Opening, int], int]:
        """Lower bounds, as far as the allowance goes, and their work. They foretell totals far better than entropy."""
        bounds = {}

        def glance_at(solver: OpenerSolver, number: int) -> None:
            for opening in shards[number]:
                if allowance is not None and solver.spent >= allowance // len(shards):
                    break
                bounds[opening] = solver.glance(opening, self._budget(opening))

        return bounds, self._each(glance_at, [number for number, shard in enumerate(shards) if shard], memo_of)

    def _solver(self, earlier: Solver | None = None) -> OpenerSolver:
        return OpenerSolver(self._game, self.cap, self._terms.charging, earlier)

    def _cap_is_tight(self) -> bool:
        return 2 * sum(result.status == "impossible" for result in self._found.values()) >= len(self._found)

    def _refute(self, openings: Sequence[Opening], allowance: int | None) -> int:
        """Strike out the openers that plainly break the cap. Returns the work done."""
        before = self._cap_search.spent
        with repeating(self._report):
            for opening in openings:
                if allowance is not None and self._cap_search.spent - before > allowance // 2:
                    break
                budget = self._budget(opening)
                kept = self._cap_search.keeps(
                    opening[0], _REFUTING_WORK if budget is None else min(budget, _REFUTING_WORK)
                )
                if kept and self.cap > _CORES_DECIDE:
                    break
                if kept is False:
                    self._record(OpenerResult(opening, None, None, "impossible"))
        return self._cap_search.spent - before

    @cached_property
    def _cap_search(self) -> CapSearch:
        return CapSearch(self._game, self.cap)

    def _record(self, result: OpenerResult) -> None:
        self._found[result.opening] = result
        for twin in self._twins.get(result.opening, ())[1:]:
            self._found.setdefault(twin, result._replace(opening=twin, tree=None))

    def _budget(self, opening: Opening) -> int | None:
        """An opener that stands for others has the work of up to ten."""
        budget = self._terms.budget
        return budget and budget * min(len(self._twins.get(opening, [opening])), LEADERS)

    def _unsearched(self, openings: Iterable[Opening]) -> list[Opening]:
        return [opening for opening in openings if opening not in self._found]

    def _searched_for(self, guesses: Iterable[int]) -> list[Opening]:
        return [opening for opening in map(self._opening, guesses) if opening in self._twins]

    def _opening(self, guess: int) -> Opening:
        return Opening([self._game.lists.guesses[guess]])

    def _each(
        self,
        work: Callable[[OpenerSolver, Task], None],
        tasks: Iterable[Task],
        memo_of: Callable[[Task], Solver] | None = None,
    ) -> int:
        """Each task gets a solver of its own, by default a new one. Returns the work of them all."""

        def run(task: Task) -> int:
            solver = self._solver(memo_of(task) if memo_of else None)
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


def _shard_numbers(openings: Iterable[Opening], count: int) -> dict[Opening, int]:
    """Openers with the same letters make many of the same classes, so they share a shard and its memo."""
    first_alike: dict[frozenset[str], int] = {}
    return {each: first_alike.setdefault(frozenset(each[0]), len(first_alike)) % count for each in openings}


def _grouped(openings: Iterable[Opening], shard_of: Mapping[Opening, int], count: int) -> list[list[Opening]]:
    shards: list[list[Opening]] = [[] for _ in range(count)]
    for opening in openings:
        shards[shard_of[opening]].append(opening)
    return shards


def _with_tree_if_leading(
    solver: OpenerSolver,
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
        result = solver.with_tree(result)
    if best and total > totals[0]:
        return result
    rival = best if best and not takes_the_lead else result
    return solver.flattened(result, (rival.worst_case or 0) - 1, work)
