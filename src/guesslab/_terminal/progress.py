"""How far some work is: a live bar in a terminal, and a few lines in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[float, str], None]  # hears the share that is done, from 0 to 1, and a note
_QUIET_SECONDS = 3


@contextmanager
def showing_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Lines().report
        return
    from rich import progress
    from rich.console import Console
    from rich.table import Column

    words = progress.TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True, ratio=1))
    columns = (progress.BarColumn(20), progress.TaskProgressColumn(), progress.TimeElapsedColumn(), words)
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, expand=True, redirect_stdout=False) as bar:
        task = bar.add_task("starting", total=1)
        yield lambda share, text: bar.update(task, completed=share, description=text)


class _Lines:
    """A line for each 5%, and ever rarer ones between, so that even a day's work takes under 100."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._last_share = 0.0
        self._last_time = 0.0

    def report(self, share: float, text: str) -> None:
        elapsed = time.monotonic() - self._started
        overdue = elapsed >= max(self._last_time + 15, self._last_time * 1.15)
        if elapsed >= _QUIET_SECONDS and (share >= self._last_share + 0.05 or overdue):
            self._last_share = share
            self._last_time = elapsed
            print(f"{elapsed // 60:3.0f}:{int(elapsed % 60):02} {share:4.0%}  {text}", file=sys.stderr)
