"""Make the files under results/ those of the current config, and lose nothing else."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from guesslab._base.fingerprint import file_sha256
from guesslab._store.artefact import Artefact, readable_artefacts
from guesslab._store.plan import Plan
from guesslab._store.runs import Run, ever_published, record
from guesslab._store.workspace import Workspace

_FOLDERS = ("tables", "figures", "trees")


def publish(workspace: Workspace, plan: Plan) -> Iterator[str]:
    """Yields a note for each of a user's files that had to move."""
    artefacts = {name: Artefact(workspace, name) for name in plan.tasks}
    wanted = {
        path: {"artefact": name, "sha256": checksum}
        for name, artefact in artefacts.items()
        for path, checksum in artefact.published.items()
    }
    changed = [path for path, entry in wanted.items() if _checksum(workspace.results / path) != entry["sha256"]]
    present = (path for folder in _FOLDERS for path in (workspace.results / folder).glob("*"))
    others = [name for path in present if (name := f"{path.parent.name}/{path.name}") not in wanted]
    # A file is ours only if a run or an artefact recorded those very bytes under that name.
    ours: set[tuple[str, str | None]] = set()
    if changed or others:
        ours.update(ever_published(workspace), *(found.published.items() for found in readable_artefacts(workspace)))
    our_names = {name for name, _ in ours}
    with workspace.staging() as staging:
        # Copy everything before replacing anything, so that a full disk leaves the old results whole.
        for index, path in enumerate(changed):
            shutil.copyfile(artefacts[wanted[path]["artefact"]].file(path), staging / str(index))
        record(workspace, Run(plan.config, list(plan.tasks), wanted))
        for index, path in enumerate(changed):
            target = workspace.results / path
            if os.path.lexists(target) and (path, _checksum(target)) not in ours:
                yield f"{target} was not as guesslab wrote it, so it is kept as {workspace.set_aside(target)}"
            target.parent.mkdir(exist_ok=True)
            (staging / str(index)).replace(target)
    for path in others:
        if path in our_names and (path, _checksum(workspace.results / path)) in ours:
            (workspace.results / path).unlink()


def _checksum(path: Path) -> str | None:
    return file_sha256(path) if path.is_file() else None
