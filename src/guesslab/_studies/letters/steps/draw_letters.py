"""The letter game's figures for one corpus: the sweep of all thresholds, or the others."""

from typing import Any

from guesslab._kit.figures.old_saving import save_figures
from guesslab._kit.stored import read_tables
from guesslab._store.job import Job
from guesslab._studies.letters.figures.drawings import LetterFigures
from guesslab._studies.letters.finish import finish


def run(job: Job, *, corpus: str, sweep: bool, style: dict[str, Any]) -> None:
    tables = read_tables(job.inputs.values(), lambda name: name != "games")
    figures = LetterFigures(finish(tables), corpus)
    chosen = {"letters_threshold": figures.threshold} if sweep else figures.of_main_thresholds()
    save_figures(job, chosen, f"-{corpus}")
