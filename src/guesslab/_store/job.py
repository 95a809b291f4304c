"""A step's view of the store while it builds one artefact."""

import importlib
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from guesslab._base.fingerprint import file_sha256
from guesslab._store.artefact import MANIFEST, Artefact
from guesslab._store.plan import Task
from guesslab._store.workspace import Workspace, to_json

_LIBRARIES = ("chardet", "jinja2", "matplotlib", "numba", "numpy", "polars", "pooch", "regex", "seaborn")


class Job:
    def __init__(self, workspace: Workspace, task: Task, folder: Path, threads: int, log: Callable[[str], None]):
        self.task, self.threads, self.log = task, threads, log
        self.parameters: dict[str, Any] = task.recipe.parameters
        self.inputs = {role: Artefact(workspace, name) for role, name in task.recipe.inputs.items()}
        self.warnings: list[str] = []
        self.folder = folder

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

    def warn(self, message: str) -> None:
        self.warnings.append(message)
        self.log(f"warning: {message}")
        print(f"warning: {message}", file=sys.stderr)


def build(workspace: Workspace, task: Task, threads: int, log: Callable[[str], None]) -> Artefact:
    """Run a step in a hidden folder, which becomes the artefact in one rename."""
    artefact = Artefact(workspace, task.recipe.id)
    with workspace.staging() as staging:
        job = Job(workspace, task, staging / "artefact", threads, log)
        job.folder.mkdir()
        importlib.import_module(f"guesslab._steps.{task.recipe.step}").run(job)
        job.write_text(MANIFEST, to_json(_manifest(job)))
        artefact.folder.parent.mkdir(parents=True, exist_ok=True)
        if not (artefact.folder / MANIFEST).exists():  # a job that outlived a killed run may have won
            job.folder.rename(artefact.folder)
    return artefact


def _manifest(job: Job) -> dict[str, Any]:
    files = sorted(path for path in job.folder.rglob("*") if path.is_file())
    return {
        "id": job.task.recipe.id,
        **asdict(job.task.recipe),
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
