"""One share of a long shortlist, each opener solved or proven no better than the leaders' best."""

from collections import Counter

from guesslab._kit.stored import save_tables
from guesslab._store.job import Job
from guesslab._studies.wordle.game.contest import Contest
from guesslab._studies.wordle.game.shortlist import Shortlist, allowance_of
from guesslab._studies.wordle.game.verdicts import best_total
from guesslab._studies.wordle.stored import findings_table, read_findings
from guesslab._studies.wordle.stored_game import load_game


def run(
    job: Job, *, mode: str, max_guesses: int, budget: int | None, shortlist: Shortlist, shard: int, shards: int
) -> None:
    contest = Contest(load_game(job), mode, max_guesses, budget, progress=job.progress)
    share, to_beat = contest.shards(shortlist, shards)[shard], best_total(read_findings(job.inputs["leaders"]))
    findings = contest.challenge([share], to_beat, allowance_of(shortlist, shards))
    if len(findings) < len(share):
        job.log(f"the work of `shortlist: auto` reached {len(findings):,} of this shard's {len(share):,} openers")
    job.log(f"total to beat {to_beat}: {dict(Counter(finding.status for finding in findings))}")
    save_tables(job, {"findings": findings_table(findings)})
