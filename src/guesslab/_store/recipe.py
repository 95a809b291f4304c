"""All that decides an artefact's content, and the name that follows from it."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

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
