"""Fill the report's template. Jinja escapes every value, so users' words stay text."""

import base64
import json
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import polars as pl
import yaml

from guesslab._kit.figures.captions import CAPTIONS
from guesslab._report import findings
from guesslab._report.publications import comparisons
from guesslab._kit.tables import Tables

_STUDIES = {"letters": "The letter game", "wordle": "Wordle", "menace": "MENACE"}
_SHOWN = {
    "letters": {
        "summary": "Every arm",
        "paired": "The heuristic, word by word",
        "hardest": "The hardest words",
    },
    "wordle": {
        "summary": "Every arm",
        "optimal": "Openers searched",
        "paired": "The heuristic, answer by answer",
        "hardest": "The hardest answers",
    },
    "menace": {"summary": "Every variant", "best": "Best settings on fresh seeds", "exact": "Exact values"},
    "corpus": {
        "summary": "Vocabularies",
        "files": "Files, encodings and formats",
        "removed": "Boilerplate removed",
        "dropped": "Tokens dropped",
    },
}
_TABLE_ROWS, _FIGURE_ROWS = 150, 30


class FigureEntry(NamedTuple):
    name: str
    title: str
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


def _tables_of(prefix: str, tables: Tables) -> dict[str, dict[str, Any]]:
    names = {f"{prefix}_{name}": title for name, title in _SHOWN[prefix].items()}
    return {
        title: _excerpt(tables[name], _TABLE_ROWS, f"tables/{name}.csv")
        for name, title in names.items()
        if name in tables and len(tables[name])
    }


def _figure(entry: FigureEntry) -> dict[str, Any]:
    return {
        "name": entry.name,
        "title": entry.title,
        "caption": CAPTIONS[entry.name.split("-")[0]],
        "png": base64.b64encode(entry.png).decode(),
        "table": _excerpt(entry.numbers, _FIGURE_ROWS, f"figures/{entry.name}.csv"),
        "lineage": entry.lineage,
    }


def render(config: dict[str, Any], tables: Tables, figures: list[FigureEntry], files: list[str]) -> str:
    studies = [
        {
            "key": key,
            "title": title,
            "findings": list(getattr(findings, key)(tables, config)),
            "figures": [_figure(entry) for entry in figures if entry.name.startswith(key)],
            "tables": _tables_of(key, tables),
            "files": [file for file in files if file.startswith(f"tables/{key}")],
        }
        for key, title in _STUDIES.items()
        if key in config["studies"]
    ]
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["json"] = lambda value: json.dumps(value, ensure_ascii=False)
    template = environment.from_string((Path(__file__).parent / "page.html.jinja").read_text(encoding="utf-8"))
    return template.render(
        studies=studies,
        comparisons=list(comparisons(tables, config)),
        audit=_tables_of("corpus", tables),
        warnings=tables["corpus_warnings"].rows() if "corpus_warnings" in tables else [],
        config=yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None),
        manifests={manifest["id"]: manifest for entry in figures for manifest in entry.lineage},
    )
