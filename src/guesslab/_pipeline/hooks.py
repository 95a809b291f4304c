"""What the Snakefile needs: paths, commands, and the start and end of a run."""

import shlex
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from guesslab._base.errors import GuesslabError
from guesslab._pipeline.config import load_config, read_yaml
from guesslab._pipeline.planning import make_plan
from guesslab._pipeline.worker import COMMAND, ENVIRONMENT, failure_file
from guesslab._store.artefact import Artefact, readable_artefacts
from guesslab._store.plan import Plan
from guesslab._store.workspace import Workspace


@contextmanager
def _short_errors() -> Iterator[None]:
    """Snakemake would wrap any other exception in a traceback."""
    try:
        yield
    except (GuesslabError, OSError) as error:
        raise SystemExit(f"error: {error}") from None


class Pipeline:
    def __init__(self, overrides: Mapping[str, Any], config_files: list[Path], is_main_process: bool) -> None:
        self._workspace = Workspace()
        self.worker = shlex.join([*(f"{name}={value}" for name, value in ENVIRONMENT.items()), *COMMAND])
        with _short_errors():
            if is_main_process:
                for file in config_files:
                    read_yaml(Path(file))  # for the faults that Snakemake's own reader lets pass
                self.plan = make_plan(load_config(overrides))
                self._set_aside_damage()
            else:  # a cluster job follows the plan that was submitted, whatever was edited since
                self.plan = Plan.load(self._workspace)

    def folders(self, step: str | None = None) -> list[str]:
        return [self._folder(name) for name, task in self.plan.tasks.items() if step in (None, task.recipe.step)]

    def inputs(self, step: str, name: str) -> list[str]:
        task = self.plan.tasks[f"{step}/{name}"]
        return [self._folder(source) for source in dict.fromkeys([*task.recipe.inputs.values(), *task.after])]

    def start(self) -> None:
        with _short_errors():
            self._lock = self._workspace.lock()
            self._workspace.clear_work()
            self.plan.save(self._workspace)

    def explain_failure(self) -> None:
        """Repeat the causes below Snakemake's own report, and say what could be published."""
        notes = (failure_file(self._workspace, name) for name in [*self.plan.tasks, "publish"])
        causes = dict.fromkeys(note.read_text(encoding="utf-8") for note in notes if note.is_file())
        unfinished = {task.study for name, task in self.plan.tasks.items() if not Path(self._folder(name)).is_dir()}
        finished = [study for study in self.plan.config["studies"] if study not in unfinished]
        lines = [f"error: {cause}" for cause in causes]
        lines.append("The run did not finish. What it completed is stored, and the last published results stand.")
        if finished and unfinished - {""}:
            lines.append(f"To publish the finished studies, add: --config 'studies=[{', '.join(finished)}]'")
        print("\n" + "\n".join(lines), file=sys.stderr)

    def _folder(self, name: str) -> str:
        return str(self._workspace.store / name)

    def _set_aside_damage(self) -> None:
        """Snakemake sees only that a folder exists, so one that lost a file has to go before it looks."""
        read = {artefact.id: artefact for artefact in readable_artefacts(self._workspace)}
        needed = (read.get(name) or Artefact(self._workspace, name) for name in self.plan.tasks)
        damaged = [artefact for artefact in needed if artefact.folder.exists() and artefact.faults(thorough=False)]
        if damaged:
            with suppress(GuesslabError), self._workspace.lock():  # if it is held, start() refuses this run
                for artefact in damaged:
                    moved = self._workspace.set_aside(artefact.folder)
                    print(f"warning: {artefact.id} is damaged and will be rebuilt; see {moved}", file=sys.stderr)
