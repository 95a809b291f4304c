"""What the rules ask of the plan: their inputs, settings and command. Nothing here writes under results/."""

import json
import math
import os
import shlex
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from snakemake.io import ancient

from guesslab._base.errors import GuesslabError
from guesslab._base.fingerprint import file_sha256
from guesslab._pipeline.worker import COMMAND, ENVIRONMENT
from guesslab._store.artefact import Artefact, readable_artefacts
from guesslab._store.plan import Plan
from guesslab._store.workspace import Workspace, read_json

Inputs = Callable[[Any], list[str]]
_LONGEST_SETTINGS = 1500
_MOST_THREADS = 4


class Rules:
    """An artefact's name covers its inputs, so their dates say nothing and they are `ancient`.

    A job that publishes lists all the artefacts behind it, and not as `ancient`: Snakemake would skip a job that
    comes after a rebuilt one by `ancient` inputs alone, and would not rebuild an artefact that no job lists.

    Snakemake sees only that an output exists. Where one is damaged or out of date, its job gets a stamp as a
    further input: a file that is newer than it.
    """

    def __init__(self, workspace: Workspace, plan: Plan, workflow: Any) -> None:
        self._workspace, self._plan, self._workflow = workspace, plan, workflow
        self._tasks = {name.partition("/")[2]: task for name, task in plan.tasks.items()}
        self._stamps: dict[Path, IO[str]] = {}
        self._worker = shlex.join([*(f"{name}={value}" for name, value in ENVIRONMENT.items()), *COMMAND])
        read = {artefact.id: artefact for artefact in readable_artefacts(workspace)} if plan.tasks else {}
        self._artefacts = {name: read.get(name) or Artefact(workspace, name) for name in plan.tasks}
        self._unbuilt = {name: task.effort for name, task in plan.tasks.items() if name not in read}

    def build_command(self, wildcards: Any) -> str:
        settings = self._workflow.execution_settings
        return f"{self._worker} --wait {settings.latency_wait if settings else 0} build"

    def publish_command(self, wildcards: Any) -> str:
        return f"{self._worker} --plan {self._plan.id} publish"

    def settings_of(self, wildcards: Any) -> str:
        """One line for `-n -p` to show. The job reads the same values from the saved plan."""
        if not (task := self._tasks.get(wildcards.name)):
            return ""
        settings = task.recipe.parameters | ({} if task.recipe.seed is None else {"seed": task.recipe.seed})
        text = " ".join(f"{key}={json.dumps(value)}" for key, value in settings.items())
        return text if len(text) <= _LONGEST_SETTINGS else f"{text[:_LONGEST_SETTINGS]} ..."

    def threads_of(self, wildcards: Any) -> int:
        """The job's share of the cores, among the work that could run beside it.

        Its start and its compiling use one core, so more threads than that would leave cores idle.
        """
        task, limits = self._tasks.get(wildcards.name), self._workflow.resource_settings
        if not task or limits.nodes or not limits.cores:  # on a cluster
            return _MOST_THREADS
        waiting = {task.recipe.id}
        for name, other in self._plan.tasks.items():
            if not waiting.isdisjoint(other.recipe.inputs.values()):
                waiting.add(name)
        in_line = waiting.union(self._plan.needed_for([task.recipe.id]))
        beside = sum(effort for name, effort in self._unbuilt.items() if name not in in_line)
        return min(math.ceil(int(limits.cores) * task.effort / (task.effort + beside)), _MOST_THREADS)

    def made_by(self, *steps: str) -> Inputs:
        """The job's input artefacts that these steps make."""

        def inputs(wildcards: Any) -> list[str]:
            if not (task := self._tasks.get(wildcards.name)):
                return []
            sources = dict.fromkeys([*task.recipe.inputs.values(), *task.after])
            artefact = self._artefacts[task.recipe.id]
            damaged = artefact.folder.exists() and artefact.faults(thorough=False)
            stamp = [self._stamp(artefact.folder)] if damaged else []
            chosen = [name for name in sources if not steps or name.partition("/")[0] in steps]
            return [*map(ancient, self._folders(chosen)), *stamp]

        return inputs

    def local_file(self, wildcards: Any) -> list[str]:
        task = self._tasks.get(wildcards.name)
        files = [task.local_file] if task and task.local_file else []
        # Snakemake would take braces for a wildcard, and <> for a path variable. The job has the name from the plan.
        return [ancient(file) for file in files if not set("{}<>") & set(file)] + self.made_by()(wildcards)

    def artefacts_of(self, study: str | None) -> list[str]:
        return self._folders(self._plan.needed_for(self._plan.of_study(study)))

    def maker_of_file(self, wildcards: Any) -> list[str]:
        """The artefacts behind a published file, and a stamp unless the file is that copy already."""
        maker, file = self._plan.maker_of(wildcards.path), self._workspace.results / wildcards.path
        current = False
        with suppress(GuesslabError, OSError):
            current = bool(maker) and self._artefacts[str(maker)].published.get(wildcards.path) == file_sha256(file)
        stamp = [self._stamp(file)] if file.exists() and not current else []
        return self._folders(self._plan.needed_for([maker] if maker else [])) + stamp

    def captions(self, wildcards: Any) -> dict[str, str]:
        """For Snakemake's own report of a finished run."""
        with suppress(KeyError, OSError, ValueError):
            listed = read_json(self._workspace.store / self._tasks[wildcards.name].recipe.id / "figures.json")
            return {name: figure["caption"] for name, figure in listed.items()}
        return {}

    def age_stamps(self) -> None:
        """Once the jobs are chosen. Snakemake refuses an output that is older than an input."""
        for stamp in self._stamps.values():
            os.utime(stamp.name)

    def _folders(self, artefacts: list[str]) -> list[str]:
        return [str(self._workspace.store / name) for name in artefacts]

    def _stamp(self, output: Path) -> str:
        if output not in self._stamps:
            Path(".snakemake").mkdir(exist_ok=True)
            # It lives as long as this process.
            self._stamps[output] = tempfile.NamedTemporaryFile("w", prefix="out-of-date-", dir=".snakemake")  # noqa: SIM115
            newer = max(time.time(), output.stat().st_mtime) + 1
            os.utime(self._stamps[output].name, (newer, newer))
        return os.path.relpath(self._stamps[output].name)
