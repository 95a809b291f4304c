"""One strategy on every word of one corpus, at each of the given thresholds."""

from functools import cache

import numpy as np

from guesslab._base.splitmix import Stream
from guesslab._checker.letters import check_tree
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.game.strategies import WITH_THRESHOLD, heuristic
from guesslab._studies.letters.game.user import user_strategy
from guesslab._kit.stored import read_table, save_tables
from guesslab._kit.users.loading import load_user_code
from guesslab._store.job import Job
from guesslab._kit.costs import paired, tree_check
from guesslab._kit.tables import Tables, labelled, stacked
from guesslab._studies.letters.tables import describe_top, describe_tree
from guesslab._kit.trees.tree import Tree


def run(job: Job) -> None:
    corpus, strategy = job.parameters["corpus"], job.parameters["strategy"]
    words = read_table(job.inputs["corpus"], "words")
    game = Game(words["word"].to_list(), words["count"].to_numpy())
    stream = Stream(job.seed, 0)
    secrets = np.array([stream.below(len(words)) for _ in range(job.parameters["repetitions"])])
    bounds = dict(read_table(job.inputs["optimum"], "bounds").iter_rows()) if "optimum" in job.inputs else None
    without_heuristic = cache(lambda: _grow(job, game, 0))
    parts = []
    for threshold in job.parameters["thresholds"]:
        tree = _grow(job, game, threshold) if threshold else without_heuristic()
        tables = describe_tree(game, tree, secrets, bounds)
        if threshold:
            tables["letters_paired"] = paired(tree.costs, without_heuristic().costs)
        if strategy not in WITH_THRESHOLD:
            tables |= _export(job, game, tree, tables)
        parts.append(labelled(tables, corpus=corpus, strategy=strategy, threshold=threshold))
        job.log(f"threshold {threshold}: {tree.total:,} questions for {len(words):,} words")
    save_tables(job, stacked(parts))


def _grow(job: Job, game: Game, threshold: int) -> Tree:
    strategy = job.parameters["strategy"]
    if "optimum" in job.inputs:
        nodes, leaves = (read_table(job.inputs["optimum"], name) for name in ("nodes", "leaves"))
        return Tree(**{column.name: column.to_numpy() for column in (*nodes, leaves["leaf"])})
    if "code" in job.inputs:
        code = load_user_code(job, "code", job.parameters["call"], f"strategy '{strategy}'")
        return game.play_all(user_strategy(game, code))
    return game.play_all(heuristic(game, strategy, threshold))


def _export(job: Job, game: Game, tree: Tree, tables: Tables) -> Tables:
    """Write the tree, and replay the file itself by the plain rules."""
    file = f"trees/letters.{job.parameters['corpus']}.{job.parameters['strategy']}.txt"
    games = tables["games"].select("asked", "word").iter_rows()
    job.write_text(file, "".join(",".join([*asked, word]) + "\n" for asked, word in games))
    check_tree(job.path(file).read_text(encoding="utf-8").splitlines(), game.words, tree.total)
    return {"letters_trees": tree_check(file, len(game.words), tree.total), **describe_top(tables["games"])}
