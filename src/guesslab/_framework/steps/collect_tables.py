"""Stack the arms' tables into the published ones. An arm's table is published if its name has the prefix."""

from guesslab._framework.results import Results, results_class
from guesslab._framework.tables import read_tables, save_tables, write_csv
from guesslab._store.job import Job


def run(job: Job, *, prefix: str, modules: list[str]) -> None:
    results = results_class(modules[0]) if modules else Results
    parts = read_tables(job.inputs.values(), lambda name: name.startswith(f"{prefix}_") or name in results.ALSO_READS)
    tables = {name: table for name, table in results(parts).finished().items() if name not in results.ALSO_READS}
    save_tables(job, tables)
    for name, table in tables.items():
        write_csv(table, job.path(f"tables/{name}.csv"))
        job.log(f"{name}: {len(table):,} rows")
