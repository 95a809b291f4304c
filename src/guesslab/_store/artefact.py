"""A finished step's folder, and the check of its files against its manifest."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.fingerprint import file_sha256
from guesslab._store.recipe import FORMAT_VERSION, Recipe
from guesslab._store.workspace import PUBLISHED_FOLDERS, Workspace, read_json

MANIFEST = "manifest.json"
_PUBLISHED = (*(f"{folder}/" for folder in PUBLISHED_FOLDERS), "report.html", "numbers.json", "numbers.tex")
_SNAKEMAKE_STAMP = ".snakemake_timestamp"


class NewerFormatError(GuesslabError):
    pass


def refuse_newer(record: dict[str, Any], path: Path) -> None:
    if record["format_version"] > FORMAT_VERSION:
        raise NewerFormatError(
            f"{path} has format version {record['format_version']}, and this guesslab reads up to version "
            f"{FORMAT_VERSION}. Upgrade guesslab, or work in another folder"
        )


@dataclass(frozen=True)
class Artefact:
    workspace: Workspace
    id: str

    @property
    def folder(self) -> Path:
        return self.workspace.store / self.id

    @cached_property
    def manifest(self) -> dict[str, Any]:
        path = self.folder / MANIFEST
        try:
            manifest: dict[str, Any] = read_json(path)
            refuse_newer(manifest, path)
            described = Recipe.from_record(manifest).id
            complete = all({"sha256", "bytes"} <= set(entry) for entry in manifest["outputs"].values())
        except NewerFormatError:
            raise
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            raise GuesslabError(f"{path} is missing or unreadable") from None
        if described != self.id or not complete:
            raise GuesslabError(f"{path} was edited: it no longer describes this folder")
        return manifest

    @property
    def outputs(self) -> dict[str, dict[str, Any]]:
        outputs: dict[str, dict[str, Any]] = self.manifest["outputs"]
        return outputs

    @property
    def published(self) -> dict[str, str]:
        """The checksums of the outputs that are copied to the same path under results/."""
        return {name: entry["sha256"] for name, entry in self.outputs.items() if name.startswith(_PUBLISHED)}

    def upstream(self) -> dict[str, "Artefact"]:
        return {role: Artefact(self.workspace, name) for role, name in self.manifest["inputs"].items()}

    def file(self, name: str) -> Path:
        """An output, checked, so that damage never spreads to the next step."""
        if name not in self.outputs:
            raise GuesslabError(f"{self.id} has no file '{name}'.{suggestion(name, self.outputs)}")
        if fault := self.fault(name, thorough=True):
            raise GuesslabError(f"{fault}. Delete {self.folder} and run again to rebuild it")
        return self.folder / name

    def faults(self, thorough: bool) -> list[str]:
        """Without `thorough`, sizes stand in for checksums."""
        try:
            return [fault for name in self.outputs if (fault := self.fault(name, thorough))]
        except NewerFormatError:
            raise
        except GuesslabError as error:
            return [str(error)]

    def files_present(self) -> list[Path]:
        """The files and links in the folder, other than the manifest and Snakemake's mark."""
        bookkeeping = {self.folder / MANIFEST, self.folder / _SNAKEMAKE_STAMP}
        found = {path for path in self.folder.rglob("*") if path.is_symlink() or not path.is_dir()}
        return sorted(found - bookkeeping)

    def unlisted_files(self) -> list[Path]:
        return [path for path in self.files_present() if path.relative_to(self.folder).as_posix() not in self.outputs]

    def fault(self, name: str, thorough: bool) -> str | None:
        path = self.folder / name
        entry = self.outputs[name]
        if not path.is_file():
            return f"{path} is missing"
        if path.stat().st_size != entry["bytes"] or (thorough and file_sha256(path) != entry["sha256"]):
            return f"{path} does not match its manifest"
        return None


def stored_artefacts(workspace: Workspace) -> Iterator[Artefact]:
    """Every folder that is named like an artefact. Anything else in the store is a user's."""
    for folder in sorted(workspace.store.glob("*/*-" + "[0-9a-f]" * 12)):
        if folder.is_dir():
            yield Artefact(workspace, f"{folder.parent.name}/{folder.name}")


def readable_artefacts(workspace: Workspace) -> Iterator[Artefact]:
    """The stored artefacts whose manifests are intact. One from a newer format is an error."""
    for artefact in stored_artefacts(workspace):
        try:
            _ = artefact.manifest
        except NewerFormatError:
            raise
        except GuesslabError:
            continue
        yield artefact


def lineage(artefact: Artefact) -> list[Artefact]:
    """The artefact and all that it was made from, each before its inputs."""
    finished: dict[str, Artefact] = {}

    def visit(current: Artefact) -> None:
        if current.id not in finished:
            for source in reversed(current.upstream().values()):
                visit(source)
            finished[current.id] = current

    visit(artefact)
    return list(reversed(finished.values()))


def make_way(artefact: Artefact) -> Iterator[str]:
    """Before Snakemake deletes a folder, move out all that is not as we wrote it. Yields a note for each move."""
    if not artefact.folder.exists():
        return
    if artefact.faults(thorough=True):
        yield f"{artefact.id} was damaged, so it is kept as {artefact.workspace.set_aside(artefact.folder)}"
        return
    for path in artefact.unlisted_files():
        yield f"{path} is not ours, so it is kept as {artefact.workspace.set_aside(path)}"
