"""Wordle's chapter of the report: that of any guessing game, with its sources' results, look-ups and the agents."""

import shlex
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import polars as pl

from guesslab._base.wording import chance, counted, listed, sentences
from guesslab._engine.study.chapter import answer, describe_list, headline, ordinary_player, strategies, thresholds
from guesslab._engine.study.results import GuessingContest
from guesslab._framework.chapter import (
    Block,
    Chapter,
    Heading,
    Lookup,
    Paragraph,
    PlayableTree,
    Table,
    beside_published,
    table_of,
)
from guesslab._framework.claims import claim
from guesslab._framework.tables import Row
from guesslab._studies.wordle.results import FEWEST_ANSWERS, WordleResults, leader
from guesslab._studies.wordle.rules import score

PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))
_TOP, _BOTTOM = 20, 10  # as Jeffries lists them
_MEASURES = {"win_rate": "share of games won", "charged": "guesses a game", "game_regret": "regret a game"}
_MOST_SENTENCES = 10
_GAME = (
    "The player must guess a secret word. Each letter of a guess turns green if it is in the right place, yellow if "
    "the secret has it elsewhere, and grey if not. The first guess is the opener, and the answers that still fit are "
    "the candidates. Each strategy plays every answer once, so the numbers are exact."
)
_MODES = {
    "normal": "In normal mode any allowed word may be played.",
    "hard": "In hard mode a guess must keep the greens and reuse the yellows.",
    "strict": "In strict mode a guess must fit all the colours so far.",
}


def classic_name(results: WordleResults) -> str | None:
    """The name of the list that the publications use, if this run has it."""
    return next(iter(results.tables["wordle_lists"].filter(digest=PUBLISHED["openers"]["digest"])["list"]), None)


def information(results: WordleResults) -> Iterator[Block]:
    yield Heading("Which opener tells you most?")
    yield (
        "Ron Jeffries' article “A Bit of Information” ranks openers by expected information. An opener sorts the "
        "answers into buckets, one for each pattern of colours, and each bit halves the candidates on average."
    )
    for place, openers in enumerate(results.tables["wordle_openers"].partition_by("list")):
        name = openers["list"][0]
        most, least = openers["entropy"][0], openers["entropy"][-1]
        first, last = (listed(openers.filter(entropy=bits)["word"].to_list(), most=4) for bits in (most, least))
        yield Paragraph(
            f"On the {name} list, the most information is {most:.2f} bits, from {first}, and the least is "
            f"{least:.2f}, from {last}.",
            f"wordle_openers-{name}",
            shown=not place,
        )
        ends = openers.filter((pl.col("rank") <= _TOP) | (pl.col("rank") > len(openers) - _BOTTOM))
        rows = ends.select(
            Word="word", Rank="rank", Bits="entropy", Buckets="buckets", Min="min", Mean="mean", Max="max"
        )
        title = f"The most and least informative openers: {name} list"
        yield Table(title, rows, "wordle_openers", "Min, mean and max are bucket sizes.", decimals=2)
    if classic := classic_name(results):
        form = "{}: {:.2f} bits, {} buckets, largest {:,}"
        ours = results.tables["wordle_openers"].filter(list=classic).select("word", "entropy", "buckets", "max")
        compared = [
            (f"Rank {rank:,}", form.format(*ours.row(rank - 1)), form.format(*theirs))
            for rank, *theirs in PUBLISHED["openers"]["rows"]
        ]
        yield beside_published(compared, "wordle_openers", PUBLISHED["openers"]["source"])._replace(shown=False)


def reference_solver(results: WordleResults) -> Iterator[Block]:
    """On a list that allows only its answers, if the run has one."""
    contests = sorted(results.contests, key=lambda contest: contest.sizes.guesses != contest.sizes.answers)
    for contest in (contest for contest in contests if contest.mode == "normal"):
        for arm in (arm for arm in contest.on_curve("entropy", None) if not arm.threshold):
            sizes = contest.sizes
            yield Heading("Always playing the most informative word")
            gap = ""
            if (distance := contest.distance(arm)) and distance > 0:
                gap = f" The best tree found for this same list saves {distance:,} {sizes.unit} in all."
            yield Paragraph(
                "The reference solver of PIG-Demo's Wordle environment, against which agents are scored, always plays "
                "the most informative word of its list. It reports three numbers. For the same rule (entropy in the "
                f"config) on the {sizes.name} list, opening with {arm.opener}, they are a mean of {arm.mean:.3f} "
                f"guesses, a worst case of {arm.max}, and {sizes.answers - (arm.over_cap or 0):,} of "
                f"{counted(sizes.answers, 'answer')} solved within {results.cap}.{gap}",
                f"wordle_guesses-{sizes.name}",
            )
            return


def any_opener(results: WordleResults) -> Lookup:
    found = {}
    for openers in results.tables["wordle_openers"].partition_by("list"):
        name = openers["list"][0]
        rows = openers.select(
            pl.col("word").alias("opener"),
            pl.col("rank").alias(f"Rank of {len(openers):,} by information"),
            pl.col("entropy").round(3).alias("Information (bits)"),
            pl.col("buckets").alias("Patterns it can get"),
            pl.col("max").alias("Most answers left"),
        )
        contests = [contest for contest in results.contests if contest.sizes.name == name and contest.verdict]
        for contest in contests:  # a sequence has a total and no rank by information
            column = f"Best play, {contest.mode} mode"
            standings = contest.openers.select("opener", pl.Series(column, _standings(contest)))
            rows = rows.join(standings, "opener", "full", coalesce=True, maintain_order="left_right")
            rows = rows.with_columns(pl.col(column).fill_null(f"Not searched. {_how_to_solve(contest)}"))
        found[f"{name} list"] = rows
    sources = [table for table in ("wordle_openers", "wordle_optimal") if table in results.tables]
    return Lookup("Look up any opener", found, "This list does not allow that word.", sources)


def _standings(contest: GuessingContest) -> list[str]:
    """What is known of each opener that was searched."""
    sizes = contest.sizes
    ranked = contest.results.settings["ranked"]
    totals = [result.total for result in contest.opener_results if result.total]
    cut = totals[ranked - 1] if len(totals) >= ranked else None

    @cache
    def standing(total: int | None, bound: int | None, rank: int | None) -> str:
        if bound is None:
            return f"Proven impossible: some answer needs more than {counted(contest.results.cap or 0, 'guess')}."
        outside = f"Outside the {ranked} best. " if cut and bound > cut else ""
        if total == bound:
            place = f"Rank {rank} {contest.ranked_among}. " if rank else outside
            return f"{place}Exactly {total:,} {sizes.unit}, or {total / sizes.weight:.4f} a game."
        if total:
            known = f"The work ran out between {bound:,} and {total:,} {sizes.unit}."
        else:
            known = f"At least {bound:,} {sizes.unit}. That is a bound and no estimate: its total may be far higher."
        return f"{outside}{known} {_how_to_solve(contest)}"

    return [standing(*row) for row in contest.openers.select("total", "lower_bound", "rank").iter_rows()]


def _how_to_solve(contest: GuessingContest) -> str:
    results = contest.results
    entry = next(entry for entry in results.settings["lists"] if entry["name"] == contest.sizes.name)
    options = {
        "answers": entry["answers"],
        "guesses": entry["guesses"] or entry["answers"],
        "weights": entry["weights"],
        "length": entry["length"],
        "mode": contest.mode,
        "max-guesses": results.cap,
    }
    usual = {"answers": "wordle-answers", "mode": "normal", "max-guesses": 6}
    if entry["answers"] == usual["answers"]:
        usual["guesses"] = "wordle-guesses"
    flags = [(key, value) for key, value in options.items() if value not in (None, usual.get(key))]
    flags += [("configfile", file) for file in results.settings.get("configfiles", ())]
    quoted = "".join(f" --{key} {shlex.quote(str(value))}" for key, value in flags)
    return f"For its exact total, run:\nguesslab wordle optimal --opener {{}}{quoted}"


def best_trees(results: WordleResults) -> Iterator[Block]:
    games = {}
    for contest in results.contests:
        if contest.best and contest.verdict:
            paths = results.rows("wordle_paths", [contest.best]).select("answer", "path")
            remark = "" if contest.verdict.proven else f" ({claim(contest.verdict).standing})"
            games[f"{contest.sizes.name}, {contest.mode} mode{remark}"] = [
                [(guess, score(guess, answer)) for guess in path.split(" ")] for answer, path in paths.iter_rows()
            ]
    if games:
        yield Heading("Play the best tree")
        prompt = "Guess the word below in your game. Then press each letter until it has the colour that you got."
        yield PlayableTree(prompt, games, {"B": "grey", "Y": "yellow", "G": "green"}, "wordle_paths")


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
        f"{row['agent']} ({row['list']} list, {row['mode']} mode) wins {chance(row['win_rate'], 1)} of "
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


def _body(results: WordleResults) -> Iterator[Block]:
    yield from answer(results)
    yield sentences(*map(describe_list, results.lists.values()), *(_MODES[mode] for mode in results.settings["modes"]))
    yield from best_trees(results)
    yield any_opener(results)
    yield from information(results)
    yield from reference_solver(results)
    yield from strategies(results, _beside_published(results))
    yield from ordinary_player(results)
    yield from thresholds(results)
    if "wordle_agents" in results.tables:
        yield from agents(results)


def _beside_published(results: WordleResults) -> Table:
    published = PUBLISHED["optima"]
    contests = {contest.mode: contest for contest in results.contests if contest.sizes.name == classic_name(results)}
    compared = [
        (f"Guesses in all from {opener}, {mode} mode", f"{result.total:,}", f"{theirs:,}")
        for mode, opener, theirs in published["rows"]
        if mode in contests and results.cap == published["max_guesses"]
        for result in contests[mode].opener_results
        if result.opener == opener and result.proven
    ]
    return beside_published(compared, "wordle_optimal", published["source"])


CHAPTER = Chapter("Wordle", WordleResults, headline, _GAME, _body)
