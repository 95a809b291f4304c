"""Which strategy plays, and with which settings."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from guesslab._usercode.labels import label_of


class StrategySpec(NamedTuple):
    """A built-in strategy or a user's. A step gets it as its parameter `player`."""

    name: str  # in tables
    args: Mapping[str, Any] = {}  # for a built-in strategy's function, or for a learner's class
    code: dict[str, Any] | None = None  # how to run a user's file: see `plan_code`

    @property
    def label(self) -> str:
        """In the names of files and artefacts."""
        return label_of(self.name)

    @property
    def inputs(self) -> dict[str, str]:
        """The artefacts that hold a user's files."""
        return {copy: copy for copy in self.code["copies"].values()} if self.code else {}
