"""Gather the searches of one contest into the `optimal` arm."""

from math import inf

import polars as pl

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._engine.outcome import COLUMNS, LEADERS, best_first, rows_of, verdict_of
from guesslab._engine.strategies import OPTIMAL
from guesslab._engine.study.stored import read_results, stored_games
from guesslab._engine.study.tables import describe_search, export_tree
from guesslab._framework.tables import labelled, read_table, save_tables, stacked
from guesslab._store.job import Job
from guesslab._trees.costs import tree_top


def run(job: Job, *, contest: dict[str, str], max_guesses: int | None, openers: list[str], modules: list[str]) -> None:
    stored = stored_games(job, modules)
    searches = {role: read_results(each) for role, each in job.inputs.items() if role not in ("matrix", "ranking")}
    if max_guesses is None and any(each.status == "impossible" for found in searches.values() for each in found):
        raise GuesslabError(f"some games take more than {limits.LONGEST_GAME:,} guesses, which is the search's limit")
    # An opener that is both named and shortlisted has two results, and the sharper one stands for both.
    everyone = best_first(result for results in searches.values() for result in results)
    everyone = best_first({result.opening: result for result in reversed(everyone)}.values())
    shortlisted = {result.opening for role, results in searches.items() if role != "named" for result in results}
    parts = []
    for opener in openers:
        own = shortlisted if opener == "auto" else {stored.opening(opener)}
        searched = [each for each in everyone if each.opening in own]
        bound = verdict_of(searched, len(stored.lists.guesses)).lower_bound
        parts.append(describe_search(stored, max_guesses, searched, opener, searched_lower_bound=bound))
    leaders = read_table(job.inputs["ranking"], f"{stored.STUDY}_openers")["word"].head(LEADERS).to_list()
    wanted = {*leaders, *(result.opener for result in searches.get("named", ()))}
    tenth = everyone[:LEADERS][-1].total or inf
    for result in everyone:
        if result.tree and result.total and (result.total <= tenth or result.opener in wanted):
            checked = export_tree(stored, contest, [OPTIMAL, result.opener], result.tree, result.total, max_guesses)
            parts.append(labelled(checked, opener=result.opener, auto=False, threshold=0))
    tables = stored.named({"optimal": pl.DataFrame(rows_of(everyone), COLUMNS, orient="row")})
    if best := everyone[0].tree:
        reply = stored.plain_rules(contest).reply
        games = {game[-1]: game for game in best}
        tables["tree_top"] = tree_top(games, lambda guess, answer: str(reply(guess, answer)), stored.lists.weight_of)
    save_tables(job, labelled(stored.named(stacked(parts)), **contest, strategy=OPTIMAL) | labelled(tables, **contest))
