"""The record of each published run: its config, its artefacts and its files."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from guesslab._base.errors import GuesslabError
from guesslab._store.artefact import NewerFormatError, refuse_newer
from guesslab._store.recipe import FORMAT_VERSION, short_hash
from guesslab._store.workspace import Workspace, read_json, to_json

_HISTORY = "history.tsv"


def run_id(config: dict[str, Any], artefacts: list[str]) -> str:
    return short_hash([config, artefacts])


@dataclass(frozen=True)
class Run:
    config: dict[str, Any]
    artefacts: list[str]
    published: dict[str, dict[str, str]]  # path under results/: its artefact and sha256
    format_version: int = FORMAT_VERSION

    @property
    def id(self) -> str:
        return run_id(self.config, self.artefacts)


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


def ever_published(workspace: Workspace) -> Iterator[tuple[str, str]]:
    """The path and checksum of each file in any readable record."""
    for name in history(workspace):
        with suppress(GuesslabError):
            yield from ((path, entry["sha256"]) for path, entry in load_run(workspace, name).published.items())


def load_run(workspace: Workspace, name: str = "current") -> Run:
    """By `current`, `previous` or the start of a run's id."""
    known = list(history(workspace))
    if not known:
        raise GuesslabError(f"nothing has been published in {workspace.results}; run `guesslab run` first")
    matches = {"current": known[-1:], "previous": known[-2:-1]}.get(name, [r for r in known if r.startswith(name)])
    if len(matches) != 1:
        raise GuesslabError(f"'{name}' names {len(matches) or 'no'} runs; `guesslab runs` lists them")
    path = workspace.runs / f"{matches[0]}.json"
    try:
        fields = read_json(path)
        refuse_newer(fields, path)
        return Run(**fields)
    except NewerFormatError:
        raise
    except (OSError, ValueError, LookupError, TypeError):
        raise GuesslabError(f"{path} is missing or unreadable; running its config again restores it") from None
