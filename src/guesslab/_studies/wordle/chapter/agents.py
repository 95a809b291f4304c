"""How the agents played. Every game counts, so one that gives up cannot look good."""

from collections.abc import Iterator

import polars as pl

from guesslab._base.wording import counted
from guesslab._study.chapter import Block, Heading, Paragraph, Row, Table
from guesslab._study.tables import Tables

_MEASURES = {"win_rate": "share of games won", "charged": "guesses a game", "game_regret": "regret a game"}


def agents(tables: Tables) -> Iterator[Block]:
    yield Heading("Agents' games, graded")
    yield Paragraph(
        "Each move in the agents' transcripts is priced by its regret: the guesses that it is expected to lose "
        "against the best move in that position. A ± is one standard error, clustered by game.",
        "wordle_regret",
        shown=True,
    )
    yield from map(_agent, tables["wordle_agents"].iter_rows(named=True))
    verdict = (
        pl.when(pl.col("low").is_null())
        .then(pl.lit("too few answers"))
        .when((pl.col("low") > 0) | (pl.col("high") < 0))
        .then(pl.lit("they differ"))
        .otherwise(pl.lit("no clear difference"))
    )
    pairs = tables["wordle_agent_pairs"].select(
        pl.format("{} minus {}", "agent", "other").alias("Agents"),
        pl.col("measure").replace(_MEASURES).alias("Measure"),
        pl.col("difference").alias("Difference"),
        pl.col("low").alias("95% from"),
        pl.col("high").alias("95% to"),
        pl.col("answers").alias("Shared answers"),
        verdict.alias("Verdict"),
    )
    note = "In guesses a game, a game that was not won counts as one more than the cap."
    yield Table("Agents compared on the same answers", pairs, "wordle_agent_pairs", note, shown=True)


def _agent(row: Row) -> str:
    text = (
        f"{row['agent']} ({row['list']} list, {row['mode']} mode) wins {row['win_rate']:.1%} of "
        f"{counted(row['games'], 'game')}: {row['solved']:,} solved, {row['lost']:,} lost and "
        f"{row['invalid']:,} invalid."
    )
    if row["mean_regret"] is not None:
        error = "" if row["mean_regret_se"] is None else f" ± {row['mean_regret_se']:.3f}"
        text += f" Its mean regret is {row['mean_regret']:.3f}{error} guesses a move."
    if row["illegal_moves"]:
        text += f" It broke the rules in {counted(row['illegal_moves'], 'move')}."
    if row["inexact_moves"]:
        text += f" The work ran out on {counted(row['inexact_moves'], 'move')}, so those prices are not exact."
    return text
