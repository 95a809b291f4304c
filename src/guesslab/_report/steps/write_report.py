"""The one self-contained page."""

import importlib
import json
from typing import Any

from guesslab._kit.stored import read_table, read_tables
from guesslab._report.page import FigureEntry, render
from guesslab._store.artefact import lineage
from guesslab._store.job import Job


def run(job: Job, *, config: dict[str, Any], modules: list[str]) -> None:
    chapters, figures = [importlib.import_module(module).CHAPTER for module in modules], []
    for artefact in job.inputs.values():
        if "figures.json" in artefact.outputs:
            chain = [source.manifest for source in lineage(artefact)]
            for name, about in json.loads(artefact.file("figures.json").read_bytes()).items():
                png = artefact.file(f"figures/{name}.png").read_bytes()
                figures.append(
                    FigureEntry(name, about["title"], about["caption"], png, read_table(artefact, name), chain)
                )
    collected = [artefact for artefact in job.inputs.values() if "figures.json" not in artefact.outputs]
    tables = read_tables(collected, lambda name: True)
    files = [name for artefact in job.inputs.values() for name in artefact.published if name.startswith("tables/")]
    job.write_text("report.html", render(chapters, config, tables, figures, files))
    headlines = (f"{chapter.title}: {next(iter(chapter.findings(tables, config)))}\n" for chapter in chapters)
    job.write_text("headlines.txt", "".join(headlines))
