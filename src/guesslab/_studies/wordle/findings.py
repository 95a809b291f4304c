"""The study's findings, in sentences filled from its tables, and published figures beside ours."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from guesslab._base.wording import counted
from guesslab._kit.chapter import Chapter, Comparison, featured, first, paired
from guesslab._kit.tables import Tables

_PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))


def _findings(tables: Tables, config: dict[str, Any]) -> Iterator[str]:
    cap = config["wordle"]["max_guesses"]
    for (name,), arms in tables["wordle_summary"].group_by("list", maintain_order=True):
        top = tables["wordle_openers"].filter(list=name).row(0, named=True)
        yield f"On the {name} list, the most informative opener is {top['word']}, with {top['entropy']:.2f} bits."
        for (mode,), rows in arms.group_by("mode", maintain_order=True):
            searched = tables["wordle_optimal"].filter(list=name, mode=mode) if "wordle_optimal" in tables else None
            sentences = [] if searched is None else [_wordle_optimum(searched, rows, cap)]
            greedy = rows.filter(pl.col("strategy") != "optimal")
            if rival := first(greedy.filter(over_cap=0).sort("total", maintain_order=True)):
                gap = "" if rival["gap"] is None else f" ({rival['gap']:+,})"
                heuristic = f" with threshold {rival['threshold']}" if rival["threshold"] else ""
                sentences.append(
                    f"The best heuristic that keeps the cap is {rival['strategy']}{heuristic} from {rival['opener']}, "
                    f"with {rival['total']:,}{gap}."
                )
            elif len(greedy):
                sentences.append(f"Every heuristic breaks the cap of {counted(cap, 'guess')}.")
            yield f"{name}, {mode} mode. {' '.join(sentences)}"
        if on := featured(arms, config["wordle"]["featured_threshold"]):
            arm = {key: on[key] for key in ("list", "mode", "strategy", "opener", "auto", "threshold")}
            yield (
                f"{name}, {on['mode']} mode. The heuristic below {on['threshold']} candidates, for "
                f"{on['strategy']} from {on['opener']}: {paired(tables['wordle_paired'], 'answer', **arm)}."
            )


def _wordle_optimum(searched: pl.DataFrame, arms: pl.DataFrame, cap: int) -> str:
    best, arm = searched.row(0, named=True), arms.filter(strategy="optimal").row(0, named=True)
    scope = f"{len(searched):,} of {arm['openers_allowed']:,} openers searched"
    if len(searched) == arm["openers_allowed"]:
        scope = f"all {len(searched):,} openers"
    open_cases = len(searched.filter(status="budget"))
    caveat = f" The work budget ran out for {open_cases:,} of them." if open_cases else ""
    if best["total"] is None:
        verdict = "no tree was found within" if open_cases else "none can solve every answer within"
        return f"With {scope}, {verdict} {counted(cap, 'guess')}.{caveat}"
    return (
        f"With {scope}, the best is {best['opener']}: {best['total']:,} guesses, or "
        f"{best['total'] / arm['answers']:.4f} a game, {'proven' if best['proven'] else 'not proven'} optimal for "
        f"that opener.{caveat}"
    )


def _comparisons(tables: Tables, config: dict[str, Any]) -> Iterator[Comparison]:
    for name in tables["wordle_lists"].filter(digest=_PUBLISHED["openers"]["digest"])["list"]:
        yield from _openers(tables["wordle_openers"].filter(list=name))
        if "wordle_optimal" in tables and config["wordle"]["max_guesses"] == _PUBLISHED["optima"]["max_guesses"]:
            yield from _optima(tables["wordle_optimal"].filter(list=name, status="exact"))


def _openers(openers: pl.DataFrame) -> Iterator[Comparison]:
    form, source = "{}: {:.2f} bits, {} classes, largest {}", _PUBLISHED["openers"]["source"]
    for rank, *theirs in _PUBLISHED["openers"]["rows"]:
        ours = openers.filter(rank=rank).select("word", "entropy", "buckets", "max").row(0)
        yield Comparison(f"Opener ranked {rank:,} by entropy", form.format(*ours), form.format(*theirs), source)


def _optima(exact: pl.DataFrame) -> Iterator[Comparison]:
    for mode, opener, theirs in _PUBLISHED["optima"]["rows"]:
        for total in exact.filter(mode=mode, opener=opener)["total"]:
            what = f"Optimal total from {opener}, {mode} mode"
            yield Comparison(what, f"{total:,}", f"{theirs:,}", _PUBLISHED["optima"]["source"])


CHAPTER = Chapter(
    "wordle",
    "Wordle",
    {
        "wordle_summary": "Every arm",
        "wordle_optimal": "Openers searched",
        "wordle_paired": "The heuristic, answer by answer",
        "wordle_hardest": "The hardest answers",
    },
    _findings,
    _comparisons,
)
