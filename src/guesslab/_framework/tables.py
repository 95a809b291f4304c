"""Reading and writing tables, so that their bytes repeat and their text stays text."""

import hashlib
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from guesslab._base.wording import FORMULA_START
from guesslab._store.artefact import Artefact
from guesslab._store.job import Job

Row = dict[str, Any]
Tables = dict[str, pl.DataFrame]


def write_parquet(table: pl.DataFrame, path: Path) -> None:
    buffer = io.BytesIO()  # Polars would hide why a write failed
    table.rechunk().write_parquet(buffer, row_group_size=1 << 18)
    path.write_bytes(buffer.getbuffer())


def write_csv(table: pl.DataFrame, path: Path) -> None:
    text, buffer = pl.col(pl.String), io.BytesIO()
    guarded = pl.when(text.str.contains(FORMULA_START)).then("'" + text).otherwise(text)
    table.with_columns(guarded.name.keep()).write_csv(buffer)
    path.write_bytes(buffer.getbuffer())


def digest(lines: Iterable[str]) -> str:
    """A short name for a vocabulary's content."""
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def labelled(tables: Mapping[str, pl.DataFrame], **labels: Any) -> Tables:
    """The tables with constant columns in front."""
    front = [pl.lit(value, pl.Int64 if type(value) is int else None).alias(name) for name, value in labels.items()]
    return {name: table.with_columns(front).select(*labels, *table.columns) for name, table in tables.items()}


def stacked(parts: Sequence[Mapping[str, pl.DataFrame]]) -> Tables:
    """Tables of one name, one below the other."""
    names = dict.fromkeys(name for part in parts for name in part)
    return {name: pl.concat([part[name] for part in parts if name in part], how="diagonal_relaxed") for name in names}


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
