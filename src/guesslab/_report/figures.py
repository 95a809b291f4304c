"""The figures that a step drew, each with the artefacts that it draws on."""

import json
from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from guesslab._store.artefact import Artefact
from guesslab._study.stored import read_table

FIGURES = "figures.json"


class Picture(NamedTuple):
    name: str
    title: str
    subject: str
    caption: str
    key: bool
    png: bytes
    numbers: pl.DataFrame
    files: list[str]  # as published
    maker: str  # the artefact that drew it
    sources: list[str]  # those of its inputs that this figure draws

    @property
    def size(self) -> tuple[int, int]:
        """In pixels, from the PNG's header."""
        return int.from_bytes(self.png[16:20]), int.from_bytes(self.png[20:24])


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
            about["files"],
            artefact.id,
            about["sources"],
        )
