"""The guess × answer matrix of replies, with the words of its rows and columns."""

from typing import Any

import polars as pl

from guesslab._engine.study.stored import stored_games
from guesslab._framework.tables import save_tables
from guesslab._store.job import Job


def run(job: Job, *, making: dict[str, Any], modules: list[str]) -> None:
    stored = stored_games(job, modules)
    lists = stored.lists_from_corpora(**making)
    stored.save_matrix(lists, **making)
    answers = pl.DataFrame({"word": lists.answers} | ({"weight": lists.weights} if lists.weights else {}))
    save_tables(job, {"answers": answers, "guesses": pl.DataFrame({"word": lists.guesses})})
