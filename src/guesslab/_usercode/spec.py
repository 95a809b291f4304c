"""Which strategy plays, under which name, and on which terms a user's code runs."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, NamedTuple, Self

SECONDS_TO_PLAY = 3600  # in one contest, without a `time_limit`


def seconds_to_learn(games: int) -> float:
    """A learner's, far above what a MENACE in plain Python takes."""
    return 60 + 0.002 * games


def label_of(name: str) -> str:
    """It depends on this name alone, so a late entry changes no other's, and different names get different labels."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,69}", name):
        return name
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join([*re.findall(r"[a-z0-9]+", plain[:40]), hashlib.sha256(name.encode()).hexdigest()[:8]])


@dataclass(frozen=True)
class Program:
    """Apart from the first two, the fields are the keys of `config.Code`. Paths start from the project."""

    path: str
    target: str  # the function or class to play
    prelude: str | None = None
    data: tuple[str, ...] = ()
    load: Literal["auto", "all", "needed"] = "auto"
    confine: bool = True
    env: tuple[str, ...] = ()
    timeout: float = 30
    time_limit: float | None = None  # None leaves it to the study
    memory_limit: int = 2000  # MB
    origin: str | None = None  # in a restored project: where the code's project lay

    @classmethod
    def of(cls, call: Mapping[str, Any]) -> Self:
        """From an entry's settings, which also hold its names."""
        values = {field.name: call[field.name] for field in fields(cls) if field.name in call}
        values["target"] = call.get("function") or call["class"]
        values["data"] = tuple(call["data"])
        values["env"] = tuple(call["env"])
        return cls(**values)

    @property
    def sources(self) -> list[str]:
        """The files that are run, in order."""
        return [self.prelude, self.path] if self.prelude else [self.path]

    @property
    def files(self) -> list[str]:
        return [*self.sources, *self.data]


class StrategySpec(NamedTuple):
    """A built-in strategy or a user's. A step gets it as its parameter `player`."""

    name: str  # in tables
    args: Mapping[str, Any] = {}  # for a learner's class
    code: dict[str, Any] | None = None  # how to run a user's file: see `plan_code`

    @property
    def label(self) -> str:
        """In the names of files and artefacts."""
        return label_of(self.name)

    @property
    def inputs(self) -> dict[str, str]:
        """The artefacts that hold a user's files."""
        return {copy: copy for copy in self.code["copies"].values()} if self.code else {}

    def limits(self, usual_seconds: float = SECONDS_TO_PLAY) -> list[tuple[int, float]]:
        """The megabytes and the seconds that its code may use in one contest, for a Task's `code_limits`."""
        return [(self.code["memory_limit"], self.code["time_limit"] or usual_seconds)] if self.code else []
