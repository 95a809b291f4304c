"""A run as the Snakefile sees it: planned when the workflow is parsed, then started, and finished or failed."""

import atexit
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from guesslab._base.errors import GuesslabError, explained
from guesslab._base.threads import repeating
from guesslab._corpus import URLS_VARIABLE
from guesslab._pipeline import CONFIG_FILES_VARIABLE, snakemake_settings
from guesslab._pipeline.config import STUDIES, files_with_corpora, load_config, make_plan, read_overrides
from guesslab._pipeline.rules import Rules
from guesslab._pipeline.worker import wait_for_plan
from guesslab._store.artefact import Artefact, make_way
from guesslab._store.plan import Plan, Task
from guesslab._store.runs import MIXED, current_run, load_run
from guesslab._store.workspace import PUBLISHED_FOLDERS, Workspace
from guesslab._terminal.output import showing_progress

# A cluster's job and a rule's `run:` start a Snakemake of their own. This --config key tells it which run it serves.
_RUN = "guesslab_run"


@contextmanager
def _short_errors() -> Iterator[None]:
    """Snakemake would wrap any other exception in a traceback."""
    try:
        yield
    except (GuesslabError, OSError) as error:
        raise SystemExit(f"error: {explained(error, 'results')}") from None


def _say(lines: Iterable[str]) -> None:
    print("\n" + "\n".join(lines), file=sys.stderr)


class Pipeline:
    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self._workspace = Workspace()
        self._warnings: list[str] = []
        self._running = ExitStack()
        self._plan = Plan({})  # a cluster job's own Snakemake needs none: its command reads the saved one
        self._targets: list[str] = []
        self.studies = list(STUDIES)
        snakemake_settings.start_python_safely()
        with _short_errors():
            if workflow.is_main_process:
                snakemake_settings.refuse_module(workflow)
                snakemake_settings.require_hooks(workflow)
                files = [*json.loads(os.environ.get(CONFIG_FILES_VARIABLE, "[]")), *workflow.overwrite_configfiles]
                # Not Snakemake's own reading of --config, in which every nested value is text.
                config = load_config(map(Path, files), read_overrides(workflow.config_settings.config_args))
                self._plan = make_plan(config, self._warnings, files_with_corpora(map(Path, files)))
                os.environ[URLS_VARIABLE] = json.dumps({name: corpus.url for name, corpus in config.corpora.items()})
                snakemake_settings.forget_config(workflow)
                workflow.config.update(deepcopy(self._plan.config), targets=config.targets)
                self._targets = config.targets
                snakemake_settings.default_to_targets(workflow, config.targets, self._plan.claimed_paths())
                snakemake_settings.default_to_all_cores(workflow)
                current_run(self._workspace)  # refuses results of a newer format
                if self._workspace.mixed_marker.exists():
                    print(f"warning: {MIXED}", file=sys.stderr)
            elif _RUN in workflow.config:
                workflow.config.update(self._config_of_run(workflow.config.pop(_RUN)))
            self.rules = Rules(self._workspace, self._plan, workflow)

    def _config_of_run(self, told: str) -> dict[str, Any]:
        """From the saved plan, since the config files may have changed since the run started."""
        run, targets, seconds = json.loads(unquote(told))
        return wait_for_plan(self._workspace, lambda plan: plan.id == run, seconds).config | {"targets": targets}

    @property
    def published_paths(self) -> str:
        """Matches all that any config publishes, so that a rule is never handed another config's leftover."""
        owners = "|".join([*STUDIES, "corpus", "leaderboard"])
        return rf"report\.html|numbers\.(json|tex)|({'|'.join(PUBLISHED_FOLDERS)})/({owners})[_.-][^/]+"

    def start(self) -> None:
        pending = self._artefacts(self._workflow.dag.needrun_jobs())
        atexit.register(self._running.close)  # Ctrl-C runs no hook
        with _short_errors():
            snakemake_settings.refuse_touch(self._workflow)
            self._running.enter_context(self._workspace.lock())
            self._workspace.clear_work()
            self._plan.save(self._workspace)
            self._warnings += [note for artefact in pending for note in make_way(artefact)]
        self.rules.stamp.set_to_now()
        told = [self._plan.id, self._targets, self._workflow.execution_settings.latency_wait]
        self._workflow.config_settings.config_args = [f"{_RUN}={quote(json.dumps(told))}"]
        snakemake_settings.prepare_cluster_jobs(self._workflow)
        snakemake_settings.schedule_only_when_a_job_ends(self._workflow)
        snakemake_settings.stop_on_any_sigterm(self._workflow)
        if snakemake_settings.hush(self._workflow) and pending and not self._workflow.output_settings.quiet:
            tasks = [self._plan.tasks[artefact.id] for artefact in pending]
            self._running.enter_context(watching(self._workspace, tasks))

    def finish(self) -> None:
        """End with the warnings, the headline numbers and where to look."""
        self._running.close()
        used = self._artefacts(self._workflow.dag.jobs)
        lines = self._all_warnings()
        for report in (artefact for artefact in used if "headlines.txt" in artefact.outputs):
            lines += report.file("headlines.txt").read_text(encoding="utf-8").splitlines()
        rules = {job.rule.name for job in self._workflow.dag.jobs}
        if "all" in rules:
            lines.append(f"Published. Open {(self._workspace.results / 'report.html').absolute()}")
        elif rules & {"publish_file", *STUDIES}:
            lines.append(load_run(self._workspace).scope() or "Published.")
        _say(lines)

    def explain_failure(self) -> None:
        """Repeat the causes below Snakemake's own report, and say what could be published."""
        self._running.close()
        workspace, tasks = self._workspace, self._plan.tasks
        causes = dict.fromkeys(note.read_text(encoding="utf-8") for note in sorted(workspace.work.glob("*.failed")))
        unfinished = {task.study for name, task in tasks.items() if not (workspace.store / name).is_dir()}
        finished = [study for study in self._plan.config["studies"] if study not in unfinished]
        state = f"but {MIXED}" if workspace.mixed_marker.exists() else "and the last published results stand"
        lines = [*self._all_warnings(), *(f"error: {cause}" for cause in causes)]
        lines.append(f"The run did not finish. What it completed is stored, {state}.")
        if finished and unfinished - {""}:
            lines.append(f"To publish the finished studies, add: --config 'studies=[{', '.join(finished)}]'")
        _say(lines)

    def _artefacts(self, jobs: Iterable[Any]) -> list[Artefact]:
        outputs = {str(output) for job in jobs for output in job.output}
        store = self._workspace.store
        return [Artefact(self._workspace, name) for name in self._plan.tasks if str(store / name) in outputs]

    def _all_warnings(self) -> list[str]:
        warnings = list(self._warnings)
        for artefact in self._artefacts(self._workflow.dag.jobs):
            with suppress(GuesslabError):  # it was not built
                warnings += artefact.manifest["warnings"]
        return [f"warning: {warning}" for warning in dict.fromkeys(warnings)]


class Status(NamedTuple):
    share: float  # of the effort, not of the jobs, which differ a thousandfold
    text: str


def read_status(workspace: Workspace, tasks: list[Task], since: float) -> Status:
    """Jobs may run on other machines, so all is read from the files that they leave."""
    effort = 0.0
    finished = 0
    running: list[tuple[float, str]] = []
    for task in tasks:
        recipe = task.recipe
        with suppress(OSError):
            # A job's log appears when it starts, and an artefact older than that is about to be rebuilt.
            if (workspace.logs / f"{recipe.id}.log").stat().st_mtime < since:
                continue
            if (workspace.store / recipe.id).is_dir() or workspace.note_file(recipe.id, "failed").exists():
                effort, finished = effort + task.effort, finished + 1
                continue
            text = f"{recipe.step} {recipe.label}"
            with suppress(OSError, ValueError):
                share, note = workspace.note_file(recipe.id, "progress").read_text(encoding="utf-8").split(" ", 1)
                effort = effort + float(share) * task.effort
                text = f"{text}: {note}"
            running.append((task.effort, text))
    now = f"; {max(running)[1]}" if running else ""
    return Status(effort / sum(task.effort for task in tasks), f"{finished} of {len(tasks)} jobs{now}")


@contextmanager
def watching(workspace: Workspace, tasks: list[Task]) -> Iterator[None]:
    since = workspace.plan_file.stat().st_mtime  # by the disk's own clock
    with showing_progress() as report, repeating(lambda: report(*read_status(workspace, tasks, since))):
        yield
