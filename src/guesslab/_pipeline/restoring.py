"""Make a project from the store alone: a run's config, its raw inputs and its libraries' versions."""

import shutil
from collections.abc import Iterator
from copy import deepcopy
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import Any

from guesslab._base.errors import GuesslabError
from guesslab._base.folders import CONFIG_FILE
from guesslab._base.version import code_origin
from guesslab._store.artefact import Artefact
from guesslab._store.runs import Run
from guesslab._store.workspace import Workspace
from guesslab._study.stored import source_name
from guesslab._study.yaml import to_yaml

_FILE_KEYS = ("file", "files", "prelude", "data", "games")


def restore(workspace: Workspace, run: Run, folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise GuesslabError(f"{folder} exists already and is not an empty folder, so nothing was restored")
    artefacts = [Artefact(workspace, name) for name in run.artefacts]
    inputs = _Inputs(artefacts)
    config = deepcopy(run.config)
    if (run.version or "0.1").startswith(("0.1", "0.2.")):
        _feature_a_listed_threshold(config)
    inputs.relocate({study: config[study] for study in config["studies"]})
    config["corpora"] |= inputs.corpora(config["corpora"])
    sources = {path: raw.file(source_name(raw)) for path, raw in inputs.files.items()}  # checked before any is written
    for path, source in sources.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / path)
    (folder / CONFIG_FILE).parent.mkdir(parents=True, exist_ok=True)
    (folder / CONFIG_FILE).write_text(to_yaml(config), encoding="utf-8")
    (folder / "requirements.txt").write_text(_requirements(run, artefacts), encoding="utf-8")


def libraries_of(artefacts: list[Artefact]) -> dict[str, str]:
    """Where two artefacts were made with different versions, the later one's stands."""
    manifests = (artefact.manifest for artefact in artefacts)
    return {
        name: found for each in manifests for name, found in (each["libraries"] | each["deciding_libraries"]).items()
    }


def _requirements(run: Run, artefacts: list[Artefact]) -> str:
    libraries = libraries_of(artefacts)
    made_by = code_origin({"version": run.version, "commit": run.commit})
    lines = [f"# Run {run.id} was made by {made_by}, on Python {libraries.pop('python')}."]
    return "\n".join([*lines, *(f"{name}=={found}" for name, found in sorted(libraries.items())), ""])


def _feature_a_listed_threshold(config: dict[str, Any]) -> None:
    """Before 0.3, a featured threshold that was not listed stood for the nearest one that was."""
    for section in config.values():
        if isinstance(section, dict) and "featured_threshold" in section:
            distances = [(abs(each - section["featured_threshold"]), each) for each in section["thresholds"] if each]
            section["featured_threshold"] = min(distances, default=(0, 0))[1]


def _inside(path: str) -> str:
    """A path that leads out of the project gets a place in it."""
    parts = PurePosixPath(path).parts
    if parts[0] not in ("/", "~") and ".." not in parts:
        return str(PurePosixPath(path))
    return "/".join(["inputs", *("up" if part == ".." else part for part in parts if part not in ("/", "~"))])


class _Inputs:
    """`files` gathers the raw artefact for each path of the new project."""

    def __init__(self, artefacts: list[Artefact]) -> None:
        self._artefacts = artefacts
        self._raw = [artefact for artefact in artefacts if artefact.manifest["step"] == "fetch_source"]
        self._code = {path: raw for artefact in artefacts for path, raw in _code_files(artefact)}
        self.files = {_inside(path): raw for path, raw in self._code.items()}

    def corpora(self, entries: dict[str, Any]) -> dict[str, Any]:
        """Each corpus that read files, as one of local files. So a download or a built-in list needs no network."""
        found = {}
        for artefact in self._artefacts:
            manifest = artefact.manifest
            if manifest["step"] != "clean_corpus" or "from" in manifest["inputs"]:
                continue
            name = manifest["label"]
            given = entries.get(name, {}).get("path") or []
            paths: list[str] = []
            for role, raw in artefact.upstream().items():
                file = PurePosixPath(source_name(raw)).name
                number = int(role.partition(".")[0])
                if not role.isdecimal():  # an affix file, which stands beside its dictionary
                    self.files[str(PurePosixPath(paths[number - 1]).with_name(file))] = raw
                    continue
                paths.append(_inside(given[number - 1]) if number <= len(given) else f"inputs/{name}/{file}")
                self.files[paths[-1]] = raw
            found[name] = {"path": paths, **manifest["parameters"]["reading"]}
        return found

    def relocate(self, value: Any) -> None:
        """Point every key that names a user's file at its place in the new project."""
        for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            self.relocate(inner)
        if isinstance(value, dict) and any(isinstance(value.get(key), str) for key in ("file", "files", "games")):
            for key in (key for key in _FILE_KEYS if value.get(key)):
                owner = str(value.get("name"))
                many = isinstance(value[key], list)
                value[key] = (
                    [self._place(each, owner) for each in value[key]] if many else self._place(value[key], owner)
                )

    def _place(self, name: str, owner: str) -> str:
        """A recipe holds a full path within the project as a relative one, so ever shorter ends of it are tried."""
        parts = PurePosixPath(name).parts
        for start in range(len(parts) if parts[0] in ("/", "~") else 1):
            tail = str(PurePosixPath(*parts[start:]))
            if any(str(PurePosixPath(path)) == tail or fnmatch(path, tail.replace("**/", "*")) for path in self._code):
                return _inside(tail)
        named = [raw for raw in self._raw if PurePosixPath(source_name(raw)).name == parts[-1]]
        if named:
            own = (raw for raw in named if raw.manifest["label"].rpartition(".")[2] == owner)
            self.files[_inside(name)] = next(own, named[0])
        return _inside(name)


def _code_files(artefact: Artefact) -> Iterator[tuple[str, Artefact]]:
    """The files of users' code that a step ran, by their paths."""
    inputs = {source.id: source for source in artefact.upstream().values()}

    def visit(value: Any) -> Iterator[tuple[str, str]]:
        if isinstance(value, dict) and "copies" in value:
            yield from value["copies"].items()
        elif isinstance(value, dict) and {"path", "label", "data"} <= value.keys():  # as release 0.2 wrote it
            yield from value["data"].items()
            file = f"raw/{PurePosixPath(value['path']).name}"
            own = [
                name for name, raw in inputs.items() if raw.manifest["label"] == value["label"] and file in raw.outputs
            ]
            yield from ((value["path"], name) for name in own)
        else:
            for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
                yield from visit(inner)

    return ((path, inputs[name]) for path, name in visit(artefact.manifest["parameters"]) if name in inputs)
