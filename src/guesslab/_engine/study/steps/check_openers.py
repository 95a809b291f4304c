"""Refuse bad lists and unknown openers as soon as the lists are cleaned."""

from typing import Any

import polars as pl

from guesslab._base.errors import GuesslabError
from guesslab._engine.lists import UnknownWordError
from guesslab._engine.study.stored import stored_games
from guesslab._framework.tables import save_tables
from guesslab._store.job import Job


def run(job: Job, *, making: dict[str, Any], openers: list[str], modules: list[str]) -> None:
    stored = stored_games(job, modules)
    lists = stored.lists_from_corpora(**making)
    try:
        words = [str(lists.opening(stored.opening(opener))) for opener in openers if opener != "auto"]
    except GuesslabError as error:
        advice = stored.about_unknown(error.word) if isinstance(error, UnknownWordError) else ""
        raise GuesslabError(f"openers: {error}{advice}") from None
    if len(set(words)) < len(words):
        raise GuesslabError("openers: two of them are the same word once cleaned")
    job.log(f"{len(lists.answers):,} answers and {len(lists.guesses):,} guesses")
    save_tables(job, {"openers": pl.DataFrame({"word": words}, {"word": str})})
