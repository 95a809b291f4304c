"""The letter game's best tree for one aim. Apart from play_letters, so that a new seed does not search again."""

import polars as pl

from guesslab._framework.tables import save_tables
from guesslab._store.job import Job
from guesslab._studies.letters.game.game import PlainPlay
from guesslab._studies.letters.game.strategies import Aim
from guesslab._studies.letters.solver.optimal import search_lengths
from guesslab._studies.letters.stored import read_game, tree_tables


def run(job: Job, *, aim: Aim, budget: int | None, lives: int = 0, lives_budget: int | None = 0) -> None:
    game = read_game(job.inputs["corpus"])
    tree, found = search_lengths(game, budget, job.threads, aim, lives, lives_budget, job.progress)
    bounds = pl.DataFrame({"length": list(found), "lower_bound": [each.lower_bound for each in found.values()]})
    job.log(f"{aim}: best tree {game.scores(tree, lives)[aim].sum():,}, lower bound {bounds['lower_bound'].sum():,}")
    tables = tree_tables(game, PlainPlay.with_nothing_to_skip(tree)) | {"bounds": bounds}
    if aim == "lost":
        tables["lives"] = pl.DataFrame(
            [
                (length, number, int((game.lengths == length).sum()), lost, lower, lost == lower)
                for length, each in found.items()
                for number, (lower, lost) in enumerate(each.by_lives, 1)
            ],
            ("length", "lives", "words", "lost", "lower_bound", "proven"),
            orient="row",
        )
    save_tables(job, tables)
