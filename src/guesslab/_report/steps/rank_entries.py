"""The leaderboard's table, for every contest that a user's code has entered."""

import importlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import polars as pl

from guesslab._report.leaderboard.ranking import Entrant, rank
from guesslab._store.job import Job
from guesslab._study.standings import Standings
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


def run(job: Job, *, headlines: dict[str, str], modules: list[str]) -> None:
    rows = []
    for (study, headline), module in zip(headlines.items(), modules, strict=True):
        rows += list(_rows(job, study, headline, importlib.import_module(module).STANDINGS))
    table = pl.DataFrame(rows, _COLUMNS)
    save_tables(job, {"leaderboard": table})
    write_csv(table, job.path("tables/leaderboard.csv"))


def _rows(job: Job, study: str, headline: str, standings: Standings) -> Iterator[dict[str, Any]]:
    contests = defaultdict[str, dict[str, Entrant]](dict)
    for artefact in (artefact for role, artefact in job.inputs.items() if role.startswith(f"{study} ")):
        parameters = artefact.manifest["parameters"]
        call = parameters["call"]
        for contest in standings.contests(parameters):
            contests[contest][call["name"]] = Entrant(call.get("submission", call["name"]), failure_of(artefact))
    tables = read_tables([job.inputs[study]], lambda name: name == headline)  # none if every arm failed
    scores = list(standings.scores(tables[headline])) if tables else []
    about = {"study": study, "measure": standings.measure, "higher_is_better": standings.higher_is_better}
    for contest, entrants in contests.items():
        rows = rank([score for score in scores if score.contest == contest], entrants, standings.higher_is_better)
        yield from (about | {"contest": contest} | row for row in rows)
