"""Fill the report's template. Jinja escapes every value, so users' words stay text."""

import base64
import json
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import polars as pl

from guesslab._kit.chapter import Chapter
from guesslab._kit.tables import Tables
from guesslab._kit.yaml import to_yaml

_AUDIT = {
    "corpus_summary": "Vocabularies",
    "corpus_files": "Files, encodings and formats",
    "corpus_removed": "Boilerplate removed",
    "corpus_dropped": "Tokens dropped",
}
_TABLE_ROWS, _FIGURE_ROWS = 150, 30


class FigureEntry(NamedTuple):
    name: str
    title: str
    caption: str
    png: bytes
    numbers: pl.DataFrame
    lineage: list[dict[str, Any]]  # manifests, from the figure's own back to the raw inputs'


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else f"{value:.4f}" if isinstance(value, float) else str(value)


def _excerpt(table: pl.DataFrame, limit: int, file: str) -> dict[str, Any]:
    return {
        "columns": [(name, dtype.is_numeric()) for name, dtype in table.schema.items()],
        "rows": [list(map(_cell, row)) for row in table.head(limit).iter_rows()],
        "total": len(table),
        "file": file,
    }


def _tables_of(names: dict[str, str], tables: Tables) -> dict[str, dict[str, Any]]:
    return {
        title: _excerpt(tables[name], _TABLE_ROWS, f"tables/{name}.csv")
        for name, title in names.items()
        if name in tables and len(tables[name])
    }


def _figure(entry: FigureEntry) -> dict[str, Any]:
    return {
        "name": entry.name,
        "title": entry.title,
        "caption": entry.caption,
        "png": base64.b64encode(entry.png).decode(),
        "table": _excerpt(entry.numbers, _FIGURE_ROWS, f"figures/{entry.name}.csv"),
        "lineage": entry.lineage,
    }


def render(
    chapters: list[Chapter], config: dict[str, Any], tables: Tables, figures: list[FigureEntry], files: list[str]
) -> str:
    studies = [
        {
            "key": chapter.study,
            "title": chapter.title,
            "findings": list(chapter.findings(tables, config)),
            "figures": [_figure(entry) for entry in figures if entry.name.startswith(f"{chapter.study}_")],
            "tables": _tables_of(chapter.tables, tables),
            "files": [file for file in files if file.startswith(f"tables/{chapter.study}_")],
        }
        for chapter in chapters
    ]
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["json"] = lambda value: json.dumps(value, ensure_ascii=False)
    template = environment.from_string((Path(__file__).parent / "page.html.jinja").read_text(encoding="utf-8"))
    return template.render(
        studies=studies,
        comparisons=[row for chapter in chapters for row in chapter.comparisons(tables, config)],
        audit=_tables_of(_AUDIT, tables),
        warnings=tables["corpus_warnings"].rows() if "corpus_warnings" in tables else [],
        config=to_yaml(config),
        manifests={manifest["id"]: manifest for entry in figures for manifest in entry.lineage},
    )
