"""The letter game's optimal tree. Apart from play_letters, so that a new seed does not search again."""

import polars as pl

from guesslab._kit.stored import read_table, save_tables
from guesslab._store.job import Job
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.game.optimal import find_optimum


def run(job: Job, *, budget: int | None) -> None:
    words = read_table(job.inputs["corpus"], "words")
    game = Game(words["word"].to_list(), words["count"].to_numpy())
    optimum = find_optimum(game, budget, job.threads)
    tree, bounds = optimum.tree, optimum.lower_bounds
    job.log(f"best tree {tree.total:,}, lower bound {sum(bounds.values()):,}")
    nodes = {"parent": tree.parent, "move": tree.move, "depth": tree.depth, "candidates": tree.candidates}
    tables = {
        "nodes": pl.DataFrame(nodes),
        "leaves": pl.DataFrame({"word": game.words, "leaf": tree.leaf}),
        "bounds": pl.DataFrame({"length": list(bounds), "lower_bound": list(bounds.values())}),
    }
    save_tables(job, tables)
