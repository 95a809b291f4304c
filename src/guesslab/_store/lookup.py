"""Find the artefact that a user means."""

from pathlib import Path

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.fingerprint import file_sha256
from guesslab._store.artefact import Artefact, readable_artefacts, stored_artefacts
from guesslab._store.runs import history, load_run
from guesslab._store.workspace import Workspace


def workspace_around(path: Path, otherwise: Path) -> Workspace:
    """The workspace whose results/ holds the path, if any does."""
    for folder in path.parents if path.exists() else ():
        if folder.name == "results" and (folder / "store").is_dir():
            return Workspace(folder.parent)
    return Workspace(otherwise)


def find_artefact(workspace: Workspace, text: str, run: str = "current") -> Artefact:
    """By a path into the store, an id, or any part of an id. The run's own artefacts win."""
    stored = list(stored_artefacts(workspace))
    if not stored:
        raise GuesslabError(f"there are no artefacts in {workspace.store}")
    place = Path(text).resolve()
    for artefact in stored:
        if place.is_relative_to(artefact.folder.resolve()):
            return artefact
    in_run = load_run(workspace, run).artefacts if history(workspace) else []
    matches = [artefact for artefact in stored if text in artefact.id]
    matches = [artefact for artefact in matches if artefact.id[:-13] == text] or matches
    matches = [artefact for artefact in matches if artefact.id in in_run] or matches
    if not matches:
        raise GuesslabError(f"no artefact matches '{text}'.{suggestion(text, (a.id[:-13] for a in stored))}")
    if len(matches) > 1:
        raise GuesslabError("\n  ".join([f"'{text}' matches {len(matches)} artefacts:", *(a.id for a in matches[:20])]))
    return matches[0]


def origin_of(workspace: Workspace, file: Path) -> tuple[Artefact, str]:
    """The artefact that made a file, and its name there. The bytes decide, so a copy is found too."""
    path = next((p for p in (file, workspace.results / file) if p.is_file()), None)
    if path is None:
        raise GuesslabError(f"{file}: there is no such file")
    checksum = file_sha256(path)
    in_run = load_run(workspace).artefacts if history(workspace) else []
    makers = [
        (artefact, name)
        for artefact in readable_artefacts(workspace)
        for name, entry in artefact.outputs.items()
        if entry["sha256"] == checksum
    ]
    if not makers:
        raise GuesslabError(f"{file}: no artefact in {workspace.store} has these bytes; it was edited or is not ours")

    def likelihood(maker: tuple[Artefact, str]) -> tuple[bool, bool, bool]:
        artefact, name = maker
        return (artefact.folder / name).resolve() == path.resolve(), Path(name).name == path.name, artefact.id in in_run

    return max(makers, key=likelihood)
