"""The record by which the pipeline knows a study."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from guesslab._study.fields import Section
from guesslab._study.planner import Planner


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
