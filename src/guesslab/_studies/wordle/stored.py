"""What the Wordle steps read."""

import polars as pl

from guesslab._base.errors import GuesslabError
from guesslab._corpus.words import normalise
from guesslab._store.artefact import Artefact
from guesslab._store.job import Job
from guesslab._studies.wordle.game.lists import Opening, WordLists
from guesslab._studies.wordle.solver.opener_result import OpenerResult
from guesslab._study.stored import read_table

FINDINGS = {"opener": str, "total": int, "lower_bound": int, "status": str, "tree": str}


def counts_of(corpus: Artefact) -> dict[str, int]:
    words = read_table(corpus, "words")
    return dict(zip(words["word"].to_list(), words["count"].to_list(), strict=True))


def lists_from_corpora(job: Job, length: int | None) -> WordLists:
    weights = counts_of(job.inputs["weights"]) if "weights" in job.inputs else None
    return WordLists.of(counts_of(job.inputs["answers"]), counts_of(job.inputs["guesses"]), length, weights)


def lists_from_matrix(matrix: Artefact) -> WordLists:
    answers, guesses = read_table(matrix, "answers"), read_table(matrix, "guesses")
    weights = answers["weight"].to_list() if "weight" in answers else None
    return WordLists(answers["word"].to_list(), guesses["word"].to_list(), weights)


def read_opening(lists: WordLists, opener: str, mode: str, answers: Artefact) -> Opening:
    """An opener is normalised as the list's own words were."""
    reading = answers.manifest["parameters"]["reading"]
    cleaned = normalise(opener, reading["language"], reading["fold_accents"], reading.get("normal_form", "nfc"))
    try:
        return lists.opening(cleaned.split(","), mode)
    except GuesslabError as error:
        raise GuesslabError(f"openers: {error}") from None


def findings_table(findings: list[OpenerResult]) -> pl.DataFrame:
    return pl.DataFrame(findings, FINDINGS, orient="row")


def read_findings(search: Artefact) -> list[OpenerResult]:
    return [OpenerResult(*row) for row in read_table(search, "findings").iter_rows()]
