"""The figures of all MENACE experiments together, since some compare across them."""

from guesslab._studies.menace.figures.drawings import MenaceFigures
from guesslab._kit.figures.saving import save_figures
from guesslab._kit.stored import read_tables
from guesslab._store.job import Job


def run(job: Job) -> None:
    save_figures(job, MenaceFigures(read_tables(job.inputs.values(), lambda name: name.startswith("menace_"))).all())
