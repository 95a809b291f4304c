"""How the agents played. Every game counts, so one that gives up cannot look good."""

from collections.abc import Iterator

from guesslab._base.wording import counted, listed, sentences
from guesslab._studies.wordle.agents.pairs import FEWEST_ANSWERS, leader
from guesslab._studies.wordle.results import WordleResults
from guesslab._study.chapter import Block, Heading, Paragraph, Table, table_of
from guesslab._study.tables import Row

_MEASURES = {"win_rate": "share of games won", "charged": "guesses a game", "game_regret": "regret a game"}
_MOST_SENTENCES = 10


def agents(results: WordleResults) -> Iterator[Block]:
    yield Heading("Agents' games, graded")
    yield Paragraph(
        "Each move in the agents' logs is priced by its regret: the guesses that it is expected to lose "
        "against the best move in that position. A ± is one standard error, clustered by game.",
        "wordle_regret",
        shown=True,
    )
    yield from map(_agent, results.tables["wordle_agents"].iter_rows(named=True))
    pairs = results.tables["wordle_agent_pairs"]
    for measures in pairs.partition_by("agent", "other", maintain_order=True)[:_MOST_SENTENCES]:
        yield _comparison(measures.to_dicts())
    rows = table_of(
        {
            "Agents": f"{pair['agent']} minus {pair['other']}",
            "Measure": _MEASURES[pair["measure"]],
            "Difference": pair["difference"],
            "95% from": pair["low"],
            "95% to": pair["high"],
            "Shared answers": pair["answers"],
            "Better": "too few answers" if pair["answers"] < FEWEST_ANSWERS else leader(pair) or "not clear",
        }
        for pair in pairs.iter_rows(named=True)
    )
    note = "The intervals are by Student's t. In guesses a game, a game that was not won counts as the cap plus one."
    yield Table("Agents compared on the same answers", rows, "wordle_agent_pairs", note, shown=True)


def _comparison(measures: list[Row]) -> str:
    first = measures[0]
    both = (first["agent"], first["other"])
    shared = f"{both[0]} and {both[1]} share {counted(first['answers'], 'answer')}"
    if first["answers"] < FEWEST_ANSWERS:
        return f"{shared}, too few to say which is better."
    leads = {name: [_MEASURES[pair["measure"]] for pair in measures if leader(pair) == name] for name in (*both, None)}
    unclear = f"Neither is clearly better in {listed(leads[None])}." if leads[None] else ""
    better = (f"On those, {name} is better in {listed(leads[name])}." for name in both if leads[name])
    return sentences(f"{shared}.", *better, unclear)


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
