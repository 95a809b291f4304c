"""Verifying the store, clearing the way for a rebuild, and pruning."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from guesslab._base.errors import GuesslabError
from guesslab._base.fingerprint import file_sha256
from guesslab._store.artefact import Artefact, NewerFormatError, stored_artefacts
from guesslab._store.plan import Plan, Task
from guesslab._store.recipe import Recipe
from guesslab._store.runs import MIXED, history, load_run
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
