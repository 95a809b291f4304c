"""Make files under results/ those of the current config, and lose nothing else."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from filelock import FileLock

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.fingerprint import file_sha256
from guesslab._store.artefact import Artefact, lineage, readable_artefacts
from guesslab._store.plan import Plan
from guesslab._store.runs import Published, Run, current_run, ever_published, record
from guesslab._store.workspace import PUBLISHED_FOLDERS, Workspace


class _Target(NamedTuple):
    name: str  # `all`, a study, or one path under results/
    wanted: Published
    covers: Callable[[str], bool]  # whether a path is its business, so that an earlier run's file there is obsolete


def publish(workspace: Workspace, plan: Plan, name: str) -> Iterator[str]:
    """Publish `all`, a study, or one path under results/. Yields a note for each user's file that had to move."""
    target = _find_target(workspace, plan, name)
    with FileLock(workspace.work / "publishing.lock"):  # one run may have several targets
        if name == "all":
            run = Run(
                plan.config, list(plan.tasks), target.wanted, inputs=plan.inputs, folders=plan.folders, **plan.made_by
            )
        else:
            run = _partial_run(workspace, plan, target)
        yield from _replace_files(workspace, run, target)


def is_published(workspace: Workspace, plan: Plan, path: str) -> bool:
    """Whether the file, with those that go with it, is already the copy that this plan would publish."""
    try:
        wanted = _find_target(workspace, plan, path).wanted
    except GuesslabError:  # its artefact is not built, or holds no such file
        return False
    return all(_checksum(workspace.results / name) == entry["sha256"] for name, entry in wanted.items())


def _find_target(workspace: Workspace, plan: Plan, name: str) -> _Target:
    if name == "all":
        return _Target(name, _files_of(workspace, plan.of_study(None)), lambda path: True)
    if name.isidentifier():  # a study, which is named as its package is
        if not plan.of_study(name):
            raise GuesslabError(f"the study '{name}' is not among this config's `studies`")
        reserved = tuple(f"{folder}/{name}{mark}" for folder in PUBLISHED_FOLDERS for mark in "_.")
        return _Target(name, _files_of(workspace, plan.of_study(name)), lambda path: path.startswith(reserved))

    def goes_with_it(path: str) -> bool:
        """A figure's pictures and its numbers differ only in their extensions."""
        return PurePosixPath(path).with_suffix("") == PurePosixPath(name).with_suffix("")

    maker = plan.maker_of(name)
    made = _files_of(workspace, [maker] if maker else [])
    if name not in made:
        raise GuesslabError(f"this config makes no results/{name}.{suggestion(name, made or plan.claimed_paths())}")
    return _Target(name, {path: entry for path, entry in made.items() if goes_with_it(path)}, goes_with_it)


def _files_of(workspace: Workspace, artefacts: list[str]) -> Published:
    return {
        path: {"artefact": name, "sha256": checksum}
        for name in artefacts
        for path, checksum in Artefact(workspace, name).published.items()
    }


def _partial_run(workspace: Workspace, plan: Plan, target: _Target) -> Run:
    """The record of all that is published afterwards: the new files, and those that earlier runs left."""
    before = current_run(workspace) or Run({}, [], {})
    if before.id == plan.id:
        return before
    published = {path: entry for path, entry in before.published.items() if not target.covers(path)} | target.wanted
    needed = {entry["artefact"] for entry in published.values()}
    for maker in list(needed):
        with suppress(GuesslabError):  # an earlier run's artefact may be gone, which `verify` reports
            needed.update(source.id for source in lineage(Artefact(workspace, maker)))
    needed.update(plan.inputs.values())
    earlier_targets = before.targets if before.partial_of == plan.id else []
    return Run(
        plan.config,
        [name for name in dict.fromkeys([*before.artefacts, *plan.tasks]) if name in needed],
        published,
        partial_of=plan.id,
        targets=sorted({target.name, *earlier_targets}),
        older=sorted(path for path, entry in published.items() if entry["artefact"] not in plan.tasks),
        inputs=plan.inputs,
        folders=plan.folders,
        **plan.made_by,
    )


def _replace_files(workspace: Workspace, run: Run, target: _Target) -> Iterator[str]:
    results = workspace.results
    changed = [path for path, entry in target.wanted.items() if _checksum(results / path) != entry["sha256"]]
    present = (f"{folder}/{path.name}" for folder in PUBLISHED_FOLDERS for path in (results / folder).glob("*"))
    others = [path for path in present if path not in target.wanted and target.covers(path)]
    ours = _ever_written(workspace) if changed or others else {}

    def is_ours(path: str) -> bool:
        return path in ours and not (results / path).is_symlink() and _checksum(results / path) in ours[path]

    obsolete = list(filter(is_ours, others))
    stays_mixed = workspace.mixed_marker.exists() and target.name != "all"
    with ExitStack() as stack:
        # Copy everything before replacing anything, so that a full disk leaves the old results whole.
        folders = {(results / path).parent for path in changed}
        staging = {folder: stack.enter_context(workspace.staging(folder)) for folder in folders}
        copies = {path: staging[(results / path).parent] / Path(path).name for path in changed}
        for path, copy in copies.items():
            shutil.copyfile(Artefact(workspace, target.wanted[path]["artefact"]).file(path), copy)
        if changed or obsolete:
            workspace.write(workspace.mixed_marker, run.id)
        for path, copy in copies.items():
            place = results / path
            if os.path.lexists(place) and not is_ours(path):
                yield f"{place} was not as guesslab wrote it, so it is kept as {workspace.set_aside(place)}"
            copy.replace(place)
    for path in obsolete:
        (results / path).unlink()
    record(workspace, run)
    if not stays_mixed:
        workspace.mixed_marker.unlink(missing_ok=True)


def _ever_written(workspace: Workspace) -> dict[str, set[str]]:
    """For each published path, the checksums that some run or artefact recorded under it."""
    stored = (entry for artefact in readable_artefacts(workspace) for entry in artefact.published.items())
    checksums: dict[str, set[str]] = {}
    for path, checksum in [*ever_published(workspace), *stored]:
        checksums.setdefault(path, set()).add(checksum)
    return checksums


def _checksum(path: Path) -> str | None:
    return file_sha256(path) if path.is_file() else None
