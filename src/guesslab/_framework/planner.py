"""What a study uses to say which artefacts a config asks for. Give a recipe only the settings that its step reads."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from guesslab._base import limits
from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.fingerprint import file_sha256
from guesslab._base.folders import PACKAGE
from guesslab._framework.fields import Section
from guesslab._store.plan import Claim, Plan, Task
from guesslab._store.recipe import Recipe, step_code_hash


def numbered(ids: Iterable[str]) -> dict[str, str]:
    """Inputs that have an order but no roles."""
    return {str(index): name for index, name in enumerate(ids, 1)}


def study_module(study: str, module: str) -> str:
    return f"guesslab._studies.{study}.{module}"


def leaves_project(name: str) -> bool:
    return name.startswith(("/", "~")) or ".." in Path(name).parts


def restored_path(name: str, origin: str) -> str:
    """Where a restored project keeps the file that had this path in the project at `origin`.

    The folder is hidden, so that no pattern for the project's own files matches in it.
    """
    name = os.path.normpath(os.path.expanduser(name))  # noqa: PTH111
    return f".origin{os.path.normpath(Path(origin, name))}" if leaves_project(name) else name


class Planner:
    """Each method returns the id of the artefact that it adds."""

    def __init__(self, config: dict[str, Any], revised: Callable[[Recipe], Recipe]) -> None:
        """`revised` gives the recipe that takes the place of one whose stored result no longer stands."""
        self.plan = Plan(config)
        self._revised = revised
        self.study = ""
        self.warnings: list[str] = []

    def add(
        self,
        step: str,
        label: str,
        parameters: dict[str, Any],
        inputs: dict[str, str] | None = None,
        *,
        seeded: bool = False,
        libraries: Sequence[str] = (),
        **context: Any,
    ) -> str:
        """`context` fills the fields of a Task."""
        seed = self.plan.config["seed"] if seeded else None
        versions = {name: version(name) for name in libraries}
        recipe = Recipe(step, label, parameters, seed, inputs or {}, step_code_hash(step, parameters), versions)
        recipe = self._revised(recipe)
        self.plan.tasks.setdefault(recipe.id, Task(recipe, self.study, **context))
        return recipe.id

    def local_file(self, label: str, name: str, key: str, declared: str | None = None) -> str:
        """A stored copy of a user's file. `key` is where the config names it, and `declared` its sha256."""
        path = Path(name).expanduser()
        if not path.exists():
            siblings = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
            raise GuesslabError(f"{key}: the file '{name}' does not exist.{suggestion(path.name, siblings)}")
        if not path.is_file():
            raise GuesslabError(f"{key}: '{name}' is not a plain file")
        if path.stat().st_size > limits.FILE_BYTES:
            raise GuesslabError(f"{key}: '{name}' is over the limit of {limits.FILE_BYTES // 2**30} GiB a file")
        try:
            checksum = file_sha256(path)
        except OSError as error:
            raise GuesslabError(f"{key}: '{name}' cannot be read: {error.strerror}") from None
        if declared and declared.lower() != checksum:
            raise GuesslabError(f"{key}: the sha256 of '{name}' is {checksum}, not the declared one")
        parameters = {"name": path.name, "sha256": checksum}
        copy = self.add("fetch_source", label, parameters, local_file=str(path), config_key=key, effort=0.2)
        if not path.is_relative_to(PACKAGE):
            self.plan.inputs[name] = copy
            if leaves_project(name):
                self.plan.folders = {".": str(Path.cwd()), "~": str(Path.home())}
        return copy

    def certificate(
        self, label: str, parameters: dict[str, Any], words: dict[str, str], optimum: str, effort: float
    ) -> str:
        """Run the study's `prove_` step on an optimum, and check its file against the `corpus` or the `matrix`."""
        file = Claim([f"proofs/{self.study}.{label}.csv.gz"])
        inputs = words | {"optimum": optimum}
        proof = self.add(f"prove_{self.study}", label, parameters, inputs, publishes=file, effort=effort)
        table = {"table": f"{self.study}_certificates", "modules": [study_module(self.study, "rules")]}
        return self.add("check_certificate", f"{self.study}.{label}", table, words | {"proof": proof}, effort=effort)

    def tables(self, label: str, parts: Iterable[str], publishes: Claim | None = None) -> str:
        """Publish the parts' tables whose names start with the study's, stacked and finished by its results.

        Where a study has several such jobs, all but one say in `publishes` which tables are theirs.
        """
        prefix = self.study or label
        parameters = {"prefix": prefix, "modules": [study_module(self.study, "results")] if self.study else []}
        claim = publishes or Claim(prefix=f"tables/{prefix}_")
        return self.add("collect_tables", label, parameters, numbered(parts), publishes=claim)

    def figures(
        self, label: str, parts: Iterable[str], names: Iterable[str] | None = None, *, effort: float, **parameters: Any
    ) -> str:
        """Run the study's `draw_` step on the parts. Where a study has several such jobs, each names its figures."""
        claim = Claim(prefix=f"figures/{self.study}_") if names is None else self.figure_files(names)
        parameters["style"] = self.plan.config["figures"]
        return self.add(f"draw_{self.study}", label, parameters, numbered(parts), publishes=claim, effort=effort)

    def figure_files(self, names: Iterable[str]) -> Claim:
        """Each figure's pictures and its numbers."""
        suffixes = [*self.plan.config["figures"]["formats"], "csv"]
        return Claim([f"figures/{name}.{suffix}" for name in names for suffix in suffixes])


@dataclass(frozen=True)
class Study:
    """Every run reads this record, so what it imports must stay light: no NumPy, Polars or matplotlib.

    Beside its study.py stand results.py with RESULTS, chapter.py with CHAPTER and, if it likes, commands with COMMANDS.
    """

    name: str  # of its folder, its rule file, its config section and its target, and how its files' names start
    section: type[Section]
    plan: Callable[[Planner, Any], list[str]]  # from its section to the artefacts that the report shows
    place: int  # in the report
    by_default: bool = False
