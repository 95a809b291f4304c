"""The letter game's best tree for one aim. Apart from play_letters, so that a new seed does not search again."""

import polars as pl

from guesslab._store.job import Job
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.game.strategies import Aim
from guesslab._studies.letters.solver.optimal import find_optimum
from guesslab._study.stored import read_table, save_tables


def run(job: Job, *, aim: Aim, budget: int | None, lives: int = 0) -> None:
    words = read_table(job.inputs["corpus"], "words")
    game = Game(words["word"].to_list(), words["count"].to_numpy())
    tree, bounds = find_optimum(game, budget, job.threads, aim=aim, lives=lives, progress=job.progress)
    job.log(f"{aim}: best tree {game.scores(tree, lives)[aim].sum():,}, lower bound {sum(bounds.values()):,}")
    nodes = {"parent": tree.parent, "move": tree.move, "depth": tree.depth, "candidates": tree.candidates}
    tables = {
        "nodes": pl.DataFrame(nodes),
        "leaves": pl.DataFrame({"word": game.words, "leaf": tree.leaf}),
        "bounds": pl.DataFrame({"length": list(bounds), "lower_bound": list(bounds.values())}),
    }
    save_tables(job, tables)
