"""One share of the rest of a shortlist, each opener solved or proven worse than the first round's best."""

from collections import Counter
from typing import Any

from guesslab._engine.openers import OpenerSearch
from guesslab._engine.outcome import Terms
from guesslab._engine.study.stored import read_results, save_results, stored_games
from guesslab._store.job import Job

# Threads search these, and unlike jobs they share their preparation. The number is fixed, so cores change no result.
_PARTS = 4


def run(
    job: Job, *, contest: dict[str, str], terms: dict[str, Any], shard: int, shards: int, modules: list[str]
) -> None:
    known = read_results(job.inputs["leaders"])
    search = OpenerSearch(stored_games(job, modules).game(contest), Terms(**terms), job.threads, job.progress, known)
    parts = search.shards(shards * _PARTS)
    share = parts[shard::shards]
    search.search_shards(share, among=len(parts))
    before = {result.opener for result in known}
    results = [result for result in search.results if result.opener not in before]
    statuses = dict(Counter(result.status for result in results))
    job.log(f"{len(results):,} of {sum(map(len, share)):,} openers: {statuses}")
    save_results(job, results)
