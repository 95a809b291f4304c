"""One share of a long shortlist, each opener solved or proven no better than the leaders' best."""

from collections import Counter

from guesslab._store.job import Job
from guesslab._studies.wordle.solver.opener_result import best_total
from guesslab._studies.wordle.solver.opener_search import OpenerSearch
from guesslab._studies.wordle.solver.shortlist import Shortlist, allowance_of
from guesslab._studies.wordle.stored import findings_table, read_findings
from guesslab._studies.wordle.stored_game import load_game
from guesslab._study.stored import save_tables


def run(
    job: Job, *, mode: str, max_guesses: int, budget: int | None, shortlist: Shortlist, shard: int, shards: int
) -> None:
    contest = OpenerSearch(load_game(job), mode, max_guesses, budget, progress=job.progress)
    share, to_beat = contest.shards(shortlist, shards)[shard], best_total(read_findings(job.inputs["leaders"]))
    findings = contest.challenge([share], to_beat, allowance_of(shortlist, shards))
    if len(findings) < len(share):
        job.log(f"the work of `shortlist: auto` reached {len(findings):,} of this shard's {len(share):,} openers")
    job.log(f"total to beat {to_beat}: {dict(Counter(finding.status for finding in findings))}")
    save_tables(job, {"findings": findings_table(findings)})
