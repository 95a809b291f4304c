"""Wordle's figures for one list: those of the openers alone or, given the settings, those of the games played."""

from typing import Any

from guesslab._charts.figure import Figure, figures_in
from guesslab._charts.saving import read_inputs, save_figures
from guesslab._store.job import Job
from guesslab._studies.wordle.figures import openers, optimum, strategies
from guesslab._studies.wordle.results import WordleResults


def run(job: Job, *, name: str, settings: dict[str, Any], style: dict[str, Any]) -> None:
    tables = read_inputs(job, lambda table: table != "wordle_paths")
    results = WordleResults(WordleResults(tables).finished(), settings)
    wanted: list[tuple[Figure, str, Any]] = []
    if not settings:
        wanted += [(figure, name, results) for figure in figures_in(openers)]
    if results.contests:
        wanted += [(figure, name, results) for figure in [*figures_in(strategies), optimum.exact]]
        wanted += [(optimum.tree, f"{contest.mode}-{name}", contest) for contest in results.contests]
    save_figures(job, style, wanted)
