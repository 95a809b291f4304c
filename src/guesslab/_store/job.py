"""A step's view of the store while it builds one artefact."""

import importlib
import logging
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from guesslab._base.errors import GuesslabError
from guesslab._base.fingerprint import file_sha256, forget_sources
from guesslab._base.wording import printable
from guesslab._store.artefact import MANIFEST, Artefact
from guesslab._store.plan import Task
from guesslab._store.recipe import Recipe, step_code_hash, step_modules
from guesslab._store.workspace import Workspace, to_json

_LIBRARIES = ("chardet", "jinja2", "matplotlib", "numba", "numpy", "pandas", "polars", "pooch", "regex", "seaborn")
_SECONDS_BETWEEN_LOG_LINES = 10


class Job:
    def __init__(self, workspace: Workspace, task: Task, folder: Path, threads: int):
        self.task = task
        self.folder = folder
        self.threads = threads
        self.inputs = {role: Artefact(workspace, name) for role, name in task.recipe.inputs.items()}
        self.warnings: list[str] = []
        self.ending = ExitStack()  # closed when the step ends, however it does
        self._progress_file = workspace.note_file(task.recipe.id, "progress")
        self._shown = self._logged = time.monotonic()

    @property
    def seed(self) -> int:
        assert self.task.recipe.seed is not None, "the recipe of a step that draws must hold the seed"
        return self.task.recipe.seed

    def path(self, name: str) -> Path:
        """Where to write an output."""
        path = self.folder / name
        if path.parent != self.folder:
            path.parent.mkdir(exist_ok=True)
        return path

    def write_text(self, name: str, text: str) -> None:
        self.path(name).write_text(text, encoding="utf-8")

    def log(self, message: str) -> None:
        print(message, flush=True)

    def warn(self, message: str) -> None:
        """Kept in the manifest, and repeated at the end of every run that uses the artefact."""
        message = printable(message)
        if message not in self.warnings:
            self.warnings.append(message)
            self.log(f"warning: {message}")

    def progress(self, share: float, note: str) -> None:
        """Say how far the work is, from 0 to 1, in the run's display and the log. Cheap enough to call often."""
        now = time.monotonic()
        if now - self._shown > 0.5:
            self._shown = now
            with suppress(OSError):
                self._progress_file.write_text(f"{min(share, 1):.4f} {note}", encoding="utf-8")
        if now - self._logged > _SECONDS_BETWEEN_LOG_LINES:
            self._logged = now
            self.log(note)


def build(workspace: Workspace, task: Task, threads: int, made_by: dict[str, Any] | None = None) -> Artefact:
    """Run a step in a hidden folder, which becomes the artefact in one rename."""
    recipe = task.recipe
    artefact = Artefact(workspace, task.recipe.id)
    _refuse_other_code(recipe)
    artefact.folder.parent.mkdir(parents=True, exist_ok=True)
    with workspace.staging(workspace.store) as staging:
        job = Job(workspace, task, staging / "artefact", threads)
        job.folder.mkdir()
        with job.ending:
            logger, to_log = logging.getLogger("guesslab"), logging.StreamHandler(sys.stdout)
            logger.addHandler(to_log)
            job.ending.callback(logger.removeHandler, to_log)
            importlib.import_module(step_modules()[recipe.step]).run(job, **recipe.parameters)
        _refuse_other_code(recipe)  # again, since the step may have imported more as it went
        job.write_text(MANIFEST, to_json(_manifest(job, made_by or {})))
        if not (artefact.folder / MANIFEST).exists():  # a job that outlived a killed run may have won
            job.folder.rename(artefact.folder)
    return artefact


def _refuse_other_code(recipe: Recipe) -> None:
    forget_sources()
    if recipe.step not in step_modules() or step_code_hash(recipe.step, recipe.parameters) != recipe.code_hash:
        raise GuesslabError(
            "the step's code has changed since this artefact was planned; run again to use the new code"
        )


def _manifest(job: Job, made_by: dict[str, Any]) -> dict[str, Any]:
    files = sorted(path for path in job.folder.rglob("*") if path.is_file())
    return {
        "id": job.task.recipe.id,
        **job.task.recipe.record(),
        "made_by": made_by,
        "libraries": {
            "python": sys.version.split()[0],
            **{name: sys.modules[name].__version__ for name in _LIBRARIES if name in sys.modules},
        },
        "warnings": job.warnings,
        "outputs": {
            path.relative_to(job.folder).as_posix(): {
                "sha256": file_sha256(path),
                "bytes": path.stat().st_size,
            }
            for path in files
        },
    }
