"""The exact totals of the openers that the config names, or the first round of a shortlist's search."""

from typing import Any

from guesslab._store.job import Job
from guesslab._studies.wordle.solver.opener_search import OpenerSearch, Terms
from guesslab._studies.wordle.stored import load_game, read_opening, save_results


def run(job: Job, *, terms: dict[str, Any], named: list[str]) -> None:
    game = load_game(job)
    search = OpenerSearch(game, Terms(**terms), job.threads, job.progress)
    search.first_round([read_opening(job, game.lists, opener) for opener in named])
    for result in search.results:
        job.log(f"{result.opener}: {result.status}, total {result.total}, lower bound {result.lower_bound}")
    save_results(job, search.results)
