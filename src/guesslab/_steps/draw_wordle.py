"""Wordle's figures for one list."""

from guesslab._figures.wordle import WordleFigures
from guesslab._steps.drawing import save_figures
from guesslab._steps.shared import read_tables
from guesslab._store.job import Job
from guesslab._tables.gaps import add_gaps


def run(job: Job) -> None:
    name, tables = (
        job.parameters["list"],
        read_tables(job.inputs.values(), lambda name: name != "wordle_paths"),
    )
    save_figures(job, WordleFigures(add_gaps(tables), name, job.parameters["threshold"]).all(), f"-{name}")
