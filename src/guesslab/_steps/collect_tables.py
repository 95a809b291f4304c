"""Stack the arms' tables into the published ones. An arm's table is published if its name has the prefix."""

from guesslab._steps.shared import read_tables, save_tables
from guesslab._store.job import Job
from guesslab._tables.files import write_csv
from guesslab._tables.gaps import add_gaps


def run(job: Job) -> None:
    tables = add_gaps(read_tables(job.inputs.values(), lambda name: name.startswith(f"{job.parameters['prefix']}_")))
    save_tables(job, tables)
    for name, table in tables.items():
        write_csv(table, job.path(f"tables/{name}.csv"))
        job.log(f"{name}: {len(table):,} rows")
