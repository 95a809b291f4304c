"""The summaries' cells by key, for a paper to cite."""

from typing import Any

from guesslab._framework.results import results_class
from guesslab._framework.tables import read_tables
from guesslab._report.numbers import Numbers, as_json, as_latex, numbers_of
from guesslab._store.job import Job


def run(job: Job, *, settings: dict[str, dict[str, Any]], modules: list[str]) -> None:
    """`settings` are by study, in the order of the modules that hold the studies' results."""
    tables = read_tables(job.inputs.values(), lambda name: name.endswith("_summary"))
    numbers: Numbers = {}
    for study, module in zip(settings, modules, strict=True):
        numbers |= numbers_of(study, results_class(module)(tables, settings[study]))
    job.write_text("numbers.json", as_json(numbers))
    job.write_text("numbers.tex", as_latex(numbers))
    job.log(f"{len(numbers):,} keys")
