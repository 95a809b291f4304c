"""Stack the arms' tables into the published ones. An arm's table is published if its name has the prefix."""

import polars as pl

from guesslab._kit.stored import read_tables, save_tables
from guesslab._store.job import Job
from guesslab._kit.tables import write_csv
from guesslab._kit.gaps import add_gaps


def run(job: Job) -> None:
    tables = add_gaps(read_tables(job.inputs.values(), lambda name: name.startswith(f"{job.parameters['prefix']}_")))
    tables = {name: _thresholds_in_order(table) for name, table in tables.items()}
    save_tables(job, tables)
    for name, table in tables.items():
        write_csv(table, job.path(f"tables/{name}.csv"))
        job.log(f"{name}: {len(table):,} rows")


def _thresholds_in_order(table: pl.DataFrame) -> pl.DataFrame:
    """A letter strategy's thresholds come from two artefacts."""
    if not {"corpus", "threshold"} <= set(table.columns):
        return table
    arm = pl.col("index").min().over("corpus", "strategy")
    return table.with_row_index().sort(arm, "threshold", maintain_order=True).drop("index")
