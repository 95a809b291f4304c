"""Wordle's chapter of the report, in sentences filled from its tables."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from guesslab._base.wording import counted
from guesslab._studies.wordle.chapter.agents import agents
from guesslab._studies.wordle.chapter.lookups import any_opener, best_trees
from guesslab._studies.wordle.chapter.optimum import Search, searches
from guesslab._studies.wordle.game.strategies import GREEDY, STRATEGIES
from guesslab._study.chapter import Block, Chapter, Heading, Paragraph, Row, Table, beside_published, first
from guesslab._study.heuristic import best_threshold, featured, paired, with_heuristic
from guesslab._study.tables import Tables

_PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))
_UNSEARCHED = pl.col("strategy") != "optimal"
_TOP, _BOTTOM = 20, 10  # as Jeffries lists them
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


def _label(row: Row) -> str:
    name = STRATEGIES[row["strategy"]].label if row["strategy"] in STRATEGIES else row["strategy"]
    name = "best found" if row["status"] == "budget" else name
    return with_heuristic(f"{name} from {row['opener']}", row["threshold"])


def _games(tables: Tables) -> list[pl.DataFrame]:
    """The summary's rows for each list and mode."""
    return tables["wordle_summary"].partition_by("list", "mode") if "wordle_summary" in tables else []


def _rival(arms: pl.DataFrame) -> Row | None:
    """The best strategy that needs no search, of those that keep the cap if any does."""
    return first(arms.filter(_UNSEARCHED).sort(pl.col("over_cap") > 0, "total", maintain_order=True))


def _headline(tables: Tables, config: dict[str, Any]) -> Paragraph:
    top, cap = tables["wordle_openers"].row(0, named=True), config["wordle"]["max_guesses"]
    games, found = _games(tables), searches(tables, cap)
    rival = _rival(games[0]) if games else None
    figure, mode = f"wordle_ladder-{top['list']}", config["wordle"]["modes"][0]
    sizes = tables["wordle_lists"].row(0, named=True)
    weighted = "weighted answer" if sizes["weight"] != sizes["answers"] else "answer"
    where = f"Over {counted(sizes['answers'], weighted)}" + f" in {mode} mode" * (mode != "normal")
    if found and (best := found[0].best):
        search = found[0]
        claim = f"is proven the best of {search.scope}" if search.proven else f"is the best found among {search.scope}"
        text = f"{where}, opening with “{best['opener']}” {claim}: {search.mean(best['total']):.3f} guesses a game."
        if rival and not rival["over_cap"]:
            text += f" The best strategy that looks only one guess ahead takes {rival['mean']:.3f}." * (
                rival["strategy"] in STRATEGIES
            )
        return Paragraph(text, figure)
    if found:
        return Paragraph(
            f"{_describe_list(sizes)} In {mode} mode: {found[0].summary()}", f"wordle_guesses-{top['list']}"
        )
    if rival:
        text = f"{where}, the best strategy tried is “{_label(rival)}”, with {rival['mean']:.3f} guesses a game."
        return Paragraph(text + _over_cap(rival, cap), f"wordle_guesses-{top['list']}")
    text = f"Every strategy failed. The most informative opener is “{top['word']}”, with {top['entropy']:.2f} bits."
    return Paragraph(text, f"wordle_openers-{top['list']}")


def _over_cap(row: Row, cap: int) -> str:
    return f" It needs more than {counted(cap, 'guess')} for {counted(row['over_cap'], 'answer')}." * bool(
        row["over_cap"]
    )


def _body(tables: Tables, config: dict[str, Any]) -> Iterator[Block]:
    section = config["wordle"]
    found = searches(tables, section["max_guesses"])
    yield " ".join(
        [
            *map(_describe_list, tables["wordle_lists"].iter_rows(named=True)),
            *(_MODES[mode] for mode in section["modes"]),
        ]
    )
    yield any_opener(tables, found)
    yield from _information(tables)
    yield from _solver(tables, section["max_guesses"])
    yield from _best_play(tables, found, section["max_guesses"])
    yield from _thresholds(tables, section["featured_threshold"])
    if "wordle_agents" in tables:
        yield from agents(tables)


def _describe_list(row: Row) -> str:
    weighted = ", and in its means and totals an answer counts by its weight" * (row["weight"] != row["answers"])
    answers, guesses = counted(row["answers"], "answer"), counted(row["guesses"], "word")
    return f"The {row['list']} list has {answers} and allows {guesses}{weighted}."


def _information(tables: Tables) -> Iterator[Block]:
    yield Heading("Which opener tells you most?")
    yield (
        "Ron Jeffries' article “A Bit of Information” ranks openers by expected information. An opener sorts the "
        "answers into buckets, one for each pattern of colours, and each bit halves the candidates on average."
    )
    for place, openers in enumerate(tables["wordle_openers"].partition_by("list")):
        top, last = openers.row(0, named=True), openers.row(-1, named=True)
        yield Paragraph(
            f"On the {top['list']} list, {top['word']} tells most, with {top['entropy']:.2f} bits, and {last['word']} "
            f"least, with {last['entropy']:.2f}.",
            f"wordle_openers-{top['list']}",
            shown=not place,
        )
        ends = openers.filter((pl.col("rank") <= _TOP) | (pl.col("rank") > len(openers) - _BOTTOM))
        rows = ends.select(
            Word="word", Rank="rank", Bits="entropy", Buckets="buckets", Min="min", Mean="mean", Max="max"
        )
        title, note = (
            f"The most and least informative openers: {top['list']} list",
            "Min, mean and max are bucket sizes.",
        )
        yield Table(title, rows, "wordle_openers", note, decimals=2)
    form, compared = "{}: {:.2f} bits, {} buckets, largest {:,}", []
    for name in _classic(tables):
        for rank, *theirs in _PUBLISHED["openers"]["rows"]:
            ours = tables["wordle_openers"].filter(list=name, rank=rank).select("word", "entropy", "buckets", "max")
            compared.append((f"Rank {rank:,}", form.format(*ours.row(0)), form.format(*theirs)))
    yield beside_published(compared, "wordle_openers", _PUBLISHED["openers"]["source"])._replace(shown=False)


def _classic(tables: Tables) -> pl.Series:
    """The name of the list that the publications use, if this run has it."""
    return tables["wordle_lists"].filter(digest=_PUBLISHED["openers"]["digest"])["list"].head(1)


def _solver(tables: Tables, cap: int) -> Iterator[Block]:
    if "wordle_summary" not in tables:
        return
    arms = tables["wordle_summary"].filter(strategy="entropy", mode="normal", auto=True, threshold=0)
    arms = arms.join(tables["wordle_lists"].select("list", "guesses"), "list", maintain_order="left")
    if row := first(arms.sort(pl.col("guesses") != pl.col("answers"), maintain_order=True)):
        yield Heading("Always playing the most informative word")
        behind = (row["gap"] or 0) > 0 and row["weight"] == row["answers"]
        gap = f" In all, the best tree below saves {counted(row['gap'], 'guess')} on that." if behind else ""
        yield Paragraph(
            "The reference solver of PIG-Demo's Wordle environment, against which agents are scored, always plays the "
            "most informative word of its list of answers. It reports three numbers. For the same rule on the "
            f"{row['list']} list, opening with {row['opener']}, they are a mean of {row['mean']:.3f} guesses, a worst "
            f"case of {row['max']}, and {row['answers'] - row['over_cap']:,} of {counted(row['answers'], 'answer')} "
            f"solved within {cap}.{gap}",
            f"wordle_guesses-{row['list']}",
            shown=True,
        )


def _best_play(tables: Tables, found: list[Search], cap: int) -> Iterator[Block]:
    by_game, games = {(search.list, search.mode): search for search in found}, _games(tables)
    if games:
        yield Heading("The best possible play" if found else "The strategies compared")
        played = set(tables["wordle_summary"]["strategy"])
        rules = [f"“{STRATEGIES[name].label}”" for name in GREEDY if name in played]
        yield (
            f"A simple strategy looks one guess ahead, and picks the word that splits the candidates best by its own "
            f"measure: {', '.join(rules)}. "
            * bool(rules)
            + f"A search finds the decision tree with the fewest guesses that wins every game within the cap of {cap}."
            * bool(found)
        )
    for arms in games:
        name, mode = arms["list"][0], arms["mode"][0]
        search = by_game.get((name, mode))
        text = f"The {name} list in {mode} mode: {search.summary() if search else ''}"
        if (rival := _rival(arms)) and rival["over_cap"]:
            text += f" Every simple strategy breaks the cap. The quickest is “{_label(rival)}”, with "
            text += f"{rival['mean']:.4f} guesses a game.{_over_cap(rival, cap)}"
        elif rival:
            gap = "" if rival["gap"] is None else f" ({rival['gap']:+,} in all)"
            text += f" The best simple strategy that keeps the cap is “{_label(rival)}”, with "
            text += f"{rival['mean']:.4f} guesses a game{gap}."
        yield Paragraph(text, f"wordle_ladder-{name}", shown=name == games[0]["list"][0])
    yield from best_trees(tables, found)
    published = _PUBLISHED["optima"]
    compared = [
        (f"Guesses in all from {opener}, {mode} mode", f"{total:,}", f"{theirs:,}")
        for name in _classic(tables)
        for mode, opener, theirs in published["rows"]
        if (name, mode) in by_game and cap == published["max_guesses"]
        for total in by_game[name, mode].openers.filter(opener=opener, status="exact")["total"]
    ]
    yield beside_published(compared, "wordle_optimal", published["source"])
    yield from (search.table() for search in found)
    yield from map(_every_strategy, games)
    yield from (_hardest(tables, search) for search in found if search.best)


def _every_strategy(arms: pl.DataFrame) -> Table:
    proofs = {"exact": "optimal for this opener", "budget": "the work ran out", "impossible": "proven to break the cap"}
    rows = arms.select(
        pl.Series("Strategy", [*map(_label, arms.iter_rows(named=True))]),
        pl.when("auto").then(pl.lit("its own")).otherwise(pl.lit("given")).alias("Opener"),
        pl.col("mean").alias("Mean guesses"),
        pl.col("total").alias("In all"),
        pl.col("gap").alias("Above the best tree"),
        pl.col("max").alias("Most guesses"),
        pl.col("over_cap").alias("Answers over the cap"),
        pl.col("status").replace(proofs).alias("Proof"),
        pl.col("strategy").alias("Name in the config"),
    )
    title = f"Every strategy: {arms['list'][0]} list, {arms['mode'][0]} mode"
    return Table(
        title, rows, "wordle_summary", "A strategy that breaks the cap has no gap to the best tree.", decimals=4
    )


def _hardest(tables: Tables, search: Search) -> Table:
    assert search.best
    arm = {"list": search.list, "mode": search.mode, "strategy": "optimal", "opener": search.best["opener"]}
    rows = tables["wordle_hardest"].filter(**arm).unique("answer", keep="first", maintain_order=True)
    title = f"The hardest answers for the best tree: {search.title}"
    return Table(title, rows.select(Answer="answer", Guesses="depth", Game="path"), "wordle_hardest")


def _thresholds(tables: Tables, wanted: int) -> Iterator[Block]:
    if "wordle_paired" not in tables:
        return
    yield Heading("Does the heuristic help?")
    yield "Here the heuristic is this rule: with fewer candidates left than its threshold, guess only among them."
    for arms in _games(tables):
        if on := featured(arms, wanted):
            arm = {key: on[key] for key in ("list", "mode", "strategy", "opener", "auto")}
            pair = tables["wordle_paired"].filter(**arm, threshold=on["threshold"]).row(0, named=True)
            yield Paragraph(
                f"The {on['list']} list in {on['mode']} mode: for “{_label(on | {'threshold': 0})}”, a threshold of "
                f"{on['threshold']} {paired(pair, 'answer')}. {best_threshold(arms.filter(**arm), 'guesses a game')}",
                f"wordle_threshold-{on['list']}",
            )
    swept = tables["wordle_summary"].partition_by("list", "mode", "strategy", "opener", "auto")
    rows = [
        (_label(row | {"threshold": 0}), row["list"], row["mode"], best_threshold(arms, "guesses a game"))
        for arms in swept
        if len(arms) > 1 and (row := first(arms))
    ]
    table = pl.DataFrame(rows, dict.fromkeys(("Strategy", "List", "Mode", "Threshold"), str), orient="row")
    yield Table("The best threshold of each strategy", table.unique(maintain_order=True), "wordle_summary")


CHAPTER = Chapter("Wordle", _headline, _GAME, _body)
