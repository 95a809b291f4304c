"""One group of a list's figures: the openers alone, the games played, or the sweep of thresholds."""

from typing import Any

from guesslab._charts.figure import Figure, figures_in
from guesslab._charts.saving import read_inputs, save_figures
from guesslab._store.job import Job
from guesslab._studies.wordle.figures import openers, optimum, strategies
from guesslab._studies.wordle.results import WordleResults

_GROUPS = {
    "openers": figures_in(openers),
    "games": [strategies.ladder, strategies.guesses, optimum.exact],
    "sweep": [strategies.threshold],
}


def run(job: Job, *, name: str, group: str, style: dict[str, Any], settings: dict[str, Any] | None = None) -> None:
    tables = read_inputs(job, lambda table: table not in ("games", "wordle_paths", "wordle_hardest", "wordle_trees"))
    results = WordleResults(WordleResults(tables).finished(), settings)
    wanted: list[tuple[Figure, str, Any]] = [(figure, name, results) for figure in _GROUPS[group]]
    if group == "games":
        wanted += [(optimum.tree, f"{contest.mode}-{name}", contest) for contest in results.contests]
    save_figures(job, style, wanted)
