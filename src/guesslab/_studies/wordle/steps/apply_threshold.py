"""The greedy strategies' trees and tables at one threshold, read from their games at all thresholds."""

import polars as pl

from guesslab._store.job import Job
from guesslab._studies.wordle.arms import PlayedArm, export
from guesslab._studies.wordle.stored import lists_from_matrix
from guesslab._study.stored import read_table, save_tables
from guesslab._study.tables import stacked
from guesslab._usercode.spec import StrategySpec


def run(job: Job, *, threshold: int, max_guesses: int) -> None:
    lists = lists_from_matrix(job.inputs["matrix"])
    played = job.inputs["games"]
    settings = played.manifest["parameters"]
    players = {player["name"]: StrategySpec(**player) for player in settings["players"]}
    curves = read_table(played, "wordle_thresholds").filter(pl.col("threshold") <= threshold)
    parts = []
    for key, changes in read_table(played, "games").group_by("mode", "strategy", "named", maintain_order=True):
        mode, strategy, named = map(str, key)
        games = games_at(threshold, changes)
        arm = PlayedArm(settings["name"], mode, players[strategy], named, threshold, games, games_at(0, changes))
        curve = curves.filter(pl.col("opener").eq(named) | (not named), mode=mode, strategy=strategy, auto=not named)
        parts.append(export(job, lists, max_guesses, arm, curve["total"][-1]))
    save_tables(job, stacked(parts))


def games_at(threshold: int, changes: pl.DataFrame) -> list[str]:
    """An answer's later row replaces its earlier one."""
    in_force = changes.filter(pl.col("threshold") <= threshold).select("answer", "guesses")
    return list(dict(in_force.iter_rows()).values())
