"""The built-in greedy strategies on every answer of one list: in each contest, from each opener, at every threshold."""

from itertools import product

import polars as pl

from guesslab._engine.game import Game
from guesslab._engine.greedy import Change, Greedy, Heuristic
from guesslab._engine.lists import Opening, WordLists
from guesslab._engine.study.stored import stored_games
from guesslab._framework.tables import Tables, labelled, save_tables, stacked
from guesslab._store.job import Job
from guesslab._trees.costs import threshold_curve


def run(
    job: Job, *, contests: list[dict[str, str]], openers: list[str], strategies: list[str], modules: list[str]
) -> None:
    stored = stored_games(job, modules)
    parts: list[Tables] = []
    heuristics: dict[str, Heuristic] = {}  # the contests differ only in legality, so they share these
    for contest in contests:
        game = stored.game(contest)
        heuristics = heuristics or {name: Heuristic(game, Greedy(game.matrix, name)) for name in strategies}
        for strategy, opener in product(strategies, openers):
            job.progress(len(parts) / len(contests) / len(strategies) / len(openers), strategy)
            games, curve = at_every_threshold(game, heuristics[strategy], stored.opening(opener))
            parts.append(
                labelled({"games": games, **stored.named({"thresholds": curve})}, **contest, strategy=strategy)
            )
    save_tables(job, stacked(parts))


def at_every_threshold(game: Game, heuristic: Heuristic, opening: Opening) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The games, and the curve of their totals."""
    lists = game.lists
    changes = heuristic.changes(game.play_all(heuristic.greedy.chooser(), opening, ask_always=False), len(opening))
    rows = [
        (str(opening), lists.answers[answer], threshold, ",".join([lists.guesses[guess] for guess in guesses]))
        for answer, threshold, guesses in changes
    ]
    games = pl.DataFrame(rows, {"named": str, "answer": str, "threshold": int, "guesses": str}, orient="row")
    return games, _curve(lists, changes, opening)


def _curve(lists: WordLists, changes: list[Change], opening: Opening) -> pl.DataFrame:
    weights = lists.weights or [1] * len(lists.answers)
    costs = [0] * len(weights)
    rises: dict[int, int] = {}
    for answer, threshold, guesses in changes:
        rises[threshold] = rises.get(threshold, 0) + weights[answer] * (len(guesses) - costs[answer])
        costs[answer] = len(guesses)
    curve = threshold_curve(rises.pop(0), rises, lists.weight)
    # With a threshold above the number of answers, the strategy's own opener is a candidate too.
    early, late = (str(opening) or lists.guesses[change.guesses[0]] for change in (changes[0], changes[-1]))
    opener = pl.when(pl.col("threshold") > len(lists.answers)).then(pl.lit(late)).otherwise(pl.lit(early))
    return curve.select(opener.alias("opener"), pl.lit(not opening).alias("auto"), pl.all())
