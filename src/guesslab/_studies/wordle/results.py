"""Wordle's results: those of a guessing game, in each list and mode, and the agents compared."""

import math
from collections import defaultdict
from itertools import combinations
from typing import ClassVar

import polars as pl

from guesslab._engine.study.results import GuessingArm, GuessingResults
from guesslab._framework.means import margin_95, mean_and_error
from guesslab._framework.tables import Row, Tables

FEWEST_ANSWERS = 10  # for a verdict on which of two agents is better
# Each is a number for one game. An invalid game is not won and is charged in full, but has no regret.
_MEASURES = {"win_rate": pl.col("status") == "solved", "charged": pl.col("charged"), "game_regret": pl.col("regret")}
_COLUMNS = {"list": str, "agent": str, "other": str, "measure": str, "answers": int}
_COLUMNS |= dict.fromkeys(("difference", "se", "low", "high"), float)


class WordleArm(GuessingArm):
    KEY = ("list", "mode", *GuessingArm.KEY)


class WordleResults(GuessingResults):
    STUDY = "wordle"
    SUMMARY = "wordle_summary"
    ARM = WordleArm
    TILES: ClassVar = {"G": "in place", "Y": "elsewhere", "B": "absent"}

    @staticmethod
    def tiles(guess: str, reply: str) -> list[tuple[str, str]]:
        return list(zip(guess, reply, strict=True))

    def finished(self) -> Tables:
        tables = super().finished()
        if "wordle_agent_games" in tables:
            tables["wordle_agent_pairs"] = agent_pairs(tables["wordle_agent_games"])
        return tables


def agent_pairs(all_games: pl.DataFrame) -> pl.DataFrame:
    """An answer counts once, with the mean of an agent's games on it."""
    rows = []
    for games in all_games.partition_by("list", maintain_order=True):
        agents = games.partition_by("agent", maintain_order=True)
        means = {own["agent"][0]: {name: _by_answer(own, value) for name, value in _MEASURES.items()} for own in agents}
        for first, second in combinations(means, 2):
            for measure in _MEASURES:
                ours, theirs = means[first][measure], means[second][measure]
                differences = [[value - theirs[answer]] for answer, value in ours.items() if answer in theirs]
                mean, error = mean_and_error(differences)
                if mean is not None:
                    interval = _interval(mean, error, len(differences))
                    rows.append((games["list"][0], first, second, measure, len(differences), mean, error, *interval))
    return pl.DataFrame(rows, _COLUMNS, orient="row")


def leader(pair: Row) -> str | None:
    """The agent that is better by a row's measure, if the answers are enough and the interval leaves out 0."""
    if pair["answers"] < FEWEST_ANSWERS or pair["low"] <= 0 <= pair["high"]:
        return None
    return str(pair["agent"] if (pair["difference"] > 0) == (pair["measure"] == "win_rate") else pair["other"])


def _interval(mean: float, error: float | None, answers: int) -> tuple[float | None, float | None]:
    """A few differences that happen to be equal say nothing of their spread."""
    if error is None or (error == 0 and answers < FEWEST_ANSWERS):
        return None, None
    return mean - margin_95(answers) * error, mean + margin_95(answers) * error


def _by_answer(games: pl.DataFrame, measure: pl.Expr) -> dict[str, float]:
    values = defaultdict(list)
    for answer, value in games.select("answer", measure).drop_nulls().iter_rows():
        values[answer].append(value)
    return {answer: math.fsum(found) / len(found) for answer, found in values.items()}


RESULTS = WordleResults
