"""One strategy on every word of one corpus, at each of the given thresholds."""

from typing import Any

import numpy as np

from guesslab._base.splitmix import Stream
from guesslab._framework.tables import Tables, labelled, read_table, save_tables, stacked
from guesslab._store.job import Job
from guesslab._studies.letters.game.game import LetterGame, PlainPlay
from guesslab._studies.letters.game.strategies import STRATEGIES, play_heuristic
from guesslab._studies.letters.game.user import user_strategy
from guesslab._studies.letters.rules import check_tree
from guesslab._studies.letters.stored import read_game, read_tree, tree_tables
from guesslab._studies.letters.tables import describe_top, describe_tree
from guesslab._trees.costs import paired, threshold_curve, tree_check
from guesslab._usercode.loading import start_user_code
from guesslab._usercode.spec import StrategySpec


def run(job: Job, *, corpus: str, player: dict[str, Any], thresholds: list[int], repetitions: int, lives: int) -> None:
    """The input `tree` is a search's, or that which an earlier job played with this strategy."""
    game = read_game(job.inputs["corpus"])
    spec = StrategySpec(**player)
    record = None if spec.code else STRATEGIES[spec.name]
    aim = record.aim if record else None
    has_threshold = record and record.has_threshold
    stream = Stream(job.seed, 0)
    secrets = np.array([stream.below(len(game.words)) for _ in range(repetitions)])
    plain = read_tree(job.inputs["tree"]) if "tree" in job.inputs else _play(job, game, spec)
    bounds = dict(read_table(job.inputs["tree"], "bounds").iter_rows()) if aim else None
    parts = []
    for threshold in thresholds:
        tree = plain.at(threshold)
        tables = describe_tree(game, tree, secrets, lives, aim, bounds)
        if threshold:
            tables["letters_paired"] = paired(tree.costs, plain.tree.costs)
        if aim == "lost":
            tables["letters_lives"] = read_table(job.inputs["tree"], "lives")
        if not has_threshold:
            tables |= _export(job, f"trees/letters.{corpus}.{spec.label}.txt", game, tables)
        parts.append(labelled(tables, threshold=threshold))
        job.log(f"threshold {threshold}: {tree.total:,} questions for {len(game.words):,} words")
    if has_threshold and "tree" not in job.inputs:
        parts.append({"letters_thresholds": threshold_curve(plain.tree.total, plain.changes, len(game.words))})
        save_tables(job, tree_tables(game, plain))
    save_tables(job, labelled(stacked(parts), corpus=corpus, strategy=spec.name))


def _play(job: Job, game: LetterGame, spec: StrategySpec) -> PlainPlay:
    if not spec.code:
        return play_heuristic(game, spec.name)
    code = start_user_code(job, spec, f"strategy '{spec.name}'").load(job.seed)
    return PlainPlay.with_nothing_to_skip(game.play_all(user_strategy(game, code)))


def _export(job: Job, file: str, game: LetterGame, tables: Tables) -> Tables:
    """Write the tree, and replay the file itself by the plain rules."""
    games = tables["games"].select("asked", "word").iter_rows()
    job.write_text(file, "".join(",".join([*asked, word]) + "\n" for asked, word in games))
    claims = tables["letters_summary"].select("total", "misses", "lost", "lives")
    check_tree(job.path(file).read_text(encoding="utf-8").splitlines(), game.words, *claims.row(0))
    checked = tree_check(file, len(game.words), claims["total"].item()).hstack(claims.drop("total"))
    return {"letters_trees": checked, **describe_top(tables["games"])}
