"""The figures that a step drew, each with the artefacts that it draws on."""

import gzip
import json
from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from guesslab._store.artefact import Artefact
from guesslab._study.stored import read_table

FIGURES = "figures.json"
_MOST_PLAIN = 20_000  # bytes
_MOST_PACKED = 250_000


class Picture(NamedTuple):
    name: str
    title: str
    subject: str
    caption: str
    key: bool
    png: bytes
    numbers: pl.DataFrame
    csv: bytes  # the numbers as they are published
    files: list[str]  # as published
    maker: str  # the artefact that drew it
    sources: list[str]  # those of its inputs that this figure draws

    @property
    def size(self) -> tuple[int, int]:
        """In pixels, from the PNG's header."""
        return int.from_bytes(self.png[16:20]), int.from_bytes(self.png[20:24])

    @property
    def download(self) -> tuple[str, bytes] | None:
        """The name and the bytes of its numbers for the page to hold: packed if they are long, unless even that is."""
        if len(self.csv) <= _MOST_PLAIN:
            return f"{self.name}.csv", self.csv
        packed = gzip.compress(self.csv, mtime=0)
        return (f"{self.name}.csv.gz", packed) if len(packed) <= _MOST_PACKED else None


def read_figures(artefact: Artefact) -> Iterator[Picture]:
    for name, about in json.loads(artefact.file(FIGURES).read_bytes()).items():
        yield Picture(
            name,
            about["title"],
            about["subject"],
            about["caption"],
            about["key"],
            artefact.file(about["png"]).read_bytes(),
            read_table(artefact, name),
            artefact.file(f"figures/{name}.csv").read_bytes(),
            about["files"],
            artefact.id,
            about["sources"],
        )
