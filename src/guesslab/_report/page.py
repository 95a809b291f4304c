"""Fill the report's template. Jinja escapes every value, so users' words stay text."""

import base64
import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
import polars as pl

from guesslab._base.wording import counted
from guesslab._report import widgets
from guesslab._report.layout import Part
from guesslab._store.artefact import Artefact
from guesslab._study.chapter import Table
from guesslab._study.tables import Tables
from guesslab._study.yaml import to_yaml

_AUDIT = {
    "corpus_summary": "Vocabularies",
    "corpus_files": "Files, encodings and formats",
    "corpus_removed": "Boilerplate removed",
    "corpus_dropped": "Tokens dropped",
}


def render(parts: list[Part], tables: Tables, config: dict[str, Any], inputs: list[Artefact], code: str) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {"base64": _base64, "counted": counted, "digest": _digest, "settings": _settings}
    environment.filters |= {"kind": lambda block: type(block).__name__, "url": quote}
    manifests = _manifests(inputs)
    return environment.from_string(_asset("page.html.jinja")).render(
        parts=parts,
        audit=[
            Table(title, _readable(tables[name]), name) for name, title in _AUDIT.items() if len(tables.get(name, ()))
        ],
        other_tables=[name for name in tables if not any(name in part.tables for part in parts)],
        warnings=list(dict.fromkeys(warning for manifest in manifests.values() for warning in manifest["warnings"])),
        code=code,
        name=config.get("name"),
        config=to_yaml(config),
        manifests=manifests,
        style=_asset("page.css"),
        script=_asset("page.js"),
        widgets=widgets,
    )


def _readable(table: pl.DataFrame) -> pl.DataFrame:
    """Checksums are for the files."""
    shown = table.drop("digest", "sha256", strict=False)
    return shown.rename({column: column.replace("_", " ").capitalize() for column in shown.columns})


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _digest(text: str) -> str:
    """By this the content security policy allows our own script and style sheet, and no other."""
    return f"sha256-{_base64(hashlib.sha256(text.encode()).digest())}"


def _manifests(inputs: list[Artefact]) -> dict[str, dict[str, Any]]:
    """Of these artefacts and of all that they were made from."""
    found = {}
    waiting = list(inputs)
    while waiting:
        if (artefact := waiting.pop()).id not in found:
            found[artefact.id] = artefact.manifest
            waiting += artefact.upstream().values()
    return dict(sorted(found.items()))


def _settings(parameters: Mapping[str, Any], within: str = "") -> Iterator[str]:
    """One line for each that is set. Of a list of records, the later ones give only what differs from the first."""
    for key, value in parameters.items():
        name = f"{within}{key}".replace("_", " ")
        if isinstance(value, dict):
            yield from _settings(value, f"{name} ")
        elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            shared = list(_settings(value[0]))
            yield f"{name} 1: {'; '.join(shared)}"
            for number, item in enumerate(value[1:], 2):
                yield f"{name} {number}, as 1 but: {'; '.join(line for line in _settings(item) if line not in shared)}"
        elif value not in (None, []) and key != "modules":
            yield f"{name}: {', '.join(map(str, value)) if isinstance(value, list) else value}"
