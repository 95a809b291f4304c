"""Reading and writing the tables of artefacts."""

from collections.abc import Callable, Iterable, Mapping

import polars as pl

from guesslab._store.artefact import Artefact
from guesslab._store.job import Job
from guesslab._study.tables import Tables, stacked, write_parquet


def read_table(artefact: Artefact, name: str) -> pl.DataFrame:
    return pl.read_parquet(artefact.file(f"{name}.parquet").read_bytes())


def read_tables(artefacts: Iterable[Artefact], wanted: Callable[[str], bool]) -> Tables:
    parts = []
    for artefact in artefacts:
        names = [file.removesuffix(".parquet") for file in artefact.outputs if file.endswith(".parquet")]
        parts.append({name: read_table(artefact, name) for name in names if wanted(name)})
    return stacked(parts)


def save_tables(job: Job, tables: Mapping[str, pl.DataFrame]) -> None:
    for name, table in tables.items():
        write_parquet(table, job.path(f"{name}.parquet"))


def source_name(artefact: Artefact) -> str:
    """The file inside a fetch_source artefact."""
    return next(iter(artefact.outputs))
