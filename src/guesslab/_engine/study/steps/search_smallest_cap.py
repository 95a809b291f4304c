"""The `smallest-cap` arm of one contest, from each opener."""

from typing import Any

from guesslab._engine.outcome import Terms, verdict_of
from guesslab._engine.smallest_cap import SmallestCap
from guesslab._engine.strategies import SMALLEST_CAP
from guesslab._engine.study.stored import stored_games
from guesslab._engine.study.tables import describe_search, export_tree
from guesslab._framework.tables import labelled, save_tables, stacked
from guesslab._store.job import Job


def run(
    job: Job,
    *,
    contest: dict[str, str],
    max_guesses: int | None,
    openers: list[str],
    terms: dict[str, dict[str, Any]],
    modules: list[str],
) -> None:
    """`terms` has those of `auto` and those of a `named` opener."""
    stored = stored_games(job, modules)
    game = stored.game(contest)
    parts, exported = [], set()
    for opener in sorted(openers, key=lambda opener: opener != "auto"):
        opening = stored.opening(opener)
        search = SmallestCap(game, Terms(**terms["named" if opening else "auto"]), job.threads, job.progress)
        results = search.run([opening] if opening else [])
        best = results[0]
        assert best.tree and best.total
        proven = search.at_least == search.cap and verdict_of(results, len(game.lists.guesses)).settled
        columns = {"proven": proven, "status": "exact" if proven else "budget", "max_lower_bound": search.at_least}
        parts.append(describe_search(stored, max_guesses, results, opener, **columns))
        if best.opener not in exported:
            exported.add(best.opener)
            checked = export_tree(stored, contest, [SMALLEST_CAP, best.opener], best.tree, best.total, search.cap)
            parts.append(labelled(checked, opener=best.opener, auto=False, threshold=0))
    save_tables(job, labelled(stored.named(stacked(parts)), **contest, strategy=SMALLEST_CAP))
