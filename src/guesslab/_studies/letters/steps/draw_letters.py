"""The letter game's figures for one corpus: the sweep of all thresholds, or the others."""

from typing import Any

from guesslab._charts.figure import figures_in
from guesslab._charts.saving import read_inputs, save_figures
from guesslab._store.job import Job
from guesslab._studies.letters.figures import hangman, heuristic, questions
from guesslab._studies.letters.figures import sweep as all_thresholds
from guesslab._studies.letters.figures.results import Results
from guesslab._studies.letters.finish import finish


def run(job: Job, *, corpus: str, sweep: bool, style: dict[str, Any]) -> None:
    tables = read_inputs(job, lambda name: name.startswith(("letters_", "tree_top")))
    if "letters_summary" not in tables:  # every strategy was a submission that failed
        save_figures(job, style, [])
        return
    results = Results(finish(tables))
    figures = figures_in(all_thresholds) if sweep else figures_in(heuristic, questions, hangman)
    save_figures(job, style, [(figure, corpus, results) for figure in figures])
