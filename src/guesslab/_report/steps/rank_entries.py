"""The leaderboard's table, for every contest that a user's code has entered."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import polars as pl

from guesslab._report.leaderboard.ranking import Entrant, rank
from guesslab._store.job import Job
from guesslab._study.results import results_class
from guesslab._study.stored import read_tables, save_tables
from guesslab._study.tables import write_csv
from guesslab._usercode.results import failure_of

_COLUMNS = pl.Schema(
    {
        "study": pl.String,
        "contest": pl.String,
        "entry": pl.String,
        "rank": pl.Int64,
        "score": pl.Float64,
        "status": pl.String,
        "message": pl.String,
        "kind": pl.String,
        "se": pl.Float64,
        "best_rank": pl.Int64,
        "worst_rank": pl.Int64,
        "measure": pl.String,
        "higher_is_better": pl.Boolean,
    }
)


def run(job: Job, *, entries: dict[str, dict[str, list[str]]], modules: list[str]) -> None:
    """`entries` gives, for each study, the inputs that played users' code, with their contests."""
    rows = [
        row for study, module in zip(entries, modules, strict=True) for row in _rows(job, study, entries[study], module)
    ]
    table = pl.DataFrame(rows, _COLUMNS)
    save_tables(job, {"leaderboard": table})
    write_csv(table, job.path("tables/leaderboard.csv"))


def _rows(job: Job, study: str, entries: dict[str, list[str]], module: str) -> Iterator[dict[str, Any]]:
    contests = defaultdict[str, dict[str, Entrant]](dict)
    for role, entered in entries.items():
        player = job.inputs[role].manifest["parameters"]["player"]
        for contest in entered:
            stem = player["code"].get("submission", player["name"])
            contests[contest][player["name"]] = Entrant(stem, failure_of(job.inputs[role]))
    players = [artefact for role, artefact in job.inputs.items() if role.startswith(f"{study} ")]
    results = results_class(module)(read_tables(players, lambda name: name.startswith(f"{study}_")))
    scores = list(results.scores())
    about = {"study": study, "measure": results.MEASURE, "higher_is_better": results.HIGHER_IS_BETTER}
    for contest, entrants in contests.items():
        rows = rank([score for score in scores if score.contest == contest], entrants, results.HIGHER_IS_BETTER)
        yield from (about | {"contest": contest} | row for row in rows)
