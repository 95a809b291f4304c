"""The one self-contained page, and the headlines with which a run ends."""

import importlib
from typing import Any

from guesslab._base.version import code_origin
from guesslab._framework.tables import read_tables
from guesslab._report import leaderboard
from guesslab._report.page import FIGURES, lay_out, read_figures, render
from guesslab._store.job import Job


def run(
    job: Job, *, config: dict[str, Any], made_by: dict[str, str | None], modules: list[str], configfiles: list[str]
) -> None:
    """Each module holds a chapter, and lies in the folder that is named after its study."""
    inputs = [artefact for role, artefact in job.inputs.items() if role.isdecimal()]  # the others are only audited
    tables = read_tables([artefact for artefact in inputs if FIGURES not in artefact.outputs], lambda name: True)
    figures = [figure for artefact in inputs if FIGURES in artefact.outputs for figure in read_figures(artefact)]
    chapters = {module.split(".")[-2]: importlib.import_module(module).CHAPTER for module in modules}
    if "leaderboard" in tables:
        chapters["leaderboard"] = leaderboard.CHAPTER
    parts = [
        lay_out(name, chapter, tables, config.get(name, {}) | {"configfiles": configfiles}, figures)
        for name, chapter in chapters.items()
    ]
    job.write_text("report.html", render(parts, tables, config, list(job.inputs.values()), code_origin(made_by)))
    job.write_text("headlines.txt", "".join(f"{part.title}: {part.headline.text}\n" for part in parts))
