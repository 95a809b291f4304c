"""One share of the rest of a shortlist, each opener solved or proven worse than the first round's best."""

from collections import Counter
from typing import Any

from guesslab._store.job import Job
from guesslab._studies.wordle.solver.opener_search import OpenerSearch, Terms
from guesslab._studies.wordle.stored import load_game, read_results, save_results


def run(job: Job, *, terms: dict[str, Any], shard: int, shards: int) -> None:
    known = read_results(job.inputs["leaders"])
    search = OpenerSearch(load_game(job), Terms(**terms), progress=job.progress, known=known)
    share = search.shards(shards)[shard]
    search.search_shards([share], among=shards)
    before = {result.opener for result in known}
    results = [result for result in search.results if result.opener not in before]
    job.log(f"{len(results):,} of {len(share):,} openers: {dict(Counter(result.status for result in results))}")
    save_results(job, results)
