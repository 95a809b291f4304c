"""Wordle's figures for one list."""

from typing import Any

from guesslab._kit.figures.old_saving import save_figures
from guesslab._kit.stored import read_tables
from guesslab._store.job import Job
from guesslab._studies.wordle.figures.drawings import WordleFigures
from guesslab._studies.wordle.finish import finish


def run(job: Job, *, name: str, threshold: int | None, max_guesses: int, style: dict[str, Any]) -> None:
    tables = read_tables(job.inputs.values(), lambda table: table != "wordle_paths")
    save_figures(job, WordleFigures(finish(tables), name, threshold).all(), f"-{name}")
