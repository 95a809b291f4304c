"""The figure of agents' regret by turn."""

import polars as pl

from guesslab._base.wording import counted
from guesslab._charts.figure import Drawing, figure
from guesslab._charts.look import INK, line_look, whole_numbers
from guesslab._charts.sheet import Sheet
from guesslab._study.means import margin_95
from guesslab._study.tables import Tables

_CAPTION = (
    "A move's regret is the expected guesses that it loses against the best move, so the best play is the line at 0. "
    "Each point is the mean over the games that reached that turn, with a 95% interval where there are several."
)
_SPREAD = 0.24  # of a turn, over which the agents stand apart so that their intervals do not hide each other


@figure("wordle_regret", "Where agents lose their guesses", _CAPTION, key=True)
def regret_by_turn(sheet: Sheet, tables: Tables) -> Drawing:
    turns, agents = tables["wordle_agent_turns"], tables["wordle_agents"]
    margin = pl.Series([margin_95(max(moves, 2)) for moves in turns["moves"]]) * turns["mean_regret_se"]
    numbers = turns.with_columns(low=pl.col("mean_regret") - margin, high=pl.col("mean_regret") + margin)
    games = agents.select("list", "mode").unique(maintain_order=True).rows()
    (axes,) = sheet.panels()
    axes.axhline(0, color=INK, linewidth=0.8)
    for index, agent in enumerate(agents.iter_rows(named=True)):
        own = numbers.filter(agent=agent["agent"])
        places = own["turn"] + _SPREAD * ((index + 0.5) / len(agents) - 0.5)
        game = f", {agent['list']}, {agent['mode']} mode" if len(games) > 1 else ""
        label = f"{agent['agent']} (wins {agent['solved']:,} of {agent['games']:,}{game})"
        look = line_look(index)
        axes.plot(places, own["mean_regret"], label=label, **look)
        known = own["low"].is_not_null()
        axes.vlines(places.filter(known), own["low"].drop_nulls(), own["high"].drop_nulls(), color=look["color"])
    axes.set(xlabel="turn", ylabel="expected guesses lost by a move")
    whole_numbers(axes.xaxis)
    worst = numbers.sort(pl.col("mean_regret") * pl.col("moves"), descending=True, maintain_order=True).row(
        0, named=True
    )
    finding = (
        f"In these games the largest sum is lost by {worst['agent']} at turn {worst['turn']}: "
        f"{worst['mean_regret']:.2f} guesses a move, over {counted(worst['moves'], 'move')}."
    )
    subject = f"{games[0][0]} list, {games[0][1]} mode" if len(games) == 1 else counted(len(agents), "agent")
    inexact = "" if turns["exact"].all() else "; some values are not exact"
    return Drawing(numbers, subject + inexact, finding if worst["mean_regret"] > 0 else "")
