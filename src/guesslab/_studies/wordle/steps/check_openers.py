"""Refuse bad lists and unknown openers as soon as the lists are cleaned."""

import polars as pl

from guesslab._base.errors import GuesslabError
from guesslab._corpus.words import Spelling
from guesslab._store.job import Job
from guesslab._studies.wordle.game.lists import UnknownWordError, unweighted_warning
from guesslab._studies.wordle.stored import counts_of, lists_from_corpora
from guesslab._study.stored import save_tables


def run(job: Job, *, length: int | None, openers: list[str]) -> None:
    lists = lists_from_corpora(job, length)
    spelling = Spelling.of(job.inputs["answers"].manifest["parameters"]["reading"])
    named = [[spelling(word) for word in opener.split(",")] for opener in openers if opener != "auto"]
    try:
        words = [lists.written(lists.opening(opener, "normal")) for opener in named]
    except UnknownWordError as error:
        from guesslab._studies.wordle.words import where_allowed

        advice = where_allowed(error.word, "give the list `answers: {answers}, guesses: {guesses}`")
        raise GuesslabError(f"openers: {error}{advice}") from None
    except GuesslabError as error:
        raise GuesslabError(f"openers: {error}") from None
    if len(set(words)) < len(words):
        raise GuesslabError("openers: two of them are the same word once cleaned")
    if warning := unweighted_warning(counts_of(job.inputs["answers"]), lists):
        job.warn(warning)
    job.log(f"{len(lists.answers):,} answers and {len(lists.guesses):,} guesses of {lists.length} letters")
    save_tables(job, {"openers": pl.DataFrame({"word": words}, {"word": str})})
