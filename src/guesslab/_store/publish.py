"""Make files under results/ those of the current config, and lose nothing else."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.fingerprint import file_sha256
from guesslab._store.artefact import Artefact, NewerFormatError, lineage, readable_artefacts
from guesslab._store.plan import Plan
from guesslab._store.runs import Published, Run, ever_published, load_run, record
from guesslab._store.workspace import PUBLISHED_FOLDERS, Workspace


def publish(workspace: Workspace, plan: Plan, target: str) -> Iterator[str]:
    """The target is `all`, a study, or one path under results/. Yields a note for each user's file that moved."""
    if target == "all":
        wanted, covers = _files_of(workspace, plan.of_study(None)), lambda path: True
    elif "." not in target:
        wanted = _files_of(workspace, plan.of_study(target))
        covers = lambda path: Path(path).name.startswith((f"{target}_", f"{target}."))  # noqa: E731
    else:
        maker = plan.maker_of(target)
        made = _files_of(workspace, [maker] if maker else [])
        if target not in made:
            raise GuesslabError(
                f"this config makes no results/{target}.{suggestion(target, made or plan.claimed_paths())}"
            )
        wanted, covers = {target: made[target]}, lambda path: False
    if not wanted:
        raise GuesslabError(f"the study '{target}' is not among this config's `studies`")
    with FileLock(workspace.work / "publishing.lock"):  # one run may have several targets
        if target == "all":
            run = Run(plan.config, list(plan.tasks), wanted, **plan.made_by)
        else:
            run = _partial_run(workspace, plan, target, wanted, covers)
        yield from _replace_files(workspace, run, wanted, covers)


def _files_of(workspace: Workspace, artefacts: list[str]) -> Published:
    return {
        path: {"artefact": name, "sha256": checksum}
        for name in artefacts
        for path, checksum in Artefact(workspace, name).published.items()
    }


def _partial_run(
    workspace: Workspace, plan: Plan, target: str, wanted: Published, covers: Callable[[str], bool]
) -> Run:
    """The record of all that is published afterwards: the new files, and those that earlier runs left."""
    try:
        before = load_run(workspace, warn=False)
    except NewerFormatError:
        raise
    except GuesslabError:
        before = Run({}, [], {})
    if before.id == plan.id:
        return before
    published = {path: entry for path, entry in before.published.items() if not covers(path)} | wanted
    needed: dict[str, None] = {}
    for maker in dict.fromkeys(entry["artefact"] for entry in published.values()):
        needed[maker] = None
        with suppress(GuesslabError):  # an earlier run's artefact may be gone, which `verify` reports
            needed |= dict.fromkeys(source.id for source in lineage(Artefact(workspace, maker)))
    in_order = [name for name in dict.fromkeys([*before.artefacts, *plan.tasks]) if name in needed]
    targets = sorted({target, *(before.targets if before.partial_of == plan.id else [])})
    older = sorted(path for path, entry in published.items() if entry["artefact"] not in plan.tasks)
    return Run(
        plan.config,
        in_order,
        published,
        partial_of=plan.id,
        targets=targets,
        older=older,
        **plan.made_by,
    )


def _replace_files(workspace: Workspace, run: Run, wanted: Published, covers: Callable[[str], bool]) -> Iterator[str]:
    results = workspace.results
    changed = [path for path, entry in wanted.items() if _checksum(results / path) != entry["sha256"]]
    present = (f"{folder}/{path.name}" for folder in PUBLISHED_FOLDERS for path in (results / folder).glob("*"))
    others = [path for path in present if path not in wanted and covers(path)]
    # A file is ours only if a run or an artefact recorded those very bytes under that name.
    ours: set[tuple[str, str | None]] = set()
    if changed or others:
        ours.update(ever_published(workspace), *(found.published.items() for found in readable_artefacts(workspace)))
    our_names = {name for name, _ in ours}
    obsolete = [path for path in others if path in our_names and (path, _checksum(results / path)) in ours]
    stays_mixed = workspace.mixed_marker.exists() and not covers("")  # only the whole of a run mends that
    with ExitStack() as stack:
        # Copy everything before replacing anything, so that a full disk leaves the old results whole.
        folders = {(results / path).parent for path in changed}
        staging = {folder: stack.enter_context(workspace.staging(folder)) for folder in folders}
        copies = {path: staging[(results / path).parent] / Path(path).name for path in changed}
        for path, copy in copies.items():
            shutil.copyfile(Artefact(workspace, wanted[path]["artefact"]).file(path), copy)
        if changed or obsolete:
            workspace.write(workspace.mixed_marker, run.id)
        for path, copy in copies.items():
            target = results / path
            if os.path.lexists(target) and (path, _checksum(target)) not in ours:
                yield f"{target} was not as guesslab wrote it, so it is kept as {workspace.set_aside(target)}"
            copy.replace(target)
    for path in obsolete:
        (results / path).unlink()
    record(workspace, run)
    if not stays_mixed:
        workspace.mixed_marker.unlink(missing_ok=True)


def _checksum(path: Path) -> str | None:
    return file_sha256(path) if path.is_file() else None
