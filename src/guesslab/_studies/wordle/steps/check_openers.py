"""Refuse bad lists and unknown openers as soon as the lists are cleaned."""

import polars as pl

from guesslab._base.errors import GuesslabError
from guesslab._kit.stored import save_tables
from guesslab._store.job import Job
from guesslab._studies.wordle.stored import lists_from_corpora, opener_number


def run(job: Job, *, length: int | None, openers: list[str]) -> None:
    lists = lists_from_corpora(job, length)
    named = [opener for opener in openers if opener != "auto"]
    words = [lists.guesses[opener_number(lists, opener, job.inputs["answers"])] for opener in named]
    if len(set(words)) < len(words):
        raise GuesslabError("openers: two of them are the same word once cleaned")
    job.log(f"{len(lists.answers):,} answers and {len(lists.guesses):,} guesses of {lists.length} letters")
    save_tables(job, {"openers": pl.DataFrame({"word": words}, {"word": str})})
