"""How far a run is."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from guesslab._base.threads import repeating
from guesslab._store.plan import Task
from guesslab._store.workspace import Workspace
from guesslab._terminal.progress import showing_progress


class Status(NamedTuple):
    share: float  # of the effort, not of the jobs, which differ a thousandfold
    text: str


def read_status(workspace: Workspace, tasks: list[Task], since: float) -> Status:
    """Jobs may run on other machines, so all is read from the files that they leave."""
    effort = 0.0
    finished = 0
    running: list[tuple[float, str]] = []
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
                effort = effort + float(share) * task.effort
                text = f"{text}: {note}"
            running.append((task.effort, text))
    now = f"; {max(running)[1]}" if running else ""
    return Status(effort / sum(task.effort for task in tasks), f"{finished} of {len(tasks)} jobs{now}")


@contextmanager
def watching(workspace: Workspace, tasks: list[Task]) -> Iterator[None]:
    since = workspace.plan_file.stat().st_mtime  # by the disk's own clock
    with showing_progress() as report, repeating(lambda: report(*read_status(workspace, tasks, since))):
        yield
