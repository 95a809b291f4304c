"""Stored tables as Polars frames."""

import os
from pathlib import Path

import polars as pl

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._framework.tables import read_table
from guesslab._store.artefact import Artefact
from guesslab._store.lookup import find_artefact
from guesslab._store.runs import load_run
from guesslab._store.workspace import Workspace


def load_table(
    name: str, directory: str | os.PathLike[str] = ".", *, run: str = "current", artefact: str | None = None
) -> pl.DataFrame:
    """A published table such as "wordle_summary", or the numbers of a figure, checked against its manifest.

    `directory` holds results/, and `run` may name an earlier run. With `artefact`, the table is one of
    that artefact's own.
    """
    workspace = Workspace(Path(directory))
    name = name.removesuffix(".csv").removesuffix(".parquet")
    if artefact is not None:
        return read_table(find_artefact(workspace, artefact, run), name)
    files = load_run(workspace, run).published
    published = {Path(path).stem: entry["artefact"] for path, entry in files.items() if path.endswith(".csv")}
    if name not in published:
        raise GuesslabError(f"that run has no table '{name}'.{suggestion(name, published)}")
    return read_table(Artefact(workspace, published[name]), name)
