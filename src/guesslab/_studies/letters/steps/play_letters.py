"""One strategy on every word of one corpus, at each of the given thresholds."""

from functools import cache
from typing import Any

import numpy as np

from guesslab._base.splitmix import Stream
from guesslab._checker.letters import check_tree
from guesslab._store.job import Job
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.game.strategies import STRATEGIES, heuristic
from guesslab._studies.letters.game.user import user_strategy
from guesslab._studies.letters.tables import describe_top, describe_tree
from guesslab._study.stored import read_table, save_tables
from guesslab._study.tables import Tables, labelled, stacked
from guesslab._trees.costs import paired, tree_check
from guesslab._trees.tree import Tree
from guesslab._usercode.loading import start_user_code


def run(
    job: Job,
    *,
    corpus: str,
    strategy: str,
    thresholds: list[int],
    repetitions: int,
    lives: int,
    call: dict[str, Any] | None = None,
) -> None:
    words = read_table(job.inputs["corpus"], "words")
    game = Game(words["word"].to_list(), words["count"].to_numpy())
    stream = Stream(job.seed, 0)
    secrets = np.array([stream.below(len(words)) for _ in range(repetitions)])
    aim = None if call else STRATEGIES[strategy].aim
    bounds = dict(read_table(job.inputs["optimum"], "bounds").iter_rows()) if aim else None
    without_heuristic = cache(lambda: _grow(job, game, strategy, call, 0))
    parts = []
    for threshold in thresholds:
        tree = _grow(job, game, strategy, call, threshold) if threshold else without_heuristic()
        tables = describe_tree(game, tree, secrets, lives, aim, bounds)
        if threshold:
            tables["letters_paired"] = paired(tree.costs, without_heuristic().costs)
        if call or not STRATEGIES[strategy].has_threshold:
            label = call.get("label", strategy) if call else strategy
            tables |= _export(job, f"trees/letters.{corpus}.{label}.txt", game, tables)
        parts.append(labelled(tables, corpus=corpus, strategy=strategy, threshold=threshold))
        job.log(f"threshold {threshold}: {tree.total:,} questions for {len(words):,} words")
    save_tables(job, stacked(parts))


def _grow(job: Job, game: Game, strategy: str, call: dict[str, Any] | None, threshold: int) -> Tree:
    if "optimum" in job.inputs:
        nodes, leaves = (read_table(job.inputs["optimum"], name) for name in ("nodes", "leaves"))
        return Tree(**{column.name: column.to_numpy() for column in (*nodes, leaves["leaf"])})
    if call:
        code = start_user_code(job, call, f"strategy '{strategy}'").load(job.seed)
        return game.play_all(user_strategy(game, code))
    return game.play_all(heuristic(game, strategy, threshold))


def _export(job: Job, file: str, game: Game, tables: Tables) -> Tables:
    """Write the tree, and replay the file itself by the plain rules."""
    games = tables["games"].select("asked", "word").iter_rows()
    job.write_text(file, "".join(",".join([*asked, word]) + "\n" for asked, word in games))
    claims = tables["letters_summary"].select("total", "misses", "lost", "lives")
    check_tree(job.path(file).read_text(encoding="utf-8").splitlines(), game.words, *claims.row(0))
    checked = tree_check(file, len(game.words), claims["total"].item()).hstack(claims.drop("total"))
    return {"letters_trees": checked, **describe_top(tables["games"])}
