"""Gather the searches of one list and mode into the `optimal` arm."""

import polars as pl

from guesslab._checker.wordle import check_tree, score
from guesslab._store.job import Job
from guesslab._studies.wordle.game.lists import WordLists
from guesslab._studies.wordle.solver.opener_result import OpenerResult, best_first
from guesslab._studies.wordle.stored import findings_table, lists_from_matrix, read_findings
from guesslab._studies.wordle.tables import describe_games, tree_file
from guesslab._study.stored import save_tables
from guesslab._study.tables import Tables, labelled, stacked
from guesslab._trees.costs import tree_check, tree_top


def run(job: Job, *, name: str, mode: str, max_guesses: int, openers: list[str]) -> None:
    lists = lists_from_matrix(job.inputs["matrix"])
    named = read_findings(job.inputs["named"]) if "named" in job.inputs else []
    searches = (search for role, search in job.inputs.items() if role not in ("matrix", "named"))
    found = [finding for search in searches for finding in read_findings(search)]
    # An opener that is both named and shortlisted has two findings, and the sharper one stands for both.
    sharpest = {finding.opener: finding for finding in reversed(best_first(named + found))}
    named = [sharpest[finding.opener] for finding in named]
    shortlist, everyone = best_first(sharpest[finding.opener] for finding in found), best_first(sharpest.values())
    waiting = iter(named)
    parts = [
        _describe(job, lists, max_guesses, shortlist if opener == "auto" else [next(waiting)], auto=opener == "auto")
        for opener in openers
    ]
    parts += [_export(job, lists, name, mode, max_guesses, finding) for finding in everyone if finding.tree]
    verdicts = findings_table(everyone).select(
        "opener", "total", "lower_bound", (pl.col("status") == "exact").alias("proven"), "status"
    )
    tables = {"wordle_optimal": verdicts}
    if everyone[0].tree:
        games = [game.split(",") for game in everyone[0].tree.splitlines()]
        tables["tree_top"] = tree_top({game[-1]: game for game in games}, score)
    arm = {"list": name, "mode": mode}
    save_tables(job, labelled(stacked(parts), **arm, strategy="optimal") | labelled(tables, **arm))


def _describe(job: Job, lists: WordLists, cap: int, searched: list[OpenerResult], auto: bool) -> Tables:
    best = searched[0]
    bounds = [finding.lower_bound for finding in searched if finding.lower_bound]
    tables = describe_games(
        lists,
        best.tree.splitlines() if best.tree else None,
        cap,
        lower_bound=best.lower_bound,
        proven=best.status == "exact",
        status=best.status,
        openers_searched=len(searched),
        openers_settled=sum(finding.status != "budget" for finding in searched),
        openers_allowed=len(lists.guesses),
        searched_lower_bound=min(bounds, default=None),
    )
    job.log(f"best of {len(searched):,} openers: {best.opener}, {best.status}, total {best.total}")
    if auto and (unsettled := sum(finding.status == "budget" for finding in searched)):
        job.warn(f"the work ran out for {unsettled:,} of {len(searched):,} openers searched; raise `wordle.budget`")
    return labelled(tables, opener=best.opener, auto=auto, threshold=0)


def _export(job: Job, lists: WordLists, name: str, mode: str, cap: int, finding: OpenerResult) -> Tables:
    """Write the tree, and replay the file itself by the plain rules."""
    assert finding.tree is not None
    assert finding.total is not None
    file = tree_file(name, mode, "optimal", finding.opener)
    job.write_text(file, finding.tree)
    games = job.path(file).read_text(encoding="utf-8").splitlines()
    check_tree(games, lists.answers, set(lists.guesses), mode, finding.total, cap, lists.weight_of)
    record = {"wordle_trees": tree_check(file, len(games), finding.total)}
    return labelled(record, opener=finding.opener, auto=False, threshold=0)
