"""The leaderboard's table, for every contest that a user's code has entered."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import polars as pl

from guesslab._framework.results import Score, results_class
from guesslab._framework.tables import read_tables, save_tables, write_csv
from guesslab._store.job import Job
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


class Entrant(NamedTuple):
    stem: str  # its name where no other row has that
    failure: Mapping[str, str] | None


def rank(scores: Sequence[Score], entrants: Mapping[str, Entrant], higher_is_better: bool) -> list[dict[str, Any]]:
    """Best first, and failures last. Built-in players and bounds are marks, which take no entrant's place."""
    sign = -1 if higher_is_better else 1
    field = [score for score in scores if score.name in entrants and not score.bound]
    rows = []
    for score in sorted(scores, key=lambda score: (sign * score.score, not score.bound, score in field, score.name)):
        kind = "entry" if score in field else "bound" if score.bound else "built-in"
        row = {"entry": score.name, "score": score.score, "se": score.se, "message": score.message or None}
        rows.append(row | {"status": "ok", "kind": kind} | (_places(score, field, sign) if kind == "entry" else {}))
    rows += [{"entry": name, "kind": "entry", **failure} for name, (_, failure) in entrants.items() if failure]
    wanted = [entrants[str(row["entry"])].stem if row["kind"] == "entry" else row["entry"] for row in rows]
    claims = Counter(wanted)
    return [row | {"entry": name} if claims[name] == 1 else row for row, name in zip(rows, wanted, strict=True)]


def _places(own: Score, field: Sequence[Score], sign: int) -> dict[str, int]:
    """Ties share a rank. A difference within two of its standard errors leaves the order of two entries open."""
    others = [other for other in field if other is not own]
    leads = [(sign * (own.score - other.score), 2 * math.hypot(own.se or 0, other.se or 0)) for other in others]
    return {
        "rank": 1 + sum(lead > 0 for lead, _ in leads),
        "best_rank": 1 + sum(lead > margin for lead, margin in leads),
        "worst_rank": 1 + sum(lead > 0 or -lead < margin for lead, margin in leads),
    }
