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
    for (corpus,), rows in tables["letters_summary"].group_by("corpus", maintain_order=True):
        on = featured(rows, config["letters"]["featured_threshold"])
        if on and (off := first(rows.filter(strategy=on["strategy"], threshold=0))):
            arm = {key: on[key] for key in ("corpus", "strategy", "threshold")}
            yield (
                f"On {corpus} ({counted(on['words'], 'word')}), {on['strategy']} solves 80% of words within "
                f"{counted(off['p80'], 'question')}, and within {on['p80']} with the heuristic below "
                f"{on['threshold']} candidates: {paired(tables['letters_paired'], 'word', **arm)}."
            )
        if best := first(rows.filter(strategy="optimal")):
            bound = best["lower_bound"] / best["words"]
            yield (
                f"The proven optimum for {corpus} is {best['total']:,} questions, or {best['mean']:.3f} a word."
                if best["proven"]
                else f"The optimum for {corpus} is not proven within the work budget: it lies between {bound:.3f} "
                f"questions a word and the best tree's {best['mean']:.3f}."
            )
        if rival := first(rows.filter(pl.col("strategy") != "optimal").sort("total", maintain_order=True)):
            gap = f" ({rival['gap']:+,} in total against that tree)" if best else ""
            heuristic = f" with threshold {rival['threshold']}" if rival["threshold"] else ""
            yield f"The best heuristic on {corpus} is {rival['strategy']}{heuristic}, at {rival['mean']:.3f}{gap}."


def _comparisons(tables: Tables, config: dict[str, Any]) -> Iterator[Comparison]:
    for corpus in tables["corpus_summary"].filter(digest=_PUBLISHED["letters"]["digest"])["corpus"]:
        yield from _letters(tables["letters_summary"].filter(corpus=corpus, strategy="frequency-hits"))


def _letters(summary: pl.DataFrame) -> Iterator[Comparison]:
    for threshold, attempts in _PUBLISHED["letters"]["attempts"].items():
        arm = f"heuristic below {threshold}" if int(threshold) else "without the heuristic"
        for p80 in summary.filter(threshold=int(threshold))["p80"]:
            what = f"Attempts that solve 80% of words, {arm}"
            yield Comparison(what, str(p80 + 1), str(attempts), _PUBLISHED["letters"]["source"])


CHAPTER = Chapter(
    "letters",
    "The letter game",
    {
        "letters_summary": "Every arm",
        "letters_paired": "The heuristic, word by word",
        "letters_hardest": "The hardest words",
    },
    _findings,
    _comparisons,
)
