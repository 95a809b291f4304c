"""How far a contest has come. No result depends on it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread

from guesslab._studies.wordle.solver.opener_result import OpenerResult
from guesslab._studies.wordle.solver.opener_solver import OpenerSolver

_SECONDS_BETWEEN_REPORTS = 0.5


class SearchProgress:
    def __init__(self, openers: int, to_beat: int | None, work: int | None) -> None:
        self._openers, self._best, self._work = openers, to_beat, work
        self._judged = self._spent = 0
        self._running: list[OpenerSolver] = []
        self._stopping = False
        self._lock = Lock()

    @contextmanager
    def watching(self, judge: OpenerSolver) -> Iterator[OpenerSolver]:
        with self._lock:
            self._running.append(judge)
            if self._stopping:
                judge.stop()
        yield judge
        with self._lock:
            self._running.remove(judge)
            self._spent += judge.spent

    def record(self, finding: OpenerResult) -> None:
        with self._lock:
            self._judged += 1
            self._best = min(filter(None, (self._best, finding.total)), default=None)

    def stop(self) -> None:
        with self._lock:
            self._stopping = True
            for judge in self._running:
                judge.stop()

    @contextmanager
    def reporting(self, progress: Callable[[float, str], None] | None) -> Iterator[None]:
        """From a thread of its own, since one opener can keep a kernel busy for hours."""
        finished = Event()

        def report() -> None:
            while progress and not finished.wait(_SECONDS_BETWEEN_REPORTS):
                progress(*self._state())

        reporter = Thread(target=report, daemon=True)
        reporter.start()
        try:
            yield
        finally:
            finished.set()
            reporter.join()

    def _state(self) -> tuple[float, str]:
        with self._lock:
            # The best openers come first and take the longest.
            share = (self._judged / max(self._openers, 1)) ** (0.3 if self._openers > 1000 else 1)
            if self._work:
                share = max(share, (self._spent + sum(judge.spent for judge in self._running)) / self._work)
            notes = [f"{self._judged:,} of {self._openers:,} openers"]
            if self._best:
                notes.append(f"best total {self._best:,}")
            return min(share, 1), "; ".join(
                notes + [note for judge in self._running if (note := judge.progress_note)][:1]
            )
