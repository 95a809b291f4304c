"""Stack the arms' tables into the published ones. An arm's table is published if its name has the prefix."""

import importlib

from guesslab._store.job import Job
from guesslab._study.stored import read_tables, save_tables
from guesslab._study.tables import write_csv


def run(job: Job, *, prefix: str, modules: list[str]) -> None:
    tables = read_tables(job.inputs.values(), lambda name: name.startswith(f"{prefix}_"))
    for module in modules if tables else ():  # every arm may be a submission that failed
        tables = importlib.import_module(module).finish(tables)
    save_tables(job, tables)
    for name, table in tables.items():
        write_csv(table, job.path(f"tables/{name}.csv"))
        job.log(f"{name}: {len(table):,} rows")
