"""How far a run is: a live bar in a terminal, and a few lines in a log."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from guesslab._store.plan import Task
from guesslab._store.workspace import Workspace


class Status(NamedTuple):
    share: float  # of the effort, not of the jobs, which differ a thousandfold
    text: str


def read_status(workspace: Workspace, tasks: list[Task], since: float) -> Status:
    """Jobs may run on other machines, so all is read from the files that they leave."""
    effort, finished, running = 0.0, 0, list[tuple[float, str]]()
    for task in tasks:
        recipe = task.recipe
        with suppress(OSError):
            # A job's log appears when it starts, and an artefact older than that is about to be rebuilt.
            if (workspace.logs / f"{recipe.id}.log").stat().st_mtime < since:
                continue
            if (workspace.store / recipe.id).is_dir() or workspace.note_file(recipe.id, "failed").exists():
                effort, finished = effort + task.effort, finished + 1
                continue
            text = f"{recipe.step} {recipe.label}"
            with suppress(OSError, ValueError):
                share, note = workspace.note_file(recipe.id, "progress").read_text(encoding="utf-8").split(" ", 1)
                effort, text = effort + float(share) * task.effort, f"{text}: {note}"
            running.append((task.effort, text))
    now = f"; {max(running)[1]}" if running else ""
    return Status(effort / sum(task.effort for task in tasks), f"{finished} of {len(tasks)} jobs{now}")


def _watch(workspace: Workspace, tasks: list[Task], stop: threading.Event, since: float) -> Iterator[Status]:
    while not stop.wait(0.5):
        yield read_status(workspace, tasks, since)


def _print_lines(statuses: Iterator[Status]) -> None:
    """A line for each 5%, and ever rarer ones between, so that even a day's run takes under 100."""
    started, last_share, last_time = time.monotonic(), 0.0, 0.0
    for share, text in statuses:
        elapsed = time.monotonic() - started
        if share >= last_share + 0.05 or elapsed >= max(last_time + 15, last_time * 1.15):
            last_share, last_time = share, elapsed
            print(f"{elapsed // 60:3.0f}:{int(elapsed % 60):02} {share:4.0%}  {text}", file=sys.stderr)


def _draw_bar(statuses: Iterator[Status]) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
    from rich.table import Column

    words = TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True, ratio=1))
    columns = (BarColumn(20), TaskProgressColumn(), TimeElapsedColumn(), words)
    with Progress(*columns, console=Console(stderr=True), transient=True, expand=True, refresh_per_second=2) as bar:
        task = bar.add_task("starting", total=1)
        for share, text in statuses:
            bar.update(task, completed=share, description=text)


@contextmanager
def showing_progress(workspace: Workspace, tasks: list[Task]) -> Iterator[None]:
    stop = threading.Event()
    statuses = _watch(workspace, tasks, stop, workspace.plan_file.stat().st_mtime)  # by the disk's own clock
    display = threading.Thread(target=_draw_bar if sys.stderr.isatty() else _print_lines, args=[statuses], daemon=True)
    display.start()
    try:
        yield
    finally:
        stop.set()
        display.join()
