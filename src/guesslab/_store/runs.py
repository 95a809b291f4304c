"""The record of each published run: its config, its artefacts and its files."""

import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import counted
from guesslab._store.artefact import NewerFormatError, refuse_newer
from guesslab._store.recipe import FORMAT_VERSION, short_hash
from guesslab._store.workspace import Workspace, read_json, to_json

_HISTORY = "history.tsv"
MIXED = "publishing was cut short, so the published files may be a mixture of two runs' until a whole run finishes"
Published = dict[str, dict[str, str]]  # by path under results/: its artefact and sha256


def run_id(config: dict[str, Any], artefacts: list[str]) -> str:
    return short_hash([config, artefacts])


def _partial_id(whole: str) -> str:
    return short_hash([whole])


@dataclass(frozen=True)
class Run:
    config: dict[str, Any]
    artefacts: list[str]  # each after its inputs
    published: Published
    format_version: int = FORMAT_VERSION
    version: str | None = None
    commit: str | None = None
    # A run of some targets only. It lists the files that it left in place too, and their artefacts.
    partial_of: str | None = None  # the id that the whole run would have
    targets: list[str] = field(default_factory=list)
    older: list[str] = field(default_factory=list)  # the published files that this config would not make
    inputs: dict[str, str] | None = None  # see Plan; earlier releases recorded neither
    folders: dict[str, str] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return _partial_id(self.partial_of) if self.partial_of else run_id(self.config, self.artefacts)

    def scope(self) -> str:
        """A sentence on what a partial run covers, or nothing for a whole one."""
        if not self.partial_of:
            return ""
        sentence = f"A partial run, which published only {', '.join(self.targets)}."
        if self.older:
            sentence += f" Still from another config: {counted(len(self.older), 'published file')}."
        return sentence


def history(workspace: Workspace) -> dict[str, str]:
    """When each run last became the published one, oldest first."""
    path = workspace.runs / _HISTORY
    lines = path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
    return dict(line.split("\t", 1) for line in lines if "\t" in line)


def write_history(workspace: Workspace, entries: dict[str, str]) -> None:
    workspace.write(workspace.runs / _HISTORY, "".join(f"{run}\t{when}\n" for run, when in entries.items()))


def record(workspace: Workspace, run: Run) -> None:
    workspace.write(workspace.runs / f"{run.id}.json", to_json(asdict(run)))
    entries = history(workspace)
    if list(entries)[-1:] != [run.id]:
        entries.pop(run.id, None)
        write_history(workspace, entries | {run.id: time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime())})


def _readable_runs(workspace: Workspace) -> Iterator[Run]:
    for name in history(workspace):
        with suppress(GuesslabError):
            yield _read(workspace, name)


def ever_published(workspace: Workspace) -> Iterator[tuple[str, str]]:
    """The path and checksum of each file in any readable record."""
    return ((path, entry["sha256"]) for run in _readable_runs(workspace) for path, entry in run.published.items())


def load_run(workspace: Workspace, name: str = "current", warn: bool = True) -> Run:
    """By `current`, `previous`, the config's `name` (its latest run) or the start of a run's id."""
    if warn and workspace.mixed_marker.exists():
        warnings.warn(MIXED, stacklevel=1)
    known = list(history(workspace))
    if not known:
        raise GuesslabError(f"nothing has been published in {workspace.results}; run `guesslab run` first")
    # The targets that were run on the way to the current run are part of it, and not the run before it.
    earlier = [run for run in known[:-1] if run != _partial_id(known[-1])]
    matches = {"current": known[-1:], "previous": earlier[-1:]}.get(name)
    if matches is None:
        named = [run.id for run in _readable_runs(workspace) if run.config.get("name") == name]
        matches = named[-1:] or [run for run in known if run.startswith(name)]
    if len(matches) != 1:
        raise GuesslabError(f"'{name}' names {len(matches) or 'no'} runs; `guesslab runs` lists them")
    return _read(workspace, matches[0])


def run_that_made(workspace: Workspace, path: str, artefact: str) -> Run | None:
    """The latest run whose own config published this file from this artefact."""
    runs = [run for run in _readable_runs(workspace) if path in run.published and path not in run.older]
    return next((run for run in reversed(runs) if run.published[path]["artefact"] == artefact), None)


def current_run(workspace: Workspace) -> Run | None:
    """None if nothing is published, or if the record is damaged. One of a newer format is an error."""
    try:
        return load_run(workspace, warn=False)
    except NewerFormatError:
        raise
    except GuesslabError:
        return None


def _read(workspace: Workspace, run: str) -> Run:
    path = workspace.runs / f"{run}.json"
    try:
        fields = read_json(path)
        refuse_newer(fields, path)
        return Run(**fields)
    except NewerFormatError:
        raise
    except (OSError, ValueError, LookupError, TypeError):
        raise GuesslabError(f"{path} is missing or unreadable; running its config again restores it") from None
