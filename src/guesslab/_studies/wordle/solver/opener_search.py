"""Search many openers, with results that do not depend on the number of threads."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from guesslab._base.threads import in_parallel
from guesslab._studies.wordle.game.game import Game
from guesslab._studies.wordle.game.lists import Opening
from guesslab._studies.wordle.game.openers import rank_openers
from guesslab._studies.wordle.solver.opener_result import OpenerResult, best_first, best_total
from guesslab._studies.wordle.solver.opener_solver import OpenerSolver
from guesslab._studies.wordle.solver.progress import SearchProgress
from guesslab._studies.wordle.solver.shortlist import SOLVED_EXACTLY, Shortlist, allowance_of, shard_count, size_of

# Shards within one process cost no start-up, so there can be enough for the cores of most machines.
_SHARDS = 16


@dataclass(frozen=True)
class OpenerSearch:
    """A shortlist is searched in two rounds: `leaders`, and then `shards` against the best of them."""

    game: Game
    mode: str
    cap: int
    budget: int | None  # work for each opener
    threads: int = 1
    progress: Callable[[float, str], None] | None = None  # hears the share done, and the bounds so far

    def best_of(self, shortlist: Shortlist, named: Sequence[Opening] = ()) -> list[OpenerResult]:
        """Both rounds, and the named openings solved beside the leaders. The best comes first."""
        exact = list(dict.fromkeys([*named, *self.leaders(shortlist)]))
        findings = self.solve(exact)
        shards = [[first for first in shard if first not in exact] for shard in self.shards(shortlist, _SHARDS)]
        findings += self.challenge(shards, best_total(findings), allowance_of(shortlist, len(shards)))
        return best_first(findings)

    def leaders(self, shortlist: Shortlist) -> list[Opening]:
        return [(guess,) for guess in self._ranked(shortlist)[:SOLVED_EXACTLY]]

    def shards(self, shortlist: Shortlist, most: int) -> list[list[Opening]]:
        """The shortlist beyond its leaders, each share in order of rank.

        Openers with the same letters make many of the same classes, so they share a shard and its memo.
        """
        rest, words = self._ranked(shortlist)[SOLVED_EXACTLY:], self.game.lists.guesses
        count = shard_count(shortlist, most)
        first_alike: dict[frozenset[str], int] = {}
        shards: list[list[Opening]] = [[] for _ in range(count)]
        for guess in rest:
            shards[first_alike.setdefault(frozenset(words[guess]), len(first_alike)) % count].append((guess,))
        return shards

    def solve(self, openings: Iterable[Opening]) -> list[OpenerResult]:
        return self.challenge([[opening] for opening in openings], None)

    def challenge(
        self, shards: Sequence[Sequence[Opening]], to_beat: int | None, allowance: int | None = None
    ) -> list[OpenerResult]:
        """Each shard has its own memo, lowers only its own total to beat, and ends when its allowance is spent."""
        tracker = SearchProgress(sum(map(len, shards)), to_beat, allowance and allowance * len(shards))

        def judge_shard(openings: Sequence[Opening]) -> list[OpenerResult]:
            best, findings = to_beat, list[OpenerResult]()
            with tracker.watching(OpenerSolver(self.game, self.mode, self.cap)) as judge:
                for opening in openings:
                    work = self.budget
                    if allowance is not None:
                        if (unspent := allowance - judge.spent) <= 0:
                            break
                        work = unspent if work is None else min(work, unspent)
                    findings.append(judge.verdict(opening, best, work))
                    best = min(filter(None, (best, findings[-1].total)), default=None)
                    tracker.record(findings[-1])
            return findings

        with tracker.reporting(self.progress):
            done = in_parallel(judge_shard, filter(None, shards), self.threads, tracker.stop)
            return [finding for shard in done for finding in shard]

    def _ranked(self, shortlist: Shortlist) -> list[int]:
        ranked: list[int] = rank_openers(self.game).guess[: size_of(shortlist)].tolist()
        return ranked
