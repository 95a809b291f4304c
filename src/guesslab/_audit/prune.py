"""Removing the artefacts that no kept run uses. Only the very bytes that we wrote are ever deleted."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass

from guesslab._store.artefact import Artefact, readable_artefacts
from guesslab._store.plan import planned_artefacts
from guesslab._store.runs import history, load_run, write_history
from guesslab._store.workspace import Workspace


@dataclass(frozen=True)
class Surplus:
    runs: list[str]
    artefacts: list[Artefact]


def find_surplus(workspace: Workspace, keep: int) -> Surplus:
    """What the last `keep` runs do not use."""
    runs = list(history(workspace))
    kept = runs[-keep:]
    used = {name for run in kept for name in load_run(workspace, run).artefacts}
    used.update(planned_artefacts(workspace))  # an interrupted run resumes from what it has stored
    unused = [artefact for artefact in readable_artefacts(workspace) if artefact.id not in used]
    return Surplus([run for run in runs if run not in kept], unused)


def delete_surplus(workspace: Workspace, surplus: Surplus) -> Iterator[str]:
    """The caller holds the lock. Yields a note for each of a user's files that had to move.

    The disk may be full, so deleting comes before any writing. The manifest goes last, so that a
    half-deleted artefact is still known as ours.
    """
    for artefact in surplus.artefacts:
        _delete_intact_files(artefact)
    for artefact in surplus.artefacts:
        if artefact.folder.is_symlink():  # the user has moved it elsewhere, and may want it there
            artefact.folder.unlink()
            continue
        for path in artefact.files_present():
            yield f"{path} is not as guesslab wrote it, so it is kept as {workspace.set_aside(path)}"
        shutil.rmtree(artefact.folder)
    if surplus.runs:
        write_history(workspace, {run: when for run, when in history(workspace).items() if run not in surplus.runs})
    for run in surplus.runs:
        (workspace.runs / f"{run}.json").unlink(missing_ok=True)


def _delete_intact_files(artefact: Artefact) -> None:
    for suffix in ("log", "tsv"):
        (artefact.workspace.logs / f"{artefact.id}.{suffix}").unlink(missing_ok=True)
    if artefact.folder.is_symlink():
        return
    for path in artefact.files_present():
        name = path.relative_to(artefact.folder).as_posix()
        if name in artefact.outputs and not artefact.fault(name, thorough=True):
            path.unlink()
