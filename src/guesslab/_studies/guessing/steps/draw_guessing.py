"""One group of a game's figures."""

from typing import Any

from guesslab._engine.study.figures import draw_group
from guesslab._store.job import Job
from guesslab._studies.guessing.results import GameResults


def run(job: Job, *, group: str, style: dict[str, Any], settings: dict[str, Any] | None = None) -> None:
    draw_group(job, GameResults, group, style, settings)
