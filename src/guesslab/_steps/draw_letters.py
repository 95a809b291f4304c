"""The letter game's figures for one corpus."""

from guesslab._figures.letters import LetterFigures
from guesslab._steps.drawing import save_figures
from guesslab._steps.shared import read_tables
from guesslab._store.job import Job
from guesslab._tables.gaps import add_gaps


def run(job: Job) -> None:
    corpus, tables = job.parameters["corpus"], read_tables(job.inputs.values(), lambda name: name != "games")
    save_figures(job, LetterFigures(add_gaps(tables), corpus, job.parameters["threshold"]).all(), f"-{corpus}")
