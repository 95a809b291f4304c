"""Saving a study's figures, each as PNG and SVG beside the numbers it draws."""

import json
from collections.abc import Callable, Mapping

from guesslab._kit.figures.captions import CAPTIONS
from guesslab._kit.figures.theme import Drawing, save
from guesslab._kit.stored import save_tables
from guesslab._kit.tables import write_csv
from guesslab._store.job import Job


def save_figures(job: Job, figures: Mapping[str, Callable[[], Drawing | None]], suffix: str = "") -> None:
    listed = {}
    for kind, draw in figures.items():
        name, drawing = kind + suffix, draw()
        if drawing is None:
            job.log(f"skipped {name}: these results hold no data for it")
            continue
        if missing := save(drawing.figure, job.path(f"figures/{name}.png"), job.path(f"figures/{name}.svg")):
            job.warn(f"{name}: the font DejaVu Sans is missing '{missing}', so boxes stand in for those letters")
        write_csv(drawing.numbers, job.path(f"figures/{name}.csv"))
        save_tables(job, {name: drawing.numbers})
        listed[name] = {"title": drawing.figure.get_label(), "caption": CAPTIONS[name.split("-")[0]]}
        job.log(f"drew {name}")
    job.write_text("figures.json", json.dumps(listed, indent=1, ensure_ascii=False))
