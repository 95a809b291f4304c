"""An arm's tree as a file, replayed by the plain rules, and all that is read from it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np
import polars as pl

from guesslab._base.arrays import Array
from guesslab._engine.lists import Opening, WordLists, leaderboard_form
from guesslab._engine.outcome import OpenerResult
from guesslab._engine.study.stored import StoredGames
from guesslab._framework.tables import Tables, labelled
from guesslab._proofs.replay import check_tree
from guesslab._trees.costs import distribution, hardest, paired, tree_check
from guesslab._usercode.spec import StrategySpec

Games = Sequence[Sequence[str]]  # each answer's guesses
_SUMMARY = pl.Schema(
    {
        "answers": pl.Int64,
        "total": pl.Int64,
        "mean": pl.Float64,
        "max": pl.Int64,
        "over_cap": pl.Int64,
        "lower_bound": pl.Int64,
        "proven": pl.Boolean,
        "status": pl.String,
        "openers_searched": pl.Int64,
        "openers_allowed": pl.Int64,
        "searched_lower_bound": pl.Int64,
        "weight": pl.Int64,
        "openers_settled": pl.Int64,
        "max_lower_bound": pl.Int64,
    }
)


class PlayedArm(NamedTuple):
    """One that needs no search."""

    contest: Mapping[str, str]
    player: StrategySpec
    given: Opening  # empty if it chose its own
    threshold: int
    games: Games
    plain_games: Games  # without the heuristic


def describe_games(lists: WordLists, games: Games | None, cap: int | None, **search: Any) -> Tables:
    """`games` is None where the search found no tree, and `search` holds the optimum's own columns."""
    summary = {"answers": len(lists.answers), "weight": lists.weight, **search}
    if games is None:
        return {"summary": pl.DataFrame([summary], _SUMMARY)}
    costs = _costs_of(games)
    weights = np.array(lists.weights or [1] * len(games), np.int64)
    total = int(costs @ weights)
    summary |= {"total": total, "mean": total / lists.weight, "max": int(costs.max())}
    summary |= {"over_cap": int((costs > cap).sum()) if cap else 0}
    path = [" ".join(game) for game in games]
    paths = pl.DataFrame({"answer": lists.answers, "depth": costs, "path": path, "weight": weights})
    solved = distribution(costs, "guesses").with_columns(weight=np.bincount(costs, weights).astype(np.int64))
    return {
        "summary": pl.DataFrame([summary], _SUMMARY),
        "paths": paths,
        "distribution": solved.filter(pl.col("guesses") > 0),
        "hardest": hardest(paths, "depth"),
    }


def describe_search(
    stored: StoredGames, cap: int | None, searched: Sequence[OpenerResult], opener: str, **columns: Any
) -> Tables:
    """The arm of the first of these results. `opener` is as the config has it."""
    best, lists, job = searched[0], stored.lists, stored.job
    unsettled = sum(result.unsettled for result in searched)
    usual = {
        "lower_bound": best.lower_bound,
        "proven": best.proven,
        "status": best.status,
        "openers_searched": len(searched),
        "openers_settled": len(searched) - unsettled,
        "openers_allowed": len(lists.guesses),
    }
    job.log(f"best of {len(searched):,} openers: {best.opener}, {best.status}, total {best.total}")
    if opener == "auto" and unsettled:
        advice = f"raise `{stored.STUDY}.budget`"
        job.warn(f"the work ran out for {unsettled:,} of {len(searched):,} openers searched; {advice}")
    tables = describe_games(lists, best.tree, cap, **usual | columns)
    return labelled(tables, opener=best.opener, auto=opener == "auto", threshold=0)


def export_tree(
    stored: StoredGames, contest: Mapping[str, str], names: Sequence[str], games: Games, total: int, cap: int | None
) -> Tables:
    """Write the tree, and replay the file itself, which must confirm the `total` that the play or search counted."""
    # An opener may hold a slash.
    safe = ("".join(c if c.isalnum() or c in "-_," else quote(c, safe="") for c in name) for name in names)
    file = f"trees/{'.'.join([stored.STUDY, *contest.values(), *safe])}.txt"
    job, lists = stored.job, stored.lists
    job.write_text(file, leaderboard_form(games))
    written = [line.split(",") for line in job.path(file).read_text(encoding="utf-8").splitlines()]
    check_tree(written, lists.answers, lists.numbers, stored.plain_rules(contest), total, cap, lists.weight_of)
    job.log(f"{file}: {total:,} guesses for {len(games):,} answers")
    return {"trees": tree_check(file, len(games), total)}


def export_arm(stored: StoredGames, cap: int | None, arm: PlayedArm, total: int) -> Tables:
    lists, games, named = stored.lists, arm.games, str(arm.given)
    names = [arm.player.label, "the-word-auto" if named == "auto" else named or "auto", f"t{arm.threshold}"]
    tables = describe_games(lists, games, cap) | export_tree(stored, arm.contest, names, games, total, None)
    if arm.threshold:
        costs, plain = _costs_of(games), _costs_of(arm.plain_games)
        by_weight = int((costs - plain) @ (lists.weights or [1] * len(games))) / lists.weight
        tables["paired"] = paired(costs, plain).with_columns(mean_difference=by_weight)
    key = {**arm.contest, "strategy": arm.player.name, "opener": named or games[0][0]}
    return labelled(stored.named(tables), **key, auto=not named, threshold=arm.threshold)


def _costs_of(games: Games) -> Array:
    return np.array(list(map(len, games)))
