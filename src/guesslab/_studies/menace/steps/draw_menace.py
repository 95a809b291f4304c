"""The figures of all MENACE experiments together, since some compare across them."""

from typing import Any

from guesslab._kit.figures.old_saving import save_figures
from guesslab._kit.stored import read_tables
from guesslab._store.job import Job
from guesslab._studies.menace.figures.drawings import MenaceFigures


def run(job: Job, *, style: dict[str, Any]) -> None:
    save_figures(job, MenaceFigures(read_tables(job.inputs.values(), lambda name: name.startswith("menace_"))).all())
