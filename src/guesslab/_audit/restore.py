"""Make a project from the store alone: a run's config, its raw inputs and its libraries' versions."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from guesslab._base.errors import GuesslabError
from guesslab._base.folders import CONFIG_FILE
from guesslab._base.version import code_origin
from guesslab._framework.planner import leaves_project, restored_path
from guesslab._framework.tables import source_name
from guesslab._framework.yaml import to_yaml
from guesslab._pipeline.config import load_config, make_plan
from guesslab._store.artefact import Artefact, lineage
from guesslab._store.runs import Run
from guesslab._store.workspace import Workspace


def restore(workspace: Workspace, run: Run, folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise GuesslabError(f"{folder} exists already and is not an empty folder, so nothing was restored")
    artefacts = behind(workspace, run, [path for path in run.published if path not in run.older])
    if run.inputs is None:
        run = _of_an_earlier_release(workspace, run, artefacts)
    _write(workspace, run, artefacts, folder)


def behind(workspace: Workspace, run: Run, paths: list[str]) -> list[Artefact]:
    """What these published files come from, each after its inputs."""
    makers = dict.fromkeys(run.published[path]["artefact"] for path in paths)
    found = {source.id: source for maker in makers for source in lineage(Artefact(workspace, maker))}
    return [found[name] for name in run.artefacts if name in found]


def _write(workspace: Workspace, run: Run, artefacts: list[Artefact], folder: Path) -> None:
    config, inputs, origin = deepcopy(run.config), run.inputs or {}, run.folders.get(".", "/")
    if (run.version or "0.1").startswith(("0.1", "0.2.")):
        _feature_a_listed_threshold(config)

    def expanded(name: str) -> str:
        return run.folders["~"] + name[1:] if name.startswith("~/") and run.folders else name

    def place(name: str) -> str:
        return restored_path(expanded(name), origin) if name in inputs else name

    files = {place(name): Artefact(workspace, copy) for name, copy in inputs.items()}
    for corpus in config["corpora"].values():
        corpus |= {key: list(map(place, corpus[key])) for key in ("path", "without") if corpus.get(key)}
    for entry in _mappings([config[study] for study in config["studies"]]):
        if isinstance(entry.get("games"), str):
            entry["games"] = place(entry["games"])
        # Code keeps its paths, since it opens files by them and is named after them.
        paths = {key: entry[key] for key in ("file", "files", "prelude") if entry.get(key)}
        if paths and not entry.get("origin") and any(map(leaves_project, [*paths.values(), *entry.get("data", ())])):
            entry |= {key: expanded(name) for key, name in paths.items()}
            entry |= {"data": list(map(expanded, entry.get("data", ()))), "origin": origin}
    # A download or a built-in list becomes a local file, so that it needs no network.
    for name, cleaned in _labelled(artefacts, "clean_corpus"):
        corpus = config["corpora"].get(name) or cleaned.manifest["parameters"]["reading"]
        if (raw := cleaned.upstream().get("1")) and not corpus.get("path"):
            path = f".origin/{name}/{Path(source_name(raw)).name}"
            files[path] = raw
            config["corpora"][name] = corpus | dict.fromkeys(("url", "wheel", "member", "sha256")) | {"path": [path]}
    sources = {path: raw.file(source_name(raw)) for path, raw in files.items()}  # checked before any is written
    texts = {str(CONFIG_FILE): to_yaml(config), "requirements.txt": _requirements(run, artefacts)}
    if taken := sorted(texts.keys() & sources.keys()):
        raise GuesslabError(f"run {run.id} cannot be restored, since it read a {taken[0]} of its own")
    for path in [*sources, *texts]:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
    for path, source in sources.items():
        shutil.copyfile(source, folder / path)
    for path, text in texts.items():
        (folder / path).write_text(text, encoding="utf-8")


def _mappings(value: Any) -> Iterator[dict[str, Any]]:
    """All that are nested in it, but not those whose keys are the user's own, or the report's copy of the config."""
    if isinstance(value, dict):
        yield value
        value = [inner for key, inner in value.items() if key not in ("args", "attempts", "config")]
    for inner in value if isinstance(value, list) else ():
        yield from _mappings(inner)


def _labelled(artefacts: list[Artefact], step: str) -> Iterator[tuple[str, Artefact]]:
    return ((each.manifest["label"], each) for each in artefacts if each.manifest["step"] == step)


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


def _of_an_earlier_release(workspace: Workspace, run: Run, artefacts: list[Artefact]) -> Run:
    """With the inputs that its recipes name. Its project is taken to lie where its results do."""
    inputs = dict(_inputs_in_recipes(run.config, artefacts))
    project = workspace.directory.resolve()
    if f"{project}/" in str(run.config).replace(
        "'~/", f"{Path.home()}/"
    ):  # a recipe has such a full path as a relative one
        inputs |= {str(project / name): copy for name, copy in inputs.items() if not leaves_project(name)}
    too_high = max((name.count("../") for name in inputs), default=0) - len(project.parents)
    folders = {".": "/up" * too_high + str(project), "~": str(Path.home())}
    run = replace(run, inputs=inputs, folders=folders)
    with tempfile.TemporaryDirectory(prefix="guesslab-") as trial:
        _write(workspace, run, artefacts, Path(trial))
        try:
            with chdir(trial):
                make_plan(load_config())
        except GuesslabError as error:
            if lacking := re.match(r"(\S+): (the file .* does not exist|no file matches)", str(error)):
                raise GuesslabError(
                    f"run {run.id} cannot be restored, since the release that stored it did not record {lacking[1]}"
                ) from None
    return run


def _inputs_in_recipes(config: dict[str, Any], artefacts: list[Artefact]) -> Iterator[tuple[str, str]]:
    for name, cleaned in _labelled(artefacts, "clean_corpus"):
        for number, path in enumerate(config["corpora"].get(name, {}).get("path") or (), 1):
            yield path, cleaned.manifest["inputs"][str(number)]
            if affixes := cleaned.upstream().get(f"{number}.aff"):
                yield str(Path(path).with_name(Path(source_name(affixes)).name)), affixes.id
    for name, graded in _labelled(artefacts, "grade_agent"):
        (agent,) = (agent for agent in config["wordle"]["agents"] if agent["name"] == name)
        yield agent["games"], graded.manifest["inputs"]["games"]
    for manifest in (artefact.manifest for artefact in artefacts):
        for code in _mappings(manifest["parameters"]):
            yield from code.get("copies", {}).items()
            if {"path", "label", "data"} <= code.keys():  # as release 0.2 wrote it
                yield from code["data"].items()
                own = f"fetch_source/{code['label']}"
                copies = {copy for copy in manifest["inputs"].values() if copy.rpartition("-")[0] == own}
                yield from ((code["path"], copy) for copy in copies if len(copies) == 1)


def _feature_a_listed_threshold(config: dict[str, Any]) -> None:
    """Before 0.3, a featured threshold that was not listed stood for the nearest one that was."""
    for section in config.values():
        if isinstance(section, dict) and "featured_threshold" in section:
            distances = [(abs(each - section["featured_threshold"]), each) for each in section["thresholds"] if each]
            section["featured_threshold"] = min(distances, default=(0, 0))[1]
