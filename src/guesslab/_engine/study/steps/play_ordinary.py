"""An ordinary player's mean guesses and chance of losing for each answer, from the named openers and the best one."""

import polars as pl

from guesslab._base import limits
from guesslab._engine.lists import Opening
from guesslab._engine.ordinary import look_alikes, ordinary_play
from guesslab._engine.study.stored import stored_games
from guesslab._framework.tables import labelled, read_table, save_tables, stacked
from guesslab._store.job import Job

_TRAPS, _LOOK_ALIKES = 12, 5
_ROWS = {"answer": str, "mean": float, "lost": float, "weight": int}


def run(job: Job, *, key: dict[str, str], max_guesses: int | None, named: list[str], modules: list[str]) -> None:
    stored = stored_games(job, modules)
    game, lists = stored.game(key), stored.lists
    openings = [stored.opening(opener) for opener in named]
    if optimum := job.inputs.get("optimum"):
        best = read_table(optimum, f"{stored.STUDY}_summary").filter("auto", pl.col("total").is_not_null())
        openings += map(Opening.of, best["opener"])
    empty = pl.DataFrame(schema=_ROWS)
    parts = [labelled({"ordinary": empty}, opener="")]
    for opening in dict.fromkeys(openings):
        found = ordinary_play(game, opening, max_guesses, lambda share: job.progress(share, "an ordinary player"))
        if found is None:
            job.warn(
                f"{next(iter(key.values()))}: an ordinary player's games from {opening} are too many to follow within "
                f"{limits.ORDINARY_WORK:,} steps, so they have no rows. `ordinary: false` skips the attempt"
            )
            continue
        columns = [lists.answers, found.mean.round(12), found.lost.round(12), game.matrix.weights]
        rows = pl.DataFrame(columns, _ROWS, orient="col")
        worst = rows.with_row_index().sort("lost", "mean", descending=True, maintain_order=True).head(_TRAPS)
        beside = (look_alikes(game, opening, answer, _LOOK_ALIKES) for answer in worst["index"])
        words = pl.Series("look_alikes", [" ".join(lists.answers[other] for other in each) for each in beside])
        parts.append(
            labelled({"ordinary": rows, "traps": worst.select("answer", "mean", "lost", words)}, opener=str(opening))
        )
    save_tables(job, labelled(stored.named(stacked(parts)), **key))
