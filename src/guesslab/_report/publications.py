"""Published figures, set beside ours wherever the inputs and settings are those of the publication.

Only the report reads these. No solver can: an import contract forbids it.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import polars as pl

from guesslab._report.findings import with_error
from guesslab._tables.files import Tables

_SELBY = "Alex Selby, alex1770/wordle"
_JEFFRIES = "Ron Jeffries, “A Bit of Information”"
_GORAK = "pgorak/word-guess, from 300 random draws"
_SCROGGS = "Matthew Scroggs' MENACE, 1,000 trials"
# Digests of cleaned vocabularies, so that a corpus is known by its content and not by its name.
_LALKA_SUMMARY = "58973eb4ac749d04"
_CLASSIC = "7ab3158bd60518d5"


class Comparison(NamedTuple):
    what: str
    ours: str
    published: str
    source: str


def comparisons(tables: Tables, config: dict[str, Any]) -> Iterator[Comparison]:
    if "letters_summary" in tables:
        for corpus in tables["corpus_summary"].filter(digest=_LALKA_SUMMARY)["corpus"]:
            yield from _letters(tables["letters_summary"].filter(corpus=corpus, strategy="frequency-hits"))
    if "wordle_lists" in tables:
        for name in tables["wordle_lists"].filter(digest=_CLASSIC)["list"]:
            yield from _openers(tables["wordle_openers"].filter(list=name))
            if "wordle_optimal" in tables and config["wordle"]["max_guesses"] == 6:
                yield from _optima(tables["wordle_optimal"].filter(list=name, status="exact"))
    if "menace_summary" in tables:
        yield from _menace(tables["menace_summary"])


def _letters(summary: pl.DataFrame) -> Iterator[Comparison]:
    for threshold, attempts, arm in ((0, 12, "without the heuristic"), (5, 9, "heuristic below 5")):
        for p80 in summary.filter(threshold=threshold)["p80"]:
            yield Comparison(f"Attempts that solve 80% of words, {arm}", str(p80 + 1), str(attempts), _GORAK)


def _openers(openers: pl.DataFrame) -> Iterator[Comparison]:
    published = {
        1: ("soare", 5.89, 127, 183),
        2: ("roate", 5.88, 126, 195),
        3: ("raise", 5.88, 132, 168),
        4: ("raile", 5.87, 128, 173),
        5: ("reast", 5.87, 147, 227),
        12971: ("jujus", 2.04, 23, 1353),
        12972: ("qajaq", 1.89, 18, 1369),
    }
    form = "{}: {:.2f} bits, {} classes, largest {}"
    for rank, theirs in published.items():
        ours = openers.filter(rank=rank).select("word", "entropy", "buckets", "max").row(0)
        yield Comparison(f"Opener ranked {rank:,} by entropy", form.format(*ours), form.format(*theirs), _JEFFRIES)


def _optima(exact: pl.DataFrame) -> Iterator[Comparison]:
    for mode, theirs in (("normal", 7920), ("hard", 8122)):
        for total in exact.filter(mode=mode, opener="salet")["total"]:
            yield Comparison(f"Optimal total from salet, {mode} mode", f"{total:,}", f"{theirs:,}", _SELBY)


def _menace(summary: pl.DataFrame) -> Iterator[Comparison]:
    for baseline in summary.filter(opponent="random", seats="alternate")["baseline"].head(1):
        yield Comparison("Reward without learning", f"{baseline:.3f}", "about 1.0", "COMPSCI 389 MENACE notebook")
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
            "Matchboxes for the first player, with symmetry", str(boxes), "304", "COMPSCI 389 MENACE notebook"
        )
    for beads, theirs in (("4/3/2/1", "61.8%"), ("8/4/2/1", "14.1%")):
        for died, error in michie.filter(beads=beads).select("died", "died_se").head(1).iter_rows():
            what = f"Machines that die against perfect play, beads {beads}"
            yield Comparison(what, with_error(died, error, ".1%"), theirs, _SCROGGS)
