"""Gather the searches of one list and mode into the `optimal` arm."""

import polars as pl

from guesslab._checker.wordle import check_tree, score
from guesslab._store.job import Job
from guesslab._studies.wordle.game.lists import WordLists
from guesslab._studies.wordle.game.strategies import OPTIMAL
from guesslab._studies.wordle.solver.opener_result import OpenerResult, best_first, proven_ranks, verdict_of
from guesslab._studies.wordle.stored import lists_from_matrix, read_opening, read_results
from guesslab._studies.wordle.tables import describe_games, tree_file
from guesslab._study.stored import save_tables
from guesslab._study.tables import Tables, labelled, stacked
from guesslab._trees.costs import tree_check, tree_top

_COLUMNS = {"opener": str, "total": int, "lower_bound": int, "proven": bool, "status": str, "rank": int}


def run(job: Job, *, name: str, mode: str, max_guesses: int, openers: list[str]) -> None:
    lists = lists_from_matrix(job.inputs["matrix"])
    searches = {role: read_results(search) for role, search in job.inputs.items() if role != "matrix"}
    # An opener that is both named and shortlisted has two results, and the sharper one stands for both.
    everyone = best_first(result for results in searches.values() for result in results)
    sharpest = {result.opener: result for result in reversed(everyone)}
    everyone = best_first(sharpest.values())
    shortlisted = {result.opener for role, results in searches.items() if role != "named" for result in results}
    parts = []
    for opener in openers:
        names = shortlisted if opener == "auto" else {lists.written(read_opening(job, lists, opener))}
        parts.append(_describe(job, lists, max_guesses, [each for each in everyone if each.opener in names], opener))
    parts += [_export(job, lists, name, mode, max_guesses, result) for result in everyone if result.tree]
    ranks = proven_ranks(everyone)
    rows = [
        (each.opener, each.total, each.lower_bound, each.proven, each.status, ranks.get(each.opener))
        for each in everyone
    ]
    tables = {"wordle_optimal": pl.DataFrame(rows, _COLUMNS, orient="row")}
    if everyone[0].tree:
        games = [game.split(",") for game in everyone[0].tree.splitlines()]
        tables["tree_top"] = tree_top({game[-1]: game for game in games}, score, lists.weight_of)
    contest = {"list": name, "mode": mode}
    save_tables(job, labelled(stacked(parts), **contest, strategy=OPTIMAL) | labelled(tables, **contest))


def _describe(job: Job, lists: WordLists, cap: int, searched: list[OpenerResult], opener: str) -> Tables:
    best = searched[0]
    unsettled = sum(result.unsettled for result in searched)
    tables = describe_games(
        lists,
        best.tree.splitlines() if best.tree else None,
        cap,
        lower_bound=best.lower_bound,
        proven=best.proven,
        status=best.status,
        openers_searched=len(searched),
        openers_settled=len(searched) - unsettled,
        openers_allowed=len(lists.guesses),
        searched_lower_bound=verdict_of(searched, len(lists.guesses)).lower_bound,
    )
    job.log(f"best of {len(searched):,} openers: {best.opener}, {best.status}, total {best.total}")
    if opener == "auto" and unsettled:
        job.warn(f"the work ran out for {unsettled:,} of {len(searched):,} openers searched; raise `wordle.budget`")
    return labelled(tables, opener=best.opener, auto=opener == "auto", threshold=0)


def _export(job: Job, lists: WordLists, name: str, mode: str, cap: int, result: OpenerResult) -> Tables:
    """Write the tree, and replay the file itself by the plain rules."""
    assert result.tree is not None
    assert result.total is not None
    file = tree_file(name, mode, OPTIMAL, result.opener)
    job.write_text(file, result.tree)
    games = job.path(file).read_text(encoding="utf-8").splitlines()
    check_tree(games, lists.answers, set(lists.guesses), mode, result.total, cap, lists.weight_of)
    record = {"wordle_trees": tree_check(file, len(games), result.total)}
    return labelled(record, opener=result.opener, auto=False, threshold=0)
