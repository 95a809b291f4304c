"""The chapter that ranks users' entries, in whichever study they play."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from guesslab._study.chapter import Block, Chapter, Heading, Paragraph, Row, Table, first
from guesslab._study.tables import Tables
from guesslab._usercode.labels import label_of

_MOST_NAMED = 5
_ENTRY = pl.col("kind") == "entry"


def _headline(tables: Tables, config: dict[str, Any]) -> Paragraph:
    contests = _contests(tables)
    row = contests[0].row(0, named=True)
    others = f" That is the first of {len(contests)} contests." * (len(contests) > 1)
    return Paragraph(f"{_title(row)}. {_verdict(contests[0])}{others}", _figure(row))


def _body(tables: Tables, config: dict[str, Any]) -> Iterator[Block]:
    for rows in _contests(tables):
        row = rows.row(0, named=True)
        yield Heading(_title(row))
        yield Paragraph(_verdict(rows), _figure(row), shown=True)
        score = pl.col("score").cast(pl.Int64) if (rows["score"].drop_nulls() % 1 == 0).all() else pl.col("score")
        places = pl.format("{} to {}", "best_rank", "worst_rank")
        outcome = pl.when(_ENTRY).then(pl.col("status").replace({"ok": "ranked"})).otherwise("kind")
        table = rows.select(
            pl.col("entry").alias("Entry"),
            pl.col("rank").alias("Rank"),
            score.alias(row["measure"].capitalize()),
            pl.col("se").alias("Standard error"),
            pl.when(pl.col("se").is_not_null()).then(places).alias("Places left open"),
            outcome.alias("Outcome"),
            pl.col("message").alias("Message"),
        )
        note = (
            f"{'Higher' if row['higher_is_better'] else 'Lower'} is better. Built-in players and bounds take no rank."
        )
        yield Table("Every entry", table, "leaderboard", note, shown=True, limit=None)


def _contests(tables: Tables) -> list[pl.DataFrame]:
    return tables["leaderboard"].partition_by("study", "contest", maintain_order=True)


def _title(row: Row) -> str:
    return f"Contest {row['contest']} ({row['study']})"


def _figure(row: Row) -> str:
    return f"leaderboard-{row['study']}-{label_of(row['contest'].replace(' ', '--'))}"


def _verdict(rows: pl.DataFrame) -> str:
    entries = rows.filter(_ENTRY)
    ranked = entries.filter(status="ok")
    if not (leader := first(ranked)):
        return "The only entry failed." if len(entries) == 1 else f"All {len(entries):,} entries failed."
    form = ",.0f" if (rows["score"].drop_nulls() % 1 == 0).all() else ".3f"
    verb = f"leads {len(entries):,} entries with" if len(entries) > 1 else "is the only entry, and scores"
    text = f"{leader['entry']} {verb} {leader['score']:{form}} {leader['measure']}"
    text += f" ({leader['message']})" if leader["message"] else ""
    if bound := first(rows.filter(kind="bound")):
        name = "the ceiling" if bound["higher_is_better"] else "the optimum"
        text += f", against {bound['score']:{form}} for {name}" + (f" ({bound['message']})" if bound["message"] else "")
    text += "."
    if rivals := ranked.filter(best_rank=1)["entry"].to_list()[1:]:
        names = ", ".join(rivals[:_MOST_NAMED]) + f" and {len(rivals) - _MOST_NAMED} more" * (len(rivals) > _MOST_NAMED)
        text += f" Within two standard errors of it: {names}." if leader["se"] else f" Tied with it: {names}."
    return text + f" {len(entries) - len(ranked):,} failed." * (len(entries) > len(ranked))


CHAPTER = Chapter(
    "Leaderboard",
    _headline,
    "The entries are the strategies and learners that this run took from its users' own files. Each is ranked among "
    "those that played the same contest, and one that failed is listed with the reason.",
    _body,
)
