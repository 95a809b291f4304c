"""A user's code and the terms on which it runs. This one value travels from the config to the code's own process."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, Self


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
