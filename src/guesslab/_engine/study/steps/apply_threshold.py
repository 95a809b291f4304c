"""The greedy strategies' trees and tables at one threshold, read from their games at all thresholds."""

import polars as pl

from guesslab._engine.lists import Opening
from guesslab._engine.study.stored import stored_games
from guesslab._engine.study.tables import PlayedArm, export_arm
from guesslab._framework.tables import read_table, save_tables, stacked
from guesslab._store.job import Job
from guesslab._usercode.spec import StrategySpec


def run(job: Job, *, threshold: int, max_guesses: int | None, modules: list[str]) -> None:
    stored = stored_games(job, modules)
    played = job.inputs["games"]
    columns = list(played.manifest["parameters"]["contests"][0])
    curves = read_table(played, f"{stored.STUDY}_thresholds").filter(pl.col("threshold") <= threshold)
    parts = []
    for key, changes in read_table(played, "games").group_by(*columns, "strategy", "named", maintain_order=True):
        *values, strategy, named = map(str, key)
        contest = dict(zip(columns, values, strict=True))
        given = Opening.of(named) if named else Opening()
        games = games_at(threshold, changes)
        arm = PlayedArm(contest, StrategySpec(strategy), given, threshold, games, games_at(0, changes))
        curve = curves.filter(pl.col("opener").eq(named) | (not named), **contest, strategy=strategy, auto=not named)
        parts.append(export_arm(stored, max_guesses, arm, curve["total"][-1]))
    save_tables(job, stacked(parts))


def games_at(threshold: int, changes: pl.DataFrame) -> list[list[str]]:
    """An answer's later row replaces its earlier one."""
    in_force = changes.filter(pl.col("threshold") <= threshold).select("answer", "guesses")
    return [guesses.split(",") for guesses in dict(in_force.iter_rows()).values()]
