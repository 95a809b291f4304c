"""One group of a list's figures."""

from typing import Any

from guesslab._engine.study.figures import draw_group
from guesslab._store.job import Job
from guesslab._studies.wordle.results import WordleResults


def run(job: Job, *, group: str, style: dict[str, Any], settings: dict[str, Any] | None = None) -> None:
    draw_group(job, WordleResults, group, style, settings)
