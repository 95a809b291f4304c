"""Wordle's figures for one list: those of the openers alone, or those of the games played under a cap."""

from dataclasses import replace
from typing import Any

from guesslab._charts.figure import figures_in
from guesslab._charts.saving import read_inputs, save_figures
from guesslab._store.job import Job
from guesslab._studies.wordle.figures import openers, optimum, strategies
from guesslab._studies.wordle.figures.results import Results
from guesslab._studies.wordle.finish import finish


def run(job: Job, *, name: str, style: dict[str, Any], threshold: int | None = None, max_guesses: int = 0) -> None:
    tables, wanted = read_inputs(job, lambda table: table != "wordle_paths"), []
    if not max_guesses:
        wanted = [(figure, name, Results(tables)) for figure in figures_in(openers)]
    elif "wordle_summary" in tables:  # unless every strategy was a submission that failed
        results = Results(finish(tables), threshold, max_guesses)
        wanted = [(figure, name, results) for figure in figures_in(strategies, optimum) if figure is not optimum.tree]
        wanted += [(optimum.tree, f"{mode}-{name}", replace(results, mode=mode)) for mode in results.modes]
    save_figures(job, style, wanted)
