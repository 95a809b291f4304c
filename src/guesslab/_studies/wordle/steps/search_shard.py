"""One share of the rest of a shortlist, each opener solved or proven worse than the first round's best."""

from collections import Counter
from typing import Any

from guesslab._store.job import Job
from guesslab._studies.wordle.solver.opener_search import OpenerSearch, Terms
from guesslab._studies.wordle.stored import load_game, read_results, save_results

# Threads search these, and unlike jobs they share their preparation. The number is fixed, so cores change no result.
_PARTS = 4


def run(job: Job, *, terms: dict[str, Any], shard: int, shards: int) -> None:
    known = read_results(job.inputs["leaders"])
    search = OpenerSearch(load_game(job), Terms(**terms), job.threads, job.progress, known)
    parts = search.shards(shards * _PARTS)
    share = parts[shard::shards]
    search.search_shards(share, among=len(parts))
    before = {result.opener for result in known}
    results = [result for result in search.results if result.opener not in before]
    statuses = dict(Counter(result.status for result in results))
    job.log(f"{len(results):,} of {sum(map(len, share)):,} openers: {statuses}")
    save_results(job, results)
