"""One strategy on every word of one corpus, at each of the given thresholds."""

from typing import Any

import numpy as np

from guesslab._base.splitmix import Stream
from guesslab._checker.letters import check_tree
from guesslab._store.job import Job
from guesslab._studies.letters.game.frequency import Frequency
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.game.strategies import STRATEGIES, heuristic
from guesslab._studies.letters.game.user import user_strategy
from guesslab._studies.letters.tables import describe_top, describe_tree
from guesslab._study.stored import read_table, save_tables
from guesslab._study.tables import Tables, labelled, stacked
from guesslab._trees.costs import paired, threshold_curve, tree_check
from guesslab._trees.tree import Strategy, Tree
from guesslab._usercode.loading import start_user_code
from guesslab._usercode.spec import StrategySpec


def run(
    job: Job,
    *,
    corpus: str,
    player: dict[str, Any],
    thresholds: list[int],
    with_curve: bool,
    repetitions: int,
    lives: int,
) -> None:
    words = read_table(job.inputs["corpus"], "words")
    game = Game(words["word"].to_list(), words["count"].to_numpy())
    spec = StrategySpec(**player)
    stream = Stream(job.seed, 0)
    secrets = np.array([stream.below(len(words)) for _ in range(repetitions)])
    aim = bounds = strategy = None
    if "optimum" in job.inputs:
        aim = STRATEGIES[spec.name].aim
        bounds = dict(read_table(job.inputs["optimum"], "bounds").iter_rows())
        nodes = read_table(job.inputs["optimum"], "nodes")
        leaves = read_table(job.inputs["optimum"], "leaves")
        plain = Tree(**{column.name: column.to_numpy() for column in (*nodes, leaves["leaf"])})
    else:
        strategy = _strategy(job, game, spec, 0)
        plain = game.play_all(strategy)
    parts = []
    for threshold in thresholds:
        tree = game.play_all(_strategy(job, game, spec, threshold)) if threshold else plain
        tables = describe_tree(game, tree, secrets, lives, aim, bounds)
        if threshold:
            tables["letters_paired"] = paired(tree.costs, plain.costs)
        if not isinstance(strategy, Frequency):
            tables |= _export(job, f"trees/letters.{corpus}.{spec.label}.txt", game, tables)
        parts.append(labelled(tables, threshold=threshold))
        job.log(f"threshold {threshold}: {tree.total:,} questions for {len(words):,} words")
    if with_curve and isinstance(strategy, Frequency):
        parts.append({"letters_thresholds": threshold_curve(plain.total, strategy.changes, len(words))})
    save_tables(job, labelled(stacked(parts), corpus=corpus, strategy=spec.name))


def _strategy(job: Job, game: Game, spec: StrategySpec, threshold: int) -> Strategy:
    if spec.code:
        return user_strategy(game, start_user_code(job, spec, f"strategy '{spec.name}'").load(job.seed))
    return heuristic(game, spec.name, threshold, **spec.args)


def _export(job: Job, file: str, game: Game, tables: Tables) -> Tables:
    """Write the tree, and replay the file itself by the plain rules."""
    games = tables["games"].select("asked", "word").iter_rows()
    job.write_text(file, "".join(",".join([*asked, word]) + "\n" for asked, word in games))
    claims = tables["letters_summary"].select("total", "misses", "lost", "lives")
    check_tree(job.path(file).read_text(encoding="utf-8").splitlines(), game.words, *claims.row(0))
    checked = tree_check(file, len(game.words), claims["total"].item()).hstack(claims.drop("total"))
    return {"letters_trees": checked, **describe_top(tables["games"])}
