"""All that decides an artefact's content, and the name that follows from it."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Self

from guesslab._base.fingerprint import code_hash
from guesslab._base.folders import PACKAGE

FORMAT_VERSION = 1


def short_hash(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Recipe:
    step: str
    label: str
    parameters: dict[str, Any]
    seed: int | None  # None where the step draws nothing
    inputs: dict[str, str]  # artefact ids by role
    code_hash: str
    deciding_libraries: dict[str, str] = field(default_factory=dict)
    format_version: int = FORMAT_VERSION

    @cached_property
    def id(self) -> str:
        # The order of inputs is the order of a table's rows, so it is hashed too.
        return f"{self.step}/{self.label}-{short_hash([self.record(), list(self.inputs)])}"

    def record(self) -> dict[str, Any]:
        """As `dataclasses.asdict` gives it, without the deep copy that would slow planning."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        return cls(**{name: record[name] for name in cls.__dataclass_fields__})


@cache
def step_modules() -> dict[str, str]:
    """A step is a module of its name, in any `steps` folder, with a function `run(job, **parameters)`."""
    files = [*PACKAGE.glob("*/steps/[a-z]*.py"), *PACKAGE.glob("*/*/steps/[a-z]*.py")]
    return {file.stem: ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts) for file in files}


def step_code_hash(step: str, parameters: dict[str, Any]) -> str:
    """A step that serves any study is told in `modules` which of a study's to import, and those count too."""
    return code_hash(step_modules()[step], *parameters.get("modules", []))
