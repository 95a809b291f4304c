"""Judge many openers, with results that do not depend on the number of threads."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from guesslab._base.threads import in_parallel
from guesslab._checker.wordle import check_tree
from guesslab._studies.wordle.game.game import MODES, Game
from guesslab._studies.wordle.game.optimal import Solver
from guesslab._studies.wordle.game.play import games_of
from guesslab._studies.wordle.game.verdicts import Finding


@dataclass(frozen=True)
class Contest:
    game: Game
    mode: str
    cap: int
    budget: int | None  # work for each opener
    threads: int = 1
    on_verdict: Callable[[], None] = lambda: None

    def solve_each(self, openers: Iterable[int]) -> list[Finding]:
        return self.challenge([[opener] for opener in openers], None)

    def challenge(self, shards: Iterable[Sequence[int]], to_beat: int | None) -> list[Finding]:
        """Each shard has its own memo, and lowers only its own total to beat."""
        running: set[Solver] = set()
        stopping = False

        def judge_shard(openers: Sequence[int]) -> list[Finding]:
            solver, best, findings = Solver(self.game, MODES.index(self.mode), self.cap), to_beat, []
            running.add(solver)
            if stopping:
                solver.stop()
            for opener in openers:
                findings.append(self._judge(solver, opener, best))
                best = min(filter(None, (best, findings[-1].total)), default=None)
                self.on_verdict()
            running.remove(solver)
            return findings

        def interrupt() -> None:
            nonlocal stopping
            stopping = True
            for solver in list(running):
                solver.stop()

        return [found for shard in in_parallel(judge_shard, shards, self.threads, interrupt) for found in shard]

    def _judge(self, solver: Solver, opener: int, to_beat: int | None) -> Finding:
        lists, verdict = self.game.lists, solver.judge(opener, to_beat, self.budget)
        if verdict.tree is None:
            return Finding(lists.guesses[opener], None, verdict.lower_bound, verdict.status, None)
        games = games_of(self.game, verdict.tree)
        total = verdict.lower_bound if verdict.status == "exact" else verdict.tree.total
        assert total is not None
        check_tree(games, lists.answers, set(lists.guesses), self.mode, total, self.cap)
        return Finding(lists.guesses[opener], total, verdict.lower_bound, verdict.status, "\n".join(games) + "\n")
