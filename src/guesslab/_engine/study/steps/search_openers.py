"""The search of the openers that the config names, or of a shortlist. If jobs share that, only its first round."""

from collections import Counter
from typing import Any

from guesslab._engine.openers import OpenerSearch
from guesslab._engine.outcome import Terms
from guesslab._engine.study.stored import save_results, stored_games
from guesslab._store.job import Job


def run(
    job: Job, *, contest: dict[str, str], terms: dict[str, Any], named: list[str], shared: bool, modules: list[str]
) -> None:
    stored = stored_games(job, modules)
    search = OpenerSearch(stored.game(contest), Terms(**terms), job.threads, job.progress)
    (search.first_round if shared else search.run)([stored.opening(opener) for opener in named])
    results = search.results
    for result in results:
        if result.total or result.unsettled:
            job.log(f"{result.opener}: {result.status}, total {result.total}, lower bound {result.lower_bound}")
    job.log(f"{len(results):,} openers: {dict(Counter(result.status for result in results))}")
    save_results(job, results)
