"""One group of the letter game's figures: a corpus's own, its sweep of thresholds, or the corpora side by side."""

from typing import Any

from guesslab._charts.figure import figures_in
from guesslab._charts.saving import read_inputs, save_figures
from guesslab._store.job import Job
from guesslab._studies.letters.figures import hangman, heuristic, questions, thresholds
from guesslab._studies.letters.results import LettersResults

_TOTALS = ("letters_summary", "letters_by_length", "letters_thresholds")


def run(job: Job, *, group: str, settings: dict[str, Any], style: dict[str, Any]) -> None:
    tables = read_inputs(job, lambda name: name.startswith(("letters_", "tree_top") if group == "corpus" else _TOTALS))
    results = LettersResults(LettersResults(tables).finished(), settings)
    if group == "corpora":
        save_figures(job, style, [(thresholds.corpora, "", results)])
        return
    figures = [thresholds.threshold] if group == "sweep" else figures_in(heuristic, questions, hangman)
    save_figures(job, style, [(figure, contest.corpus, contest) for contest in results.contests for figure in figures])
