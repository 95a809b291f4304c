"""What the rules ask of the plan: their inputs, settings and command. Nothing here writes under results/."""

import atexit
import json
import math
import os
import shlex
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from snakemake.io import ancient

from guesslab._pipeline.worker import COMMAND, ENVIRONMENT
from guesslab._store.artefact import Artefact
from guesslab._store.plan import Plan
from guesslab._store.publish import is_published
from guesslab._store.workspace import Workspace, read_json

Inputs = Callable[[Any], list[str]]
_LONGEST_SETTINGS = 1500
_MOST_THREADS = 4
_A_YEAR = 365 * 24 * 3600


class Stamp:
    """An input that is newer than any output, for a job whose output exists but is damaged or out of date.

    It is made before Snakemake lists its folder, since a later file would count as missing. Its name is new
    in each run, or Snakemake would recognise its checksum and overlook its date.
    """

    def __init__(self) -> None:
        Path(".snakemake").mkdir(exist_ok=True)
        file = tempfile.NamedTemporaryFile(prefix="out-of-date-", dir=".snakemake")  # noqa: SIM115
        atexit.register(file.close)
        self.path = os.path.relpath(file.name)
        future = time.time() + _A_YEAR
        os.utime(self.path, (future, future))

    def set_to_now(self) -> None:
        """Call this once the jobs are chosen. Snakemake refuses a new output that is older than an input."""
        os.utime(self.path)


class Rules:
    """An artefact's name covers its inputs, so their dates say nothing and they are `ancient`.

    A job that publishes lists all the artefacts behind it, and not as `ancient`: Snakemake would skip a job that
    comes after a rebuilt one by `ancient` inputs alone, and would not rebuild an artefact that no job lists.

    A parameter that decides no result takes `output`, unused: only then does `--summary` not report its changes.
    """

    def __init__(self, workspace: Workspace, plan: Plan, workflow: Any) -> None:
        self._workspace = workspace
        self._plan = plan
        self._workflow = workflow
        self.stamp = Stamp()
        self._tasks = {name.partition("/")[2]: task for name, task in plan.tasks.items()}  # by the wildcard `name`
        self._worker = shlex.join([*(f"{name}={value}" for name, value in ENVIRONMENT.items()), *COMMAND])
        stored = {name for name in plan.tasks if (workspace.store / name).exists()}
        self._damaged = {name for name in stored if Artefact(workspace, name).faults(thorough=False)}
        self._unbuilt = {name: task.effort for name, task in plan.tasks.items() if name not in stored}

    def build_command(self, wildcards: Any, output: Any) -> str:
        settings = self._workflow.execution_settings
        return f"{self._worker} --wait {settings.latency_wait if settings else 0} build"

    def publish_command(self, wildcards: Any, output: Any) -> str:
        return f"{self._worker} --plan {self._plan.id} publish"

    def settings_of(self, wildcards: Any) -> str:
        """One line for `-n -p` to show. The job reads the same values from the saved plan."""
        if not (task := self._tasks.get(wildcards.name)):
            return ""
        settings = task.recipe.parameters | ({} if task.recipe.seed is None else {"seed": task.recipe.seed})
        text = " ".join(f"{key}={json.dumps(value)}" for key, value in settings.items())
        return text if len(text) <= _LONGEST_SETTINGS else f"{text[:_LONGEST_SETTINGS]} ..."

    def threads_of(self, wildcards: Any) -> int:
        """The share of the cores for the job's line, which is all before and after it, among the work beside it.

        Its start and its compiling use one core, so more threads than that would leave cores idle.
        """
        task = self._tasks.get(wildcards.name)
        limits = self._workflow.resource_settings
        if not task or limits.nodes or not limits.cores:  # on a cluster
            return _MOST_THREADS
        waiting = {task.recipe.id}
        for name, other in self._plan.tasks.items():
            if not waiting.isdisjoint(other.recipe.inputs.values()):
                waiting.add(name)
        in_line = waiting.union(self._plan.needed_for([task.recipe.id]))
        beside = sum(effort for name, effort in self._unbuilt.items() if name not in in_line)
        own = max(sum(self._unbuilt.values()) - beside, task.effort)
        return min(math.ceil(int(limits.cores) * own / (own + beside)), _MOST_THREADS)

    def with_code(self, mem_mb: int, runtime: int) -> dict[str, Callable[..., int]]:
        """A job's own resources plus all that users' code may use, so that our limits strike before a scheduler's."""

        def limits(wildcards: Any) -> Sequence[tuple[int, float]]:
            return task.code_limits if (task := self._tasks.get(wildcards.name)) else ()

        return {
            "mem_mb": lambda wildcards, threads: mem_mb + threads * max((mb for mb, _ in limits(wildcards)), default=0),
            "runtime": lambda wildcards: runtime + math.ceil(sum(seconds for _, seconds in limits(wildcards)) / 60),
        }

    def priority_of(self, wildcards: Any) -> float:
        """From 0 to 1. The longest line of jobs starts first, so that no core is left to finish it alone."""
        task = self._tasks.get(wildcards.name)
        return self._effort_from[task.recipe.id] / max(self._effort_from.values()) if task else 0

    @cached_property
    def _effort_from(self) -> dict[str, float]:
        """By artefact: that of the longest line of jobs that starts with it."""
        efforts = dict.fromkeys(self._plan.tasks, 0.0)
        for name, task in reversed(self._plan.tasks.items()):
            efforts[name] += task.effort
            for source in task.recipe.inputs.values():
                efforts[source] = max(efforts[source], efforts[name])
        return efforts

    def made_by(self, *steps: str) -> Inputs:
        """The job's input artefacts that these steps make, or with no step named all of them."""

        def inputs(wildcards: Any) -> list[str]:
            if not (task := self._tasks.get(wildcards.name)):
                return []
            sources = dict.fromkeys([*task.recipe.inputs.values(), *task.after])
            chosen = [name for name in sources if not steps or self._plan.tasks[name].recipe.step in steps]
            stamp = [self.stamp.path] if task.recipe.id in self._damaged else []
            return [*map(ancient, self._folders(chosen)), *stamp]

        return inputs

    def local_file(self, wildcards: Any) -> list[str]:
        task = self._tasks.get(wildcards.name)
        files = [task.local_file] if task and task.local_file else []
        # Snakemake would take braces for a wildcard, and <> for a path variable. The job has the name from the plan.
        return [ancient(file) for file in files if not set("{}<>") & set(file)] + self.made_by()(wildcards)

    def artefacts_of(self, study: str | None) -> list[str]:
        return self._folders(self._plan.needed_for(self._plan.of_study(study))) + self._users_files

    def maker_of_file(self, wildcards: Any) -> list[str]:
        """The artefacts behind a published file, and the stamp unless the file is that copy already.

        A missing file needs it too, or Snakemake would keep what a user's rule made from an earlier version.
        """
        maker = self._plan.maker_of(wildcards.path)
        inputs = self._folders(self._plan.needed_for([maker] if maker else []))
        if not is_published(self._workspace, self._plan, wildcards.path):
            inputs.append(self.stamp.path)
        return inputs + self._users_files

    @cached_property
    def _users_files(self) -> list[str]:
        """A run of any target stores them all, since its config cannot be planned again without them."""
        return [*map(ancient, self._folders(list(self._plan.inputs.values())))]

    def captions(self, wildcards: Any, output: Any) -> dict[str, str]:
        """For Snakemake's own report of a finished run."""
        with suppress(KeyError, OSError, ValueError):
            listed = read_json(self._workspace.store / self._tasks[wildcards.name].recipe.id / "figures.json")
            return {name: figure["caption"] for name, figure in listed.items()}
        return {}

    def _folders(self, artefacts: list[str]) -> list[str]:
        store = str(self._workspace.store)
        return [f"{store}/{name}" for name in artefacts]
