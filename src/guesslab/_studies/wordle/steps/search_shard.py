"""One share of a long shortlist, each opener solved or proven no better than the leaders' best."""

from collections import Counter

from guesslab._kit.stored import save_tables
from guesslab._studies.wordle.stored_game import load_game
from guesslab._studies.wordle.stored import findings_table, read_findings
from guesslab._store.job import Job
from guesslab._studies.wordle.game.contest import Contest
from guesslab._studies.wordle.game.openers import rank_openers
from guesslab._studies.wordle.game.shortlist import shard_of
from guesslab._studies.wordle.game.verdicts import best_total


def run(job: Job) -> None:
    search, game = job.parameters, load_game(job)
    ranked = rank_openers(game).guess.tolist()
    openers = shard_of(ranked, game.lists.guesses, search["shortlist"], search["shard"], search["shards"])
    to_beat = best_total(read_findings(job.inputs["leaders"]))
    findings = Contest(game, search["mode"], search["max_guesses"], search["budget"]).challenge([openers], to_beat)
    job.log(f"total to beat {to_beat}: {dict(Counter(finding.status for finding in findings))}")
    save_tables(job, {"findings": findings_table(findings)})
