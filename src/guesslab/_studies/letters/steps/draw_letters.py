"""The letter game's figures for one corpus: the sweep of all thresholds, or the others."""

from guesslab._studies.letters.figures.drawings import LetterFigures
from guesslab._kit.figures.saving import save_figures
from guesslab._kit.stored import read_tables
from guesslab._store.job import Job
from guesslab._kit.gaps import add_gaps


def run(job: Job) -> None:
    corpus, tables = job.parameters["corpus"], read_tables(job.inputs.values(), lambda name: name != "games")
    figures = LetterFigures(add_gaps(tables), corpus)
    chosen = {"letters_threshold": figures.threshold} if job.parameters["sweep"] else figures.of_main_thresholds()
    save_figures(job, chosen, f"-{corpus}")
