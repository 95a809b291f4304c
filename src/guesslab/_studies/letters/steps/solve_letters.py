"""The letter game's best tree for one aim. Apart from play_letters, so that a new seed does not search again."""

import polars as pl

from guesslab._framework.tables import save_tables
from guesslab._store.job import Job
from guesslab._studies.letters.game.game import PlainPlay
from guesslab._studies.letters.game.strategies import Aim
from guesslab._studies.letters.solver.optimal import find_optimum
from guesslab._studies.letters.stored import read_game, tree_tables


def run(job: Job, *, aim: Aim, budget: int | None, lives: int = 0) -> None:
    game = read_game(job.inputs["corpus"])
    tree, bounds = find_optimum(game, budget, job.threads, aim=aim, lives=lives, progress=job.progress)
    job.log(f"{aim}: best tree {game.scores(tree, lives)[aim].sum():,}, lower bound {sum(bounds.values()):,}")
    by_length = pl.DataFrame({"length": list(bounds), "lower_bound": list(bounds.values())})
    save_tables(job, tree_tables(game, PlainPlay.with_nothing_to_skip(tree)) | {"bounds": by_length})
