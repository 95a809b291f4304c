"""One group of the letter game's figures: a corpus's own, its sweep of thresholds, or the corpora side by side."""

from typing import Any

from guesslab._charts.contest import ladder_figure, threshold_figure
from guesslab._charts.figure import Figure, figures_in
from guesslab._charts.saving import read_inputs, save_figures
from guesslab._store.job import Job
from guesslab._studies.letters.figures import hangman, heuristic, questions
from guesslab._studies.letters.results import LettersResults

_TOTALS = ("letters_summary", "letters_by_length", "letters_thresholds")
_HEURISTIC = "only letters that occur in one of them are asked"


def run(job: Job, *, group: str, settings: dict[str, Any], style: dict[str, Any]) -> None:
    tables = read_inputs(job, lambda name: name.startswith(("letters_", "tree_top") if group == "corpus" else _TOTALS))
    results = LettersResults(LettersResults(tables).finished(), settings)
    wanted: list[tuple[Figure, str, Any]] = [(heuristic.corpora, "", results)] if group == "corpora" else []
    for contest in results.contests:
        if group == "sweep":
            wanted.append((threshold_figure(LettersResults, _HEURISTIC), contest.corpus, results))
        elif group == "corpus":
            wanted += [(each, contest.corpus, contest) for each in (heuristic.attempts, heuristic.candidates)]
            wanted.append((ladder_figure(LettersResults), contest.corpus, results))
            wanted += [(each, contest.corpus, contest) for each in figures_in(questions, hangman)]
    save_figures(job, style, wanted)
