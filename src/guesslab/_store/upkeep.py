"""Verifying the store, clearing the way for a rebuild, and pruning."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from guesslab._base.errors import GuesslabError
from guesslab._base.fingerprint import file_sha256
from guesslab._store.artefact import Artefact, NewerFormatError, readable_artefacts, stored_artefacts
from guesslab._store.plan import Plan, Task, planned_artefacts
from guesslab._store.recipe import Recipe
from guesslab._store.runs import MIXED, history, load_run, write_history
from guesslab._store.workspace import Workspace

_REBUILD = "delete that artefact's folder; a run that needs it rebuilds it"


def verify(workspace: Workspace) -> Iterator[tuple[str, str]]:
    """Yields each fault with how to mend it."""
    stored = list(stored_artefacts(workspace))
    if workspace.mixed_marker.exists():
        yield MIXED, "run again"
    if not stored and not history(workspace):
        raise GuesslabError(f"there is nothing to verify in {workspace.results}")
    for artefact in stored:
        faults = artefact.faults(thorough=True)
        yield from ((fault, _REBUILD) for fault in faults)
        for path in [] if faults else artefact.unlisted_files():
            yield f"{path} is not in its artefact's manifest", "move it out of the store"
    try:
        run = load_run(workspace, warn=False)
    except NewerFormatError:
        raise
    except GuesslabError as error:
        yield str(error), "run again"
        return
    for name in run.artefacts:
        if not (workspace.store / name).is_dir():
            yield f"{workspace.store / name} is missing", "run again to rebuild it"
    for name, entry in run.published.items():
        path = workspace.results / name
        if not path.is_file():
            yield f"{path} is missing", "run again to publish it"
        elif file_sha256(path) != entry["sha256"]:
            yield (
                f"{path} does not match its manifest",
                "run again; the changed file moves to results/set-aside",
            )


def recompute(workspace: Workspace, build: Callable[[Workspace, Recipe], str | None]) -> Iterator[tuple[str, str]]:
    """Rebuild the current run elsewhere from its stored raw inputs. `build` gives an error's text, if any."""
    originals = [Artefact(workspace, name) for name in load_run(workspace).artefacts]
    with tempfile.TemporaryDirectory(prefix="guesslab-") as folder:
        elsewhere = Workspace(Path(folder))
        elsewhere.store.mkdir(parents=True)
        recipes = {artefact.id: Recipe.from_record(artefact.manifest) for artefact in originals}
        Plan({}, {name: Task(recipe, "") for name, recipe in recipes.items()}).save(elsewhere)
        for original in originals:
            twin = Artefact(elsewhere, original.id)
            if recipes[original.id].step == "fetch_source":
                shutil.copytree(original.folder, twin.folder)
            elif error := build(elsewhere, recipes[original.id]):
                yield f"{original.id} cannot be rebuilt: {error}", "run again with this version of guesslab"
                return
            same_libraries = twin.manifest["libraries"] == original.manifest["libraries"]
            for name in sorted({*original.outputs, *twin.outputs}):
                if original.outputs.get(name) != twin.outputs.get(name):
                    advice = _REBUILD if same_libraries else "install the library versions in its manifest"
                    yield f"{original.folder / name} comes out differently when recomputed", advice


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


def make_way(artefact: Artefact) -> Iterator[str]:
    """Before a folder is deleted, move out all that is not as we wrote it. Yields a note for each move."""
    if not artefact.folder.exists():
        return
    if artefact.faults(thorough=True):
        yield f"{artefact.id} was damaged, so it is kept as {artefact.workspace.set_aside(artefact.folder)}"
    else:
        yield from _save_unlisted_files(artefact)


def _save_unlisted_files(artefact: Artefact) -> Iterator[str]:
    for path in artefact.unlisted_files():
        yield f"{path} is not ours, so it is kept as {artefact.workspace.set_aside(path)}"


def delete(workspace: Workspace, surplus: Surplus) -> Iterator[str]:
    """The caller holds the lock. Yields a note for each of a user's files that had to move.

    The disk may be full, so deleting comes before any writing. The manifest goes last, so that a
    half-deleted artefact is still known as ours.
    """
    for artefact in surplus.artefacts:
        for name in artefact.outputs:
            (artefact.folder / name).unlink(missing_ok=True)
        for suffix in ("log", "tsv"):
            (workspace.logs / f"{artefact.id}.{suffix}").unlink(missing_ok=True)
    for artefact in surplus.artefacts:
        yield from _save_unlisted_files(artefact)
        shutil.rmtree(artefact.folder)
    if surplus.runs:
        write_history(workspace, {run: when for run, when in history(workspace).items() if run not in surplus.runs})
    for run in surplus.runs:
        (workspace.runs / f"{run}.json").unlink(missing_ok=True)
