"""Wordle's figures for one list."""

from guesslab._studies.wordle.figures.drawings import WordleFigures
from guesslab._kit.figures.saving import save_figures
from guesslab._kit.stored import read_tables
from guesslab._store.job import Job
from guesslab._kit.gaps import add_gaps


def run(job: Job) -> None:
    name, tables = (
        job.parameters["list"],
        read_tables(job.inputs.values(), lambda name: name != "wordle_paths"),
    )
    save_figures(job, WordleFigures(add_gaps(tables), name, job.parameters["threshold"]).all(), f"-{name}")
