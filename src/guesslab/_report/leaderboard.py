"""The chapter that ranks users' entries, in whichever study they play."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from guesslab._base.wording import counted, listed, sentences
from guesslab._framework.chapter import Block, Chapter, Heading, Paragraph, Table
from guesslab._framework.results import Results
from guesslab._framework.tables import Row
from guesslab._usercode.spec import label_of

_MOST_IN_HEADLINE = 12  # contests
_ENTRY = pl.col("kind") == "entry"


def _headline(results: Results[Any]) -> Paragraph:
    contests = _contests(results)
    parts = [f"{_title(rows.row(0, named=True))}: {_outcome(rows)}" for rows in contests[:_MOST_IN_HEADLINE]]
    if len(contests) > _MOST_IN_HEADLINE:
        parts.append(f"The chapter has {counted(len(contests) - _MOST_IN_HEADLINE, 'more contest')}.")
    return Paragraph(sentences(*parts), _figure(contests[0].row(0, named=True)))


def _body(results: Results[Any]) -> Iterator[Block]:
    for rows in _contests(results):
        row = rows.row(0, named=True)
        yield Heading(_title(row))
        yield Paragraph(sentences(_outcome(rows), _bound(rows)), _figure(row), shown=True)
        places = pl.format("{} to {}", "best_rank", "worst_rank")
        outcome = pl.when(_ENTRY).then(pl.col("status").replace({"ok": "ranked"})).otherwise("kind")
        table = rows.select(
            pl.col("entry").alias("Entry"),
            pl.col("rank").alias("Rank"),
            pl.col("score").alias(row["measure"].capitalize()),
            pl.col("se").alias("Standard error"),
            pl.when(pl.col("se").is_not_null()).then(places).alias("Possible places"),
            outcome.alias("Outcome"),
            pl.col("message").alias("Message"),
        )
        note = (
            f"{'Higher' if row['higher_is_better'] else 'Lower'} is better. Built-in players and bounds take no rank."
        )
        if rows["se"].count():
            note += " The possible places are those that remain if a lead within two standard errors may be luck."
        yield Table("Every entry", table, "leaderboard", note, shown=True, limit=None)


def _contests(results: Results[Any]) -> list[pl.DataFrame]:
    return results.tables["leaderboard"].partition_by("study", "contest", maintain_order=True)


def _title(row: Row) -> str:
    return f"Contest {row['contest']} ({row['study']})"


def _figure(row: Row) -> str:
    return f"leaderboard-{row['study']}-{label_of(row['contest'].replace(' ', '--'))}"


def _score(row: Row) -> str:
    return f"{row['score']:,.0f}" if row["score"] % 1 == 0 and row["se"] is None else f"{row['score']:.3f}"


def _outcome(rows: pl.DataFrame) -> str:
    """Who won, and who failed."""
    entries = rows.filter(_ENTRY)
    ranked = entries.filter(status="ok").to_dicts()
    failed = entries.filter(pl.col("status") != "ok")["entry"].to_list()
    failures = f"Failed: {listed(failed)}." if failed else ""
    if not ranked:
        return sentences("No entry has a score.", failures)
    leader = ranked[0]
    score = f"{_score(leader)} {leader['measure']}"
    if leader["message"]:
        score += f" ({leader['message']})"
    rivals = [row["entry"] for row in ranked[1:] if row["best_rank"] == 1]
    if len(ranked) == 1:
        text = f"{leader['entry']} is the only entry with a score: {score}."
    elif not rivals:
        text = f"{leader['entry']} wins among {len(ranked):,} scored entries, with {score}."
    elif leader["se"] is None and not leader["higher_is_better"]:
        text = f"{listed([leader['entry'], *rivals])} tie for first place, with {score}."
    else:
        text = f"{leader['entry']} is ahead with {score}, but its lead over {listed(rivals)} may be luck."
    return sentences(text, failures)


def _bound(rows: pl.DataFrame) -> str:
    for bound in rows.filter(kind="bound").iter_rows(named=True):
        meaning = bound["message"] or "the best that any play can expect"
        return f"The mark “{bound['entry']}” is {_score(bound)}, {meaning}."
    return ""


CHAPTER = Chapter(
    "Leaderboard",
    Results,
    _headline,
    "The entries are the strategies and learners that this run took from its users' own files. Each is ranked among "
    "those that played the same contest, and one that failed is listed with the reason.",
    _body,
)
