"""Refuse bad lists and unknown openers as soon as the lists are cleaned."""

import polars as pl

from guesslab._base.errors import GuesslabError
from guesslab._store.job import Job
from guesslab._studies.wordle.game.lists import unweighted_warning
from guesslab._studies.wordle.stored import counts_of, lists_from_corpora, read_opening
from guesslab._study.stored import save_tables


def run(job: Job, *, length: int | None, openers: list[str]) -> None:
    lists = lists_from_corpora(job, length)
    named = [opener for opener in openers if opener != "auto"]
    words = [lists.written(read_opening(lists, opener, "normal", job.inputs["answers"])) for opener in named]
    if len(set(words)) < len(words):
        raise GuesslabError("openers: two of them are the same word once cleaned")
    if warning := unweighted_warning(counts_of(job.inputs["answers"]), lists):
        job.warn(warning)
    job.log(f"{len(lists.answers):,} answers and {len(lists.guesses):,} guesses of {lists.length} letters")
    save_tables(job, {"openers": pl.DataFrame({"word": words}, {"word": str})})
