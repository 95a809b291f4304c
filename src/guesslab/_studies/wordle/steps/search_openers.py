"""Exact costs of the openers that the config names, or of the leaders by entropy."""

from guesslab._kit.stored import save_tables
from guesslab._studies.wordle.stored_game import load_game
from guesslab._studies.wordle.stored import findings_table, opener_number
from guesslab._store.job import Job
from guesslab._studies.wordle.game.contest import Contest
from guesslab._studies.wordle.game.openers import rank_openers


def run(job: Job) -> None:
    search, game = job.parameters, load_game(job)
    if "named" in search:
        answers = job.inputs["matrix"].upstream()["answers"]
        openers = [opener_number(game.lists, opener, answers) for opener in search["named"]]
    else:
        openers = rank_openers(game).guess[: search["leaders"]].tolist()
    contest = Contest(game, search["mode"], search["max_guesses"], search.get("budget"), job.threads)
    findings = contest.solve_each(openers)
    for finding in findings:
        job.log(f"{finding.opener}: {finding.status}, total {finding.total}, lower bound {finding.lower_bound}")
    save_tables(job, {"findings": findings_table(findings)})
