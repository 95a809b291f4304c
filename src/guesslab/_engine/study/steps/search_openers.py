"""The exact totals of the openers that the config names, or the first round of a shortlist's search."""

from typing import Any

from guesslab._engine.openers import OpenerSearch
from guesslab._engine.outcome import Terms
from guesslab._engine.study.stored import save_results, stored_games
from guesslab._store.job import Job


def run(job: Job, *, contest: dict[str, str], terms: dict[str, Any], named: list[str], modules: list[str]) -> None:
    stored = stored_games(job, modules)
    search = OpenerSearch(stored.game(contest), Terms(**terms), job.threads, job.progress)
    search.first_round([stored.opening(opener) for opener in named])
    for result in search.results:
        job.log(f"{result.opener}: {result.status}, total {result.total}, lower bound {result.lower_bound}")
    save_results(job, search.results)
