"""The guess × answer matrix of pattern codes, with the words of its rows and columns."""

import numpy as np
import polars as pl

from guesslab._store.job import Job
from guesslab._studies.wordle.game.matrix import pattern_matrix
from guesslab._studies.wordle.stored import lists_from_corpora
from guesslab._study.stored import save_tables


def run(job: Job, *, length: int | None) -> None:
    lists = lists_from_corpora(job, length)
    # Column by column, since the solvers read one answer's codes for all guesses together.
    np.save(job.path("patterns.npy"), np.asfortranarray(pattern_matrix(lists)))
    answers = pl.DataFrame({"word": lists.answers} | ({"weight": lists.weights} if lists.weights else {}))
    save_tables(job, {"answers": answers, "guesses": pl.DataFrame({"word": lists.guesses})})
