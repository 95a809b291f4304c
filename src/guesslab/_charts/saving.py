"""Drawing figures to files whose bytes repeat."""

import io
import json
import logging
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib.style
import numpy as np
import polars as pl
from PIL import Image

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import sentences
from guesslab._charts.figure import SOURCE, Drawing, Figure, is_narrow
from guesslab._charts.look import RED, settings
from guesslab._charts.sheet import Sheet
from guesslab._framework.tables import Tables, read_tables, save_tables, stacked, write_csv
from guesslab._store.job import Job

_UNDATED = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None, "Creator": None, "Producer": None}}
FORMATS = ("png", *_UNDATED)
# A journal's column, with two pixels for each of a phone's. Its text is then 11 of those high.
_PHONE = {"width": 3.5, "font_size": 8, "pixels": 720}

logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


class Rendered(NamedTuple):
    drawing: Drawing
    files: dict[str, bytes]  # by format
    missing: str  # the characters that the font lacks


def read_inputs(job: Job, wanted: Callable[[str], bool] = lambda name: True) -> Tables:
    """The inputs' tables, stacked. A figure that keeps the column SOURCE in its numbers gets an exact lineage."""
    return stacked(
        [
            {name: table.with_columns(pl.lit(artefact.id).alias(SOURCE)) for name, table in tables.items()}
            for artefact in job.inputs.values()
            for tables in [read_tables([artefact], wanted)]
        ]
    )


def save_figures(job: Job, style: Mapping[str, Any], figures: Iterable[tuple[Figure, str, Any]]) -> None:
    """Each is a figure, what it is about (the end of its name, or nothing), and the results that its function gets."""
    listed = {}
    wanted = list(figures)
    inputs = [artefact.id for artefact in job.inputs.values()]
    for index, (figure, about, results) in enumerate(wanted):
        name = f"{figure.name}-{about}" if about else figure.name
        job.progress(index / len(wanted), f"drawing {name}")
        rendered = render(figure, results, style, list(dict.fromkeys(["png", *style["formats"]])))
        if rendered is None:
            job.log(f"skipped {name}: these results hold no data for it")
            continue
        if rendered.missing:
            job.warn(f"{name}: {_about_missing(rendered.missing)}")
        # The report needs a PNG. Outside figures/ it is not published.
        paths = {"png": f"{name}.png"} | {kind: f"figures/{name}.{kind}" for kind in style["formats"]}
        for kind, content in rendered.files.items():
            job.path(paths[kind]).write_bytes(content)
        phone = f"{name}.phone.png" if figure.key and not is_narrow(style) else None
        if phone and (narrow := render(figure, results, {**style, **_PHONE}, ["png"])):
            job.path(phone).write_bytes(narrow.files["png"])
        drawing = rendered.drawing
        numbers = drawing.numbers.drop(SOURCE, strict=False)
        write_csv(numbers, job.path(f"figures/{name}.csv"))
        save_tables(job, {name: numbers})
        sources = {
            found for rows in (drawing.numbers, *drawing.also) if SOURCE in rows for found in rows[SOURCE].unique()
        }
        listed[name] = {
            "title": drawing.title or figure.title,
            "subject": drawing.subject,
            "caption": sentences(drawing.finding, figure.caption, drawing.reading),
            "finding": drawing.finding,
            "key": figure.key,
            "sources": [source for source in inputs if source in sources or not sources],
            "png": paths["png"],
            "phone": phone,
            "files": sorted(f"figures/{name}.{kind}" for kind in (*style["formats"], "csv")),
        }
        job.log(f"drew {name}")
    job.write_text("figures.json", json.dumps(listed, indent=1, ensure_ascii=False))


def format_of(path: Path) -> str:
    """A command calls this before its work, to refuse a wrong name at once."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise GuesslabError(f"{path}: a figure's name must end in .png, .svg or .pdf")
    return kind


def save_figure(figure: Figure, results: Any, path: Path, style: Mapping[str, Any] | None = None) -> list[str]:
    """Draw one figure outside the pipeline, in the format that the path names. Returns any warnings."""
    from guesslab._charts.style import Style  # jobs have their style, and need not wait for Pydantic

    kind = format_of(path)
    rendered = render(figure, results, style or Style().model_dump(), [kind])
    if rendered is None:
        raise GuesslabError(f"{path}: there is nothing to draw")
    try:
        path.write_bytes(rendered.files[kind])
    except OSError as error:
        raise GuesslabError(f"{path} cannot be written: {error.strerror}") from None
    return [f"{path}: {_about_missing(rendered.missing)}"] if rendered.missing else []


def render(figure: Figure, results: Any, style: Mapping[str, Any], formats: Sequence[str]) -> Rendered | None:
    # "default" keeps a user's matplotlibrc from changing published bytes.
    with matplotlib.style.context(["default", settings(style["font_size"])]):
        sheet = Sheet(style)
        drawing = figure.draw(sheet, results)
        if drawing is None:
            return None
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            sheet.finish(*((drawing.title or figure.title, drawing.subject) if style["titles"] else ("", "")))
            files = {kind: _encoded(sheet, kind) for kind in formats}
            points = {int(found[1]) for warning in caught if (found := re.match(r"Glyph (\d+)", str(warning.message)))}
            if points:
                sheet.figure.text(0.005, 0.003, "The font lacks some of these letters.", size="x-small", color=RED)
                files |= {kind: _encoded(sheet, kind) for kind in formats if kind != "svg"}  # a viewer has more fonts
    return Rendered(drawing, files, "".join(map(chr, sorted(points))))


def _encoded(sheet: Sheet, kind: str) -> bytes:
    file = io.BytesIO()
    if kind == "png":
        sheet.canvas.draw()
        pixels = Image.fromarray(np.asarray(sheet.canvas.buffer_rgba()))
        # 256 colours make the file a third of the size, and quicker to write.
        picture = pixels.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
        palette = picture.getpalette() or []
        paper = 3 * picture.tobytes()[0]
        palette[paper : paper + 3] = (255, 255, 255)  # it was averaged with the palest greys
        picture.putpalette(palette)
        picture.save(file, "png", dpi=(sheet.figure.dpi, sheet.figure.dpi))
    else:
        sheet.figure.savefig(file, format=kind, metadata=_UNDATED[kind])
    return file.getvalue()


def _about_missing(characters: str) -> str:
    return f"the font DejaVu Sans is missing '{characters}', so boxes stand in for those letters, except in an SVG"
