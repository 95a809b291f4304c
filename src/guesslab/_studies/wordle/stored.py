"""What the Wordle steps read."""

import polars as pl

from guesslab._base.errors import GuesslabError
from guesslab._corpus.words import normalise
from guesslab._kit.stored import read_table
from guesslab._store.artefact import Artefact
from guesslab._store.job import Job
from guesslab._studies.wordle.game.lists import WordLists
from guesslab._studies.wordle.game.verdicts import Finding

FINDINGS = {"opener": str, "total": int, "lower_bound": int, "status": str, "tree": str}


def lists_from_corpora(job: Job, length: int | None) -> WordLists:
    answers, guesses = (read_table(job.inputs[role], "words")["word"].to_list() for role in ("answers", "guesses"))
    return WordLists.of(answers, guesses, length)


def lists_from_matrix(matrix: Artefact) -> WordLists:
    return WordLists(*(read_table(matrix, role)["word"].to_list() for role in ("answers", "guesses")))


def opener_number(lists: WordLists, opener: str, answers: Artefact) -> int:
    """An opener is normalised as the list's own words were."""
    reading = answers.manifest["parameters"]["reading"]
    try:
        return lists.guess_number(normalise(opener, reading["language"], reading["fold_accents"]))
    except GuesslabError as error:
        raise GuesslabError(f"openers: {error}") from None


def findings_table(findings: list[Finding]) -> pl.DataFrame:
    return pl.DataFrame(findings, FINDINGS, orient="row")


def read_findings(search: Artefact) -> list[Finding]:
    return [Finding(*row) for row in read_table(search, "findings").iter_rows()]
