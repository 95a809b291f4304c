"""The page: its figures, their places in the chapters, and what a reader can look up in it."""

import base64
import gzip
import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import jinja2
import polars as pl

from guesslab._base.limits import ALWAYS
from guesslab._base.wording import counted
from guesslab._charts.figure import is_narrow
from guesslab._framework.chapter import Block, Chapter, Fold, Heading, Lookup, Paragraph, PlayableTree, Table
from guesslab._framework.tables import Tables, read_table
from guesslab._framework.yaml import to_yaml
from guesslab._store.artefact import Artefact

FIGURES = "figures.json"
_MOST_PLAIN = 20_000  # bytes
_MOST_PACKED = 250_000
_WIDE = 28  # characters; a column with a longer text wraps
_IN_FULL = {"se": "standard error", "p80": "80th percentile"}
_AUDIT = {
    "corpus_summary": "Vocabularies",
    "corpus_files": "Files, encodings and formats",
    "corpus_removed": "Boilerplate removed",
    "corpus_dropped": "Tokens dropped",
}


class Picture(NamedTuple):
    name: str
    title: str
    subject: str
    caption: str
    finding: str  # how the caption starts
    key: bool
    png: bytes
    phone: bytes | None  # the same in a narrow layout
    numbers: pl.DataFrame
    csv: bytes  # the numbers as they are published
    files: list[str]  # as published
    maker: str  # the artefact that drew it
    sources: list[str]  # those of its inputs that this figure draws

    @property
    def download(self) -> tuple[str, bytes] | None:
        """The name and the bytes of its numbers for the page to hold: packed if they are long, unless even that is."""
        if len(self.csv) <= _MOST_PLAIN:
            return f"{self.name}.csv", self.csv
        packed = gzip.compress(self.csv, compresslevel=6, mtime=0)
        return (f"{self.name}.csv.gz", packed) if len(packed) <= _MOST_PACKED else None


def read_figures(artefact: Artefact) -> Iterator[Picture]:
    for name, about in json.loads(artefact.file(FIGURES).read_bytes()).items():
        yield Picture(
            name,
            about["title"],
            about["subject"],
            about["caption"],
            about["finding"],
            about["key"],
            artefact.file(about["png"]).read_bytes(),
            artefact.file(about["phone"]).read_bytes() if about["phone"] else None,
            read_table(artefact, name),
            artefact.file(f"figures/{name}.csv").read_bytes(),
            about["files"],
            artefact.id,
            about["sources"],
        )


class Part(NamedTuple):
    name: str
    title: str
    headline: Paragraph
    game: str
    blocks: list[Block | Picture]
    folded: list[Picture]
    tables: list[str]  # the names of all that it publishes

    @property
    def opening(self) -> int:
        """The number of blocks that give the answer and its figure. The game's rules follow them."""
        before = self.blocks[: self.contents[0][0] if self.contents else -1]
        return next((place for place, block in enumerate(before, 1) if isinstance(block, Picture)), 0)

    @property
    def contents(self) -> list[tuple[int, str]]:
        """The headings, by their places among the blocks."""
        return [(place, block.text) for place, block in enumerate(self.blocks) if isinstance(block, Heading)]


def lay_out(name: str, chapter: Chapter, tables: Tables, settings: dict[str, Any], figures: list[Picture]) -> Part:
    """A figure is shown where a finding asks for it. If none does, the first key figure of each kind is."""
    results = chapter.results(tables, settings)
    owned = re.compile(rf"{name}([_-]|$)").match
    own = {figure.name: figure for figure in figures if owned(figure.name)}

    def linked(text: str | Paragraph) -> Paragraph:
        finding = Paragraph(text) if isinstance(text, str) else text
        return finding._replace(figure=next(filter(re.compile(finding.figure).fullmatch, own), ""))

    waiting = dict(own)

    def placed(body: Iterable[Block]) -> Iterator[Any]:
        for block in body:
            if isinstance(block, str | Paragraph):
                finding = linked(block)
                if finding.shown and finding.figure in waiting:
                    figure = waiting.pop(finding.figure)
                    if finding.text:
                        yield Paragraph(finding.text)
                        figure = figure._replace(caption=figure.caption.removeprefix(figure.finding).strip())
                    yield figure
                elif finding.text:
                    yield finding
            elif isinstance(block, Fold):
                yield Fold(block.gist, list(placed(block.blocks)))
            elif not isinstance(block, Table) or len(block.rows):
                yield block

    blocks: list[Block | Picture] = list(placed(chapter.body(results)))
    if len(waiting) == len(own):
        kinds = {figure.title: figure for figure in reversed(own.values()) if figure.key}
        blocks += [waiting.pop(figure.name) for figure in own.values() if kinds.get(figure.title) is figure]
    headline = linked(chapter.headline(results))
    if not headline.figure:
        headline = headline._replace(figure=next((block.name for block in blocks if isinstance(block, Picture)), ""))
    return Part(name, chapter.title, headline, chapter.game, blocks, [*waiting.values()], [*filter(owned, tables)])


def texts(column: pl.Series, decimals: int = 3) -> list[str]:
    if column.dtype == pl.Boolean:
        return ["" if value is None else "yes" if value else "no" for value in column]
    form = ""
    if column.dtype.is_float():
        form = "z,.0f" if (column.drop_nulls() % 1 == 0).all() else f"z,.{decimals}f"
    elif column.dtype.is_integer():
        form = ","
    return ["" if value is None else format(value, form) for value in column]


def cells(rows: pl.DataFrame, decimals: int) -> dict[str, Any]:
    """Each column's name and class, and the rows as text. A column with nothing in it is left out."""
    filled = [(column, found) for column in rows if any(found := texts(column, decimals))]
    kinds = [_kind(column, found) for column, found in filled]
    return {
        "columns": [(column.name, kind) for (column, _), kind in zip(filled, kinds, strict=True)],
        "rows": list(zip(*(found for _, found in filled), strict=True)),
    }


def _kind(column: pl.Series, found: list[str]) -> str:
    if column.dtype.is_numeric():
        return "n"
    return "wide" if max(map(len, found)) > _WIDE else ""


def lookup_data(lookup: Lookup) -> dict[str, Any]:
    tables = [
        {"title": title, "keys": rows.to_series().to_list(), "columns": [*map(_packed, rows.get_columns()[1:])]}
        for title, rows in lookup.tables.items()
    ]
    return {"missing": lookup.missing, "tables": tables}


def _packed(column: pl.Series) -> dict[str, Any]:
    """Thousands of rows repeat a few texts, so each is stored once."""
    distinct = column.unique(maintain_order=True)
    rows = column.replace_strict(distinct, range(len(distinct)), return_dtype=pl.Int64)
    return {"name": column.name, "texts": texts(distinct), "rows": rows.to_list()}


def tree_data(tree: PlayableTree) -> dict[str, Any]:
    roots = [{"title": title, "root": _grown(games)} for title, games in tree.games.items()]
    return {"colours": list(tree.colours.items()), "trees": roots}


def _grown(games: Iterable[Sequence[tuple[str, str]]]) -> Any:
    """A node is its move and, by reply, the nodes that follow. A reply that ends a game leads to 0."""
    top: dict[str, Any] = {}
    for game in games:
        branches = top
        reply = ""
        for move, answered in game:
            branches = branches.setdefault(reply, [move, {}])[1]
            reply = answered
        branches[reply] = 0
    return top[""]


def render(parts: list[Part], tables: Tables, config: dict[str, Any], inputs: list[Artefact], code: str) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {"base64": _base64, "counted": counted, "digest": _digest, "settings": _settings}
    environment.filters |= {"kind": lambda block: type(block).__name__, "url": quote, "readable": _readable}
    environment.filters["size"] = _size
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
        titled=config["figures"]["titles"],
        narrow=is_narrow(config["figures"]),
        manifests=manifests,
        style=_asset("page.css"),
        script=_asset("page.js"),
        cells=cells,
        lookup_data=lookup_data,
        tree_data=tree_data,
    )


def _readable(table: pl.DataFrame) -> pl.DataFrame:
    """A published table for the page. Checksums are for the files."""
    shown = table.drop("digest", "sha256", strict=False)
    if "threshold" in shown and (shown["threshold"] >= ALWAYS).any():
        shown = shown.with_columns(pl.col("threshold").cast(str).replace(str(ALWAYS), "always"))
    words = ([_IN_FULL.get(word, word) for word in column.split("_")] for column in shown.columns)
    return shown.rename(dict(zip(shown.columns, (" ".join(name).capitalize() for name in words), strict=True)))


def _size(png: bytes) -> dict[str, int]:
    """In pixels, from its header."""
    return {"width": int.from_bytes(png[16:20]), "height": int.from_bytes(png[20:24])}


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
        name = f"{within}{key}"
        if key == "sha256" and "wheel" in parameters:
            name += " of the whole wheel"
        if isinstance(value, dict):
            yield from _settings(value, f"{name}.")
        elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            shared = list(_settings(value[0]))
            yield f"{name} 1: {'; '.join(shared)}"
            for number, item in enumerate(value[1:], 2):
                yield f"{name} {number}, as 1 but: {'; '.join(line for line in _settings(item) if line not in shared)}"
        elif value not in (None, []) and key != "modules":
            yield f"{name}: {', '.join(map(str, value)) if isinstance(value, list) else value}"
