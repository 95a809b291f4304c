"""One share of a long shortlist, each opener solved or proven no better than the leaders' best."""

from collections import Counter

from guesslab._kit.stored import save_tables
from guesslab._store.job import Job
from guesslab._studies.wordle.game.contest import Contest
from guesslab._studies.wordle.game.openers import rank_openers
from guesslab._studies.wordle.game.shortlist import shard_of
from guesslab._studies.wordle.game.verdicts import best_total
from guesslab._studies.wordle.stored import findings_table, read_findings
from guesslab._studies.wordle.stored_game import load_game


def run(
    job: Job, *, mode: str, max_guesses: int, budget: int | None, shortlist: int | str, shard: int, shards: int
) -> None:
    game = load_game(job)
    ranked = rank_openers(game).guess.tolist()
    openers = shard_of(ranked, game.lists.guesses, shortlist, shard, shards)
    to_beat = best_total(read_findings(job.inputs["leaders"]))
    findings = Contest(game, mode, max_guesses, budget).challenge([openers], to_beat)
    job.log(f"total to beat {to_beat}: {dict(Counter(finding.status for finding in findings))}")
    save_tables(job, {"findings": findings_table(findings)})
