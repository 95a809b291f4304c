"""How a job gets at its study's games, and the results of a search as a table. It needs no Numba."""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import polars as pl

from guesslab._corpus.words import Spelling
from guesslab._engine.lists import Opening, WordLists, leaderboard_form
from guesslab._engine.outcome import OpenerResult
from guesslab._framework.tables import Tables, read_table, save_tables
from guesslab._proofs.replay import PlainRules
from guesslab._store.artefact import Artefact
from guesslab._store.job import Job

if TYPE_CHECKING:
    from guesslab._engine.game import Game

_RESULTS: dict[str, Any] = {"opener": str, "total": int, "lower_bound": int, "status": str, "tree": str}


class StoredGames(ABC):
    """A study's stored.py holds a subclass, named there as GAMES.

    A job's inputs are the corpora `answers` and `guesses` and any further sources, or the `matrix` made from them.
    """

    STUDY: ClassVar[str]

    def __init__(self, job: Job) -> None:
        self.job = job

    @abstractmethod
    def lists_from_corpora(self, **making: Any) -> WordLists:
        """Raise if they make no game."""

    @abstractmethod
    def save_matrix(self, lists: WordLists, **making: Any) -> None: ...

    @abstractmethod
    def game(self, contest: Mapping[str, str]) -> "Game": ...

    @abstractmethod
    def plain_rules(self, contest: Mapping[str, str]) -> PlainRules: ...

    def list_columns(self) -> dict[str, Any]:
        """The study's own columns in the table of lists."""
        return {}

    def about_unknown(self, opener: str) -> str:
        """Advice on a word that is no allowed guess."""
        return ""

    @cached_property
    def corpora(self) -> dict[str, Artefact]:
        return self.job.inputs["matrix"].upstream() if "matrix" in self.job.inputs else self.job.inputs

    @cached_property
    def lists(self) -> WordLists:
        return lists_from_matrix(self.job.inputs["matrix"])

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling.of(self.corpora["answers"].manifest["parameters"]["reading"])

    def counts(self, role: str) -> dict[str, int]:
        return dict(read_table(self.corpora[role], "words").iter_rows())

    def opening(self, opener: str) -> Opening:
        """Normalised as the list's own words were, and empty for `auto`."""
        return Opening(() if opener == "auto" else [self.spelling(word) for word in Opening.of(opener)])

    def named(self, tables: Tables) -> Tables:
        """The tables as the study publishes them."""
        return {f"{self.STUDY}_{name}": table for name, table in tables.items()}


def stored_games(job: Job, modules: list[str]) -> StoredGames:
    games: StoredGames = importlib.import_module(modules[0]).GAMES(job)
    return games


def lists_from_matrix(matrix: Artefact) -> WordLists:
    answers = read_table(matrix, "answers")
    weights = answers["weight"].to_list() if "weight" in answers else None
    return WordLists(answers["word"].to_list(), read_table(matrix, "guesses")["word"].to_list(), weights)


def save_results(job: Job, results: Iterable[OpenerResult]) -> None:
    """Polars parts text far sooner than it takes lists of lists."""
    rows = [
        (each.opener, each.total, each.lower_bound, each.status, each.tree and leaderboard_form(each.tree))
        for each in results
    ]
    games = pl.col("tree").str.strip_suffix("\n").str.split("\n").list.eval(pl.element().str.split(","))
    save_tables(job, {"openers": pl.DataFrame(rows, _RESULTS, orient="row").with_columns(games)})


def read_results(search: Artefact) -> list[OpenerResult]:
    return [OpenerResult.of(*row) for row in read_table(search, "openers").iter_rows()]
