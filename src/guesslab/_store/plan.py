"""The artefacts that a config asks for, as the jobs of one run see them."""

import re
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from guesslab._store.recipe import Recipe
from guesslab._store.runs import run_id
from guesslab._store.workspace import Workspace, read_json, to_json


@dataclass(frozen=True)
class Task:
    """A recipe, with what the run needs to know that does not decide the result."""

    recipe: Recipe
    study: str  # or "" where several may need it
    after: list[str] = field(default_factory=list)  # checks that must pass first
    local_file: str | None = None
    config_key: str | None = None
    publishes: str = ""  # a regular expression for the paths under results/ that it may make
    effort: float = 1.0  # its CPU seconds, roughly, for the display of progress


@dataclass
class Plan:
    config: dict[str, Any]
    tasks: dict[str, Task] = field(default_factory=dict)  # by artefact id, each after its inputs

    @property
    def id(self) -> str:
        """The id that the run has once it is published whole."""
        return run_id(self.config, list(self.tasks))

    def of_study(self, study: str | None) -> list[str]:
        """One study's artefacts, or with None all."""
        return [name for name, task in self.tasks.items() if study in (None, task.study)]

    def needed_for(self, artefacts: list[str]) -> list[str]:
        """The artefacts and all that they are made from."""
        needed = set(artefacts)
        for name, task in reversed(self.tasks.items()):
            needed.update(task.recipe.inputs.values() if name in needed else ())
        return [name for name in self.tasks if name in needed]

    def maker_of(self, path: str) -> str | None:
        """The artefact that would hold a published file. A later task's claim overrides an earlier one's."""
        return next((name for name, task in reversed(self.tasks.items()) if re.fullmatch(task.publishes, path)), None)

    def save(self, workspace: Workspace) -> None:
        workspace.write(workspace.plan_file, to_json(asdict(self)))

    @classmethod
    def load(cls, workspace: Workspace) -> Self:
        record = read_json(workspace.plan_file)
        tasks = {
            name: Task(**{**task, "recipe": Recipe.from_record(task["recipe"])})
            for name, task in record["tasks"].items()
        }
        return cls(record["config"], tasks)
