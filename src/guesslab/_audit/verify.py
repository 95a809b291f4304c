"""Checking the store and the published files against their manifests."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from guesslab._base.errors import GuesslabError
from guesslab._base.fingerprint import file_sha256
from guesslab._store.artefact import Artefact, NewerFormatError, stored_artefacts
from guesslab._store.runs import MIXED, Published, history, load_run
from guesslab._store.workspace import Workspace


class Fault(NamedTuple):
    what: str
    remedy: str


def all_faults(workspace: Workspace) -> Iterator[Fault]:
    stored = list(stored_artefacts(workspace))
    if workspace.mixed_marker.exists():
        yield Fault(MIXED, "run again")
    if not stored and not history(workspace):
        raise GuesslabError(f"there is nothing to verify in {workspace.results}")
    yield from artefact_faults(stored)
    try:
        run = load_run(workspace, warn=False)
    except NewerFormatError:
        raise
    except GuesslabError as error:
        yield Fault(str(error), "run again")
        return
    for name in run.artefacts:
        if not (workspace.store / name).is_dir():
            yield Fault(f"{workspace.store / name} is missing", "run again to rebuild it")
    yield from published_faults(workspace, run.published)


def artefact_faults(artefacts: Iterable[Artefact]) -> Iterator[Fault]:
    for artefact in artefacts:
        faults = artefact.faults(thorough=True)
        yield from (Fault(fault, "delete that artefact's folder; a run that needs it rebuilds it") for fault in faults)
        for path in [] if faults else artefact.unlisted_files():
            yield Fault(f"{path} is not in its artefact's manifest", "move it out of the store")


def published_faults(workspace: Workspace, published: Published) -> Iterator[Fault]:
    for name, entry in published.items():
        path = workspace.results / name
        if not path.is_file():
            yield Fault(f"{path} is missing", "run again to publish it")
        elif file_sha256(path) != entry["sha256"]:
            yield Fault(f"{path} does not match its manifest", "run again; the changed file moves to results/set-aside")
