"""The figures of all MENACE experiments together, since some compare across them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from guesslab._charts.figure import Figure, figures_in
from guesslab._charts.saving import read_inputs, save_figures
from guesslab._framework.tables import Row
from guesslab._store.job import Job
from guesslab._studies.menace.figures import checkpoints, learning, portrait
from guesslab._studies.menace.figures.curves import Looks, Selection, comparisons, portraits, with_best_submissions
from guesslab._studies.menace.results import MenaceResults
from guesslab._studies.menace.variants import by_experiment, varying

_COMPARING = {"beads": learning.beads, "symmetry": learning.symmetry, "learner": learning.learner}


def run(job: Job, *, style: dict[str, Any]) -> None:
    results = MenaceResults(read_inputs(job, lambda name: name.startswith("menace_") or name == "trials"))
    variants = with_best_submissions(results.variants)
    looks = Looks()
    looks.of([[row] for row in checkpoints.shown_for_safety(variants)])  # first, since it mixes the most experiments
    save_figures(
        job, style, [(figure, about, Selection(results, rows, looks)) for figure, about, rows in _wanted(variants)]
    )


def _wanted(variants: list[Row]) -> Iterator[tuple[Figure, str, list[Row]]]:
    compared = {key: comparisons(variants, key) for key in _COMPARING}
    for name, rows in by_experiment(variants).items():
        keys = [key for key in _COMPARING if name in compared[key]]
        if len(rows) == 1 or not keys:
            yield replace(learning.learning, key=name == variants[0]["experiment"]), name, rows
        for key in keys:
            yield _COMPARING[key], name, compared[key][name]
        if len(varying(rows)) > 1 or any(key.startswith("reinforcement") for key in varying(rows)):
            yield learning.sweep, name, rows
    for row in portraits(variants):
        yield from ((figure, row["experiment"], [row]) for figure in figures_in(portrait))
    yield from ((figure, "", variants) for figure in figures_in(checkpoints))
