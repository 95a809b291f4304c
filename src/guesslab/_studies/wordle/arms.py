"""An arm that needs no search: its tree as a file, replayed by the plain rules, and its tables."""

from typing import NamedTuple

from guesslab._checker.wordle import check_tree
from guesslab._store.job import Job
from guesslab._studies.wordle.game.lists import WordLists
from guesslab._studies.wordle.tables import costs_of, describe_games, tree_file
from guesslab._study.tables import Tables, labelled
from guesslab._trees.costs import paired, tree_check
from guesslab._usercode.spec import StrategySpec


class PlayedArm(NamedTuple):
    list_name: str
    mode: str
    player: StrategySpec
    named: str  # the opener that it was given, or "" if it chose its own
    threshold: int
    games: list[str]
    plain_games: list[str]  # without the heuristic


def export(job: Job, lists: WordLists, cap: int, arm: PlayedArm, total: int) -> Tables:
    """`total` is what the play itself counted, which the replay must confirm."""
    games = arm.games
    opener = arm.named or games[0].partition(",")[0]
    in_name = "the-word-auto" if arm.named == "auto" else arm.named or "auto"
    file = tree_file(arm.list_name, arm.mode, arm.player.label, in_name, f"t{arm.threshold}")
    check_tree(games, lists.answers, set(lists.guesses), arm.mode, total, None, lists.weight_of)
    job.write_text(file, "\n".join(games) + "\n")
    job.log(f"{file}: {total:,} guesses for {len(games):,} answers")
    tables = describe_games(lists, games, cap)
    tables["wordle_trees"] = tree_check(file, len(games), total)
    if arm.threshold:
        costs = costs_of(games)
        plain = costs_of(arm.plain_games)
        by_weight = int((costs - plain) @ (lists.weights or [1] * len(games))) / lists.weight
        tables["wordle_paired"] = paired(costs, plain).with_columns(mean_difference=by_weight)
    key = {"list": arm.list_name, "mode": arm.mode, "strategy": arm.player.name, "opener": opener}
    return labelled(tables, **key, auto=not arm.named, threshold=arm.threshold)
