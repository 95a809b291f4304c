"""The record by which the pipeline knows a study."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from guesslab._study.fields import Section
from guesslab._study.planner import Planner, featured_threshold


class Headline(NamedTuple):
    """The table that sums a study up, the columns that name a row, and those that two runs are compared by."""

    table: str
    keys: tuple[str, ...]
    numbers: tuple[str, ...]
    drawn: tuple[tuple[str, str], ...] = ()  # columns for `diff --figure`, with their units; or else the first number
    # From a row and its config section to words for some of its keys. Rows of one role are compared across runs.
    roles: Callable[[dict[str, Any], dict[str, Any]], dict[str, str]] = lambda row, section: {}


def featured_role(row: dict[str, Any], section: dict[str, Any]) -> dict[str, str]:
    featured = featured_threshold(section["thresholds"], section["featured_threshold"])
    return {"threshold": "featured"} if row["threshold"] == featured else {}


@dataclass(frozen=True)
class Study:
    """Every run reads this record, so what it imports must stay light: no NumPy, Polars or matplotlib."""

    name: str  # of its folder, its rule file, its config section and its target, and how its files' names start
    section: type[Section]
    plan: Callable[[Planner, Any], list[str]]  # from its section to the artefacts that the report shows
    headline: Headline
    place: int  # in the report
    by_default: bool = False

    @property
    def findings(self) -> str:
        """The module that holds its chapter of the report."""
        return f"guesslab._studies.{self.name}.findings"
