"""What the Wordle steps read. Those without Numba import this too."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import polars as pl

from guesslab._store.artefact import Artefact
from guesslab._store.job import Job
from guesslab._studies.wordle.game.lists import Opening, WordLists
from guesslab._studies.wordle.solver.opener_result import OpenerResult
from guesslab._study.stored import read_table, save_tables

if TYPE_CHECKING:
    from guesslab._studies.wordle.game.game import Game

_RESULTS = {"opener": str, "total": int, "lower_bound": int, "status": str, "tree": str}


def counts_of(corpus: Artefact) -> dict[str, int]:
    words = read_table(corpus, "words")
    return dict(zip(words["word"].to_list(), words["count"].to_list(), strict=True))


def lists_from_corpora(job: Job, length: int | None) -> WordLists:
    weights = counts_of(job.inputs["weights"]) if "weights" in job.inputs else None
    return WordLists.of(counts_of(job.inputs["answers"]), counts_of(job.inputs["guesses"]), length, weights)


def lists_from_matrix(matrix: Artefact) -> WordLists:
    answers = read_table(matrix, "answers")
    weights = answers["weight"].to_list() if "weight" in answers else None
    return WordLists(answers["word"].to_list(), read_table(matrix, "guesses")["word"].to_list(), weights)


def load_game(job: Job) -> "Game":
    import numpy as np

    from guesslab._studies.wordle.game.game import Game

    matrix = job.inputs["matrix"]
    return Game(lists_from_matrix(matrix), np.load(matrix.file("patterns.npy"), mmap_mode="r"))


def read_opening(job: Job, lists: WordLists, opener: str) -> Opening:
    """An opener is normalised as the list's own words were. `check_openers` has seen that it is allowed."""
    from guesslab._corpus.words import Spelling

    spelling = Spelling.of(job.inputs["matrix"].upstream()["answers"].manifest["parameters"]["reading"])
    return lists.opening([spelling(word) for word in opener.split(",")], "normal")


def save_results(job: Job, results: Iterable[OpenerResult]) -> None:
    save_tables(job, {"openers": pl.DataFrame(list(results), _RESULTS, orient="row")})


def read_results(search: Artefact) -> list[OpenerResult]:
    return [OpenerResult(*row) for row in read_table(search, "openers").iter_rows()]
