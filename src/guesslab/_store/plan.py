"""The artefacts that a config asks for, as the jobs of one run see them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, Self

from guesslab._store.recipe import Recipe
from guesslab._store.runs import run_id
from guesslab._store.workspace import Workspace, read_json, to_json


class Claim(NamedTuple):
    """The files under results/ that a job may publish. It leaves out any for which it finds no data."""

    paths: Sequence[str] = ()
    prefix: str = ""  # the start of further paths, which only the step can name: a tree of the best opener, say
    suffix: str = ""  # and their end


@dataclass(frozen=True)
class Task:
    """A recipe, with what the run needs to know that does not decide the result."""

    recipe: Recipe
    study: str  # or "" where several may need it
    after: list[str] = field(default_factory=list)  # checks that must pass first
    local_file: str | None = None
    config_key: str | None = None
    publishes: Claim = field(default_factory=Claim)
    contests: list[str] = field(default_factory=list)  # those of the leaderboard in which it plays
    effort: float = 1.0  # its CPU seconds, roughly, for the display of progress
    # The megabytes for each thread, and the seconds, that users' code may use in each of the job's contests.
    code_limits: Sequence[tuple[int, float]] = ()

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        recipe = Recipe.from_record(record["recipe"])
        fields: dict[str, Any] = {**record, "recipe": recipe, "publishes": Claim(*record["publishes"])}
        return cls(**fields)


@dataclass
class Plan:
    config: dict[str, Any]
    tasks: dict[str, Task] = field(default_factory=dict)  # by artefact id, each after its inputs
    made_by: dict[str, Any] = field(default_factory=dict)  # guesslab's version and commit
    inputs: dict[str, str] = field(default_factory=dict)  # the artefact that holds each user's file, by its path
    folders: dict[str, str] = field(default_factory=dict)  # where `.` and `~` are, if such a path leaves the project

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
            if name in needed:
                needed.update(task.recipe.inputs.values())
        return [name for name in self.tasks if name in needed]

    def claimed_paths(self) -> dict[str, str]:
        """Each published path that is known before any job runs, with the artefact that makes it."""
        return {path: name for name, task in self.tasks.items() for path in task.publishes.paths}

    def maker_of(self, path: str) -> str | None:
        """The artefact that claims a published file: by its path, or else by the longest prefix."""
        if maker := self.claimed_paths().get(path):
            return maker
        prefixes = {
            name: len(claim.prefix)
            for name, task in self.tasks.items()
            if (claim := task.publishes).prefix and path.startswith(claim.prefix) and path.endswith(claim.suffix)
        }
        return max(prefixes, key=prefixes.__getitem__, default=None)

    def save(self, workspace: Workspace) -> None:
        workspace.write(workspace.plan_file, to_json(asdict(self)))

    @classmethod
    def load(cls, workspace: Workspace) -> Self:
        record = read_json(workspace.plan_file)
        tasks = {name: Task.from_record(task) for name, task in record["tasks"].items()}
        return cls(record["config"], tasks, record["made_by"], record["inputs"], record["folders"])


def planned_artefacts(workspace: Workspace) -> list[str]:
    """Those of the last run that started, whether or not it finished, and whichever release saved its plan."""
    return list(read_json(workspace.plan_file)["tasks"]) if workspace.plan_file.is_file() else []
