"""The figures of all MENACE experiments together, since some compare across them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from guesslab._charts.figure import Figure, figures_in
from guesslab._charts.saving import read_inputs, save_figures
from guesslab._store.job import Job
from guesslab._studies.menace.figures import checkpoints, grid, learning, portrait
from guesslab._studies.menace.figures.selection import (
    Results,
    Row,
    by_experiment,
    comparisons,
    portraits,
    varying,
    with_best_submissions,
)

_COMPARING = {"beads": learning.beads, "symmetry": learning.symmetry, "learner": learning.learner}


def run(job: Job, *, style: dict[str, Any]) -> None:
    tables = read_inputs(job, lambda name: name.startswith("menace_"))
    variants = tables["menace_summary"].to_dicts() if "menace_summary" in tables else []  # all submissions may fail
    wanted = _wanted(with_best_submissions(variants))
    save_figures(job, style, [(figure, about, Results(tables, rows)) for figure, about, rows in wanted])


def _wanted(variants: list[Row]) -> Iterator[tuple[Figure, str, list[Row]]]:
    compared = {key: comparisons(variants, key) for key in _COMPARING}
    for name, rows in by_experiment(variants).items():
        keys = [key for key in _COMPARING if name in compared[key]]
        if len(rows) == 1 or not keys:
            yield replace(learning.learning, key=name == variants[0]["experiment"]), name, rows
        for key in keys:
            yield _COMPARING[key], name, compared[key][name]
        if len(varying(rows)) > 1 or any(key.startswith("reinforcement") for key in varying(rows)):
            yield grid.sweep, name, rows
    for row in portraits(variants):
        yield from ((figure, row["experiment"], [row]) for figure in figures_in(portrait))
    yield from ((figure, "", variants) for figure in figures_in(checkpoints))
