"""Exact costs of the openers that the config names, or of the leaders by entropy."""

from guesslab._kit.stored import save_tables
from guesslab._store.job import Job
from guesslab._studies.wordle.game.contest import Contest
from guesslab._studies.wordle.game.openers import rank_openers
from guesslab._studies.wordle.stored import findings_table, opener_number
from guesslab._studies.wordle.stored_game import load_game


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
    if named:
        answers = job.inputs["matrix"].upstream()["answers"]
        openers = [opener_number(game.lists, opener, answers) for opener in named]
    else:
        openers = rank_openers(game).guess[:leaders].tolist()
    contest = Contest(game, mode, max_guesses, budget, job.threads)
    findings = contest.solve_each(openers)
    for finding in findings:
        job.log(f"{finding.opener}: {finding.status}, total {finding.total}, lower bound {finding.lower_bound}")
    save_tables(job, {"findings": findings_table(findings)})
