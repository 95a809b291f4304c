"""The values of the first moves, which all agents of one list and mode are graded against."""

from contextlib import nullcontext

from guesslab._engine.first_moves import FirstMoves
from guesslab._engine.study.stored import save_results
from guesslab._store.job import Job
from guesslab._studies.wordle.stored import WordleGames


def run(job: Job, *, mode: str, max_guesses: int, budget: int | None) -> None:
    first_moves = FirstMoves(
        WordleGames(job).game({"mode": mode}),
        max_guesses,
        "auto",
        job.threads,
        progress=lambda: nullcontext(job.progress),
        recall=lambda game, terms, search: search(),
    )
    save_results(job, first_moves.search(1, budget).results)
