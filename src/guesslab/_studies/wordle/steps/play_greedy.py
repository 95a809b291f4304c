"""The built-in greedy strategies on every answer of one list: in each mode, from each opener, at every threshold."""

from itertools import product
from typing import Any

import polars as pl

from guesslab._store.job import Job
from guesslab._studies.wordle.game.game import MODES, Game
from guesslab._studies.wordle.game.greedy import Greedy
from guesslab._studies.wordle.game.lists import Opening, WordLists
from guesslab._studies.wordle.game.play import play_all
from guesslab._studies.wordle.game.thresholds import Change, Heuristic
from guesslab._studies.wordle.stored import load_game, read_opening
from guesslab._study.stored import save_tables
from guesslab._study.tables import Tables, labelled, stacked
from guesslab._trees.costs import threshold_curve
from guesslab._usercode.spec import StrategySpec


def run(job: Job, *, name: str, modes: list[str], openers: list[str], players: list[dict[str, Any]]) -> None:
    game = load_game(job)
    openings = [() if opener == "auto" else read_opening(job, game.lists, opener) for opener in openers]
    strategies = [Strategy(game, StrategySpec(**player)) for player in players]
    arms = list(product(modes, strategies, openings))
    parts: list[Tables] = []
    for mode, strategy, opening in arms:
        job.progress(len(parts) / len(arms), f"{strategy.name} in {mode} mode")
        parts.append(labelled(strategy.play(mode, opening), list=name, mode=mode, strategy=strategy.name))
    save_tables(job, stacked(parts))


class Strategy:
    def __init__(self, game: Game, spec: StrategySpec) -> None:
        self.name = spec.name
        self._game = game
        self._greedy = Greedy(game.matrix, spec.name, **spec.args)
        self._heuristic = Heuristic(game, self._greedy)

    def play(self, mode: str, opening: Opening) -> Tables:
        lists = self._game.lists
        plain = play_all(
            self._game,
            MODES.index(mode),
            lambda position: self._greedy.choose(position.members, position.legal),
            opening,
            ask_always=False,
        )
        changes = self._heuristic.changes(plain, len(opening))
        rows = [(lists.answers[answer], threshold, lists.written(guesses)) for answer, threshold, guesses in changes]
        games = pl.DataFrame(rows, {"answer": str, "threshold": int, "guesses": str}, orient="row")
        tables = labelled({"games": games}, named=lists.written(opening))
        return tables | {"wordle_thresholds": _curve(lists, changes, opening)}


def _curve(lists: WordLists, changes: list[Change], opening: Opening) -> pl.DataFrame:
    weights = lists.weights or [1] * len(lists.answers)
    costs = [0] * len(weights)
    rises: dict[int, int] = {}
    for answer, threshold, guesses in changes:
        rises[threshold] = rises.get(threshold, 0) + weights[answer] * (len(guesses) - costs[answer])
        costs[answer] = len(guesses)
    curve = threshold_curve(rises.pop(0), rises, lists.weight)
    # With a threshold above the number of answers, the strategy's own opener is a candidate too.
    early, late = (lists.written(opening or change.guesses[:1]) for change in (changes[0], changes[-1]))
    opener = pl.when(pl.col("threshold") > len(lists.answers)).then(pl.lit(late)).otherwise(pl.lit(early))
    return curve.select(opener.alias("opener"), pl.lit(not opening).alias("auto"), pl.all())
