"""The one self-contained page."""

import json

from guesslab._report.page import FigureEntry, render
from guesslab._kit.stored import read_table, read_tables
from guesslab._store.artefact import lineage
from guesslab._store.job import Job

_TOO_LONG_TO_READ = ("wordle_paths", "letters_reductions", "letters_repetitions", "menace_curves")


def run(job: Job) -> None:
    figures = []
    for artefact in job.inputs.values():
        if "titles.json" in artefact.outputs:
            chain = [source.manifest for source in lineage(artefact)]
            for name, title in json.loads(artefact.file("titles.json").read_bytes()).items():
                png = artefact.file(f"figures/{name}.png").read_bytes()
                figures.append(FigureEntry(name, title, png, read_table(artefact, name), chain))
    collected = [artefact for artefact in job.inputs.values() if "titles.json" not in artefact.outputs]
    tables = read_tables(collected, lambda name: name not in _TOO_LONG_TO_READ)
    files = [name for artefact in job.inputs.values() for name in artefact.published if name.startswith("tables/")]
    job.write_text("report.html", render(job.parameters["config"], tables, figures, files))
