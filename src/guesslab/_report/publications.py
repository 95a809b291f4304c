"""Published figures, set beside ours wherever the inputs and settings are those of the publication.

Only the report reads these. No solver can: an import contract forbids it.
"""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from guesslab._report.findings import with_error
from guesslab._kit.tables import Tables

_PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))


class Comparison(NamedTuple):
    what: str
    ours: str
    published: str
    source: str


def comparisons(tables: Tables, config: dict[str, Any]) -> Iterator[Comparison]:
    if "letters_summary" in tables:
        for corpus in tables["corpus_summary"].filter(digest=_PUBLISHED["letters"]["digest"])["corpus"]:
            yield from _letters(tables["letters_summary"].filter(corpus=corpus, strategy="frequency-hits"))
    if "wordle_lists" in tables:
        for name in tables["wordle_lists"].filter(digest=_PUBLISHED["openers"]["digest"])["list"]:
            yield from _openers(tables["wordle_openers"].filter(list=name))
            if "wordle_optimal" in tables and config["wordle"]["max_guesses"] == _PUBLISHED["optima"]["max_guesses"]:
                yield from _optima(tables["wordle_optimal"].filter(list=name, status="exact"))
    if "menace_summary" in tables:
        yield from _menace(tables["menace_summary"])


def _letters(summary: pl.DataFrame) -> Iterator[Comparison]:
    for threshold, attempts in _PUBLISHED["letters"]["attempts"].items():
        arm = f"heuristic below {threshold}" if int(threshold) else "without the heuristic"
        for p80 in summary.filter(threshold=int(threshold))["p80"]:
            what = f"Attempts that solve 80% of words, {arm}"
            yield Comparison(what, str(p80 + 1), str(attempts), _PUBLISHED["letters"]["source"])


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


def _menace(summary: pl.DataFrame) -> Iterator[Comparison]:
    notebook = _PUBLISHED["notebook"]
    for baseline in summary.filter(opponent="random", seats="alternate")["baseline"].head(1):
        yield Comparison("Reward without learning", f"{baseline:.3f}", notebook["baseline"], notebook["source"])
    michie = summary.filter(
        pl.col("games") >= 200,  # deaths come early, so any longer run estimates the same share
        learner="menace",
        opponent="perfect",
        seats="first",
        symmetry="moves",
        empty_box="resign",
        reinforcement_win=3,
        reinforcement_draw=1,
        reinforcement_loss=-1,
    )
    for boxes in michie["boxes"].head(1):
        yield Comparison(
            "Matchboxes for the first player, with symmetry", str(boxes), notebook["boxes"], notebook["source"]
        )
    for beads, theirs in _PUBLISHED["deaths"]["by_beads"].items():
        for died, error in michie.filter(beads=beads).select("died", "died_se").head(1).iter_rows():
            what = f"Machines that die against perfect play, beads {beads}"
            yield Comparison(what, with_error(died, error, ".1%"), theirs, _PUBLISHED["deaths"]["source"])
