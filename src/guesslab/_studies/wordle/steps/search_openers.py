"""Exact costs of the openers that the config names, or of the leaders by entropy."""

from guesslab._store.job import Job
from guesslab._studies.wordle.solver.opener_search import OpenerSearch
from guesslab._studies.wordle.stored import findings_table, read_opening
from guesslab._studies.wordle.stored_game import load_game
from guesslab._study.stored import save_tables


def run(
    job: Job,
    *,
    mode: str,
    max_guesses: int,
    named: list[str] | None = None,
    leaders: int = 0,
    budget: int | None = None,
) -> None:
    game = load_game(job)
    answers = job.inputs["matrix"].upstream()["answers"]
    contest = OpenerSearch(game, mode, max_guesses, budget, job.threads, job.progress)
    openings = [read_opening(game.lists, opener, mode, answers) for opener in named or []]
    findings = contest.solve(openings or contest.leaders(leaders))
    for finding in findings:
        job.log(f"{finding.opener}: {finding.status}, total {finding.total}, lower bound {finding.lower_bound}")
    save_tables(job, {"findings": findings_table(findings)})
