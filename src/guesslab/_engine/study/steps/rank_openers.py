"""Statistics of every allowed word as a first guess."""

import polars as pl

from guesslab._engine.splits import rank_openers
from guesslab._engine.study.stored import stored_games
from guesslab._framework.tables import digest, labelled, save_tables
from guesslab._store.job import Job


def run(job: Job, *, key: dict[str, str], modules: list[str]) -> None:
    stored = stored_games(job, modules)
    lists, ranked = stored.lists, rank_openers(stored.game(key))
    columns = {
        "word": pl.Series(lists.guesses).gather(ranked.guess),
        "entropy": ranked.entropy.round(10),
        "buckets": ranked.classes,
        "min": ranked.smallest,
        "mean": len(lists.answers) / ranked.classes,
        "max": ranked.largest,
    }
    sizes = {"answers": len(lists.answers), "guesses": len(lists.guesses), "length": lists.length}
    content = digest([*lists.answers, "", *lists.guesses, *map(str, lists.weights or [])])
    tables = {
        "openers": pl.DataFrame(columns).with_row_index("rank", 1),
        "lists": pl.DataFrame([sizes | {"digest": content, "weight": lists.weight} | stored.list_columns()]),
    }
    save_tables(job, labelled(stored.named(tables), **key))
