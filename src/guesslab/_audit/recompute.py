"""Make a run again from the store with the installed code, and compare its numbers and its pictures."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polars as pl

from guesslab._audit.restore import behind, libraries_of, restore
from guesslab._base.errors import GuesslabError
from guesslab._framework.planner import study_module
from guesslab._framework.results import results_class
from guesslab._framework.tables import Tables, read_table, read_tables
from guesslab._pipeline.config import STUDIES
from guesslab._store.artefact import Artefact
from guesslab._store.recipe import step_code_hash, step_modules
from guesslab._store.runs import Run, load_run
from guesslab._store.workspace import Workspace

_PICTURES = (".png", ".svg", ".pdf")
_WORDS = ("figures.json", "headlines.txt", "report.html")  # these name artefacts, and only repeat numbers


class Outcome(NamedTuple):
    differences: list[str]  # in numbers
    pictures: list[str]  # those that differ
    changes: list[str]  # in the code and the libraries


def recompute(workspace: Workspace, run: Run, file: str | None = None) -> Outcome:
    """`file` is one of the run's published paths. Then only what it comes from is made again."""
    paths = [file] if file else [path for path in run.published if path not in run.older]
    old = behind(workspace, run, paths)
    targets = [file] if file else _targets(run, paths)
    with tempfile.TemporaryDirectory(prefix="guesslab-") as folder:
        restore(workspace, run, Path(folder))
        _run(Path(folder), [target if target in STUDIES else f"results/{target}" for target in targets])
        elsewhere = Workspace(Path(folder))
        again = load_run(elsewhere)
        new = behind(elsewhere, again, list(again.published))
        before, after = libraries_of(old), libraries_of(new)
        changes = [
            f"{name} {before[name]} → {after[name]}" for name in before if after.get(name, before[name]) != before[name]
        ]
        if all(map(_has_the_installed_code, old)):
            differences = list(_differing_outputs(old, new))
        else:
            changes.insert(0, "guesslab's code has changed")
            differences = list(_differing_results(old, new))
    pictures = [
        path
        for path in paths
        if path.endswith(_PICTURES) and run.published[path]["sha256"] != again.published.get(path, {}).get("sha256")
    ]
    return Outcome(differences, pictures, changes)


def _targets(run: Run, paths: list[str]) -> list[str]:
    """A partial run's files are not only its targets': an earlier run may have left some that it would make too."""
    if not run.partial_of:
        return []
    studies = [target for target in run.targets if target in STUDIES]
    others = [path for path in paths if not Path(path).name.startswith(tuple(studies))]
    return [*studies, *{Path(path).with_suffix(""): path for path in others}.values()]  # a figure's files go together


def _run(folder: Path, targets: list[str]) -> None:
    command = [sys.executable, "-P", "-m", "guesslab", "run", *targets]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        lines = done.stderr.splitlines()
        causes = dict.fromkeys(line for line in lines if line.startswith("error:")) or lines[-5:]
        raise GuesslabError("\n  ".join(["the run cannot be made again with the installed code:", *causes]))


def _has_the_installed_code(artefact: Artefact) -> bool:
    manifest = artefact.manifest
    step = manifest["step"]
    return step in step_modules() and step_code_hash(step, manifest["parameters"]) == manifest["code_hash"]


def _differing_outputs(old: list[Artefact], new: list[Artefact]) -> Iterator[str]:
    """The same code must give every file again, the intermediate ones too."""
    twins = {(each.manifest["step"], each.manifest["label"]): each for each in new}
    for artefact in old:
        step = artefact.manifest["step"]
        twin = twins.get((step, artefact.manifest["label"]))
        if step == "fetch_source" or not twin:
            continue
        for name, entry in artefact.outputs.items():
            if name.endswith(_PICTURES) or name in _WORDS or entry == twin.outputs.get(name):
                continue
            if name.endswith(".parquet") and name in twin.outputs:  # another Polars may write other bytes
                before, after = (read_table(each, name.removesuffix(".parquet")) for each in (artefact, twin))
                yield from _differing_rows(str(artefact.folder / name), before, after, whole=True)
            else:
                yield f"{artefact.folder / name} comes out differently"


def _differing_results(old: list[Artefact], new: list[Artefact]) -> Iterator[str]:
    """Other code may add rows and columns, and keep other files on the way. It must give the published numbers."""
    before, after = _results_of(old), _results_of(new)
    for name, table in before.items():
        if name in after:
            yield from _differing_rows(name, table, after[name], whole=False)
        elif len(table):
            yield f"{name} is no longer made"


def _results_of(artefacts: list[Artefact]) -> Tables:
    """The studies' tables. The figures and the leaderboard only repeat their numbers."""
    computed = [artefact for artefact in artefacts if "figures.json" not in artefact.outputs]
    collected = [artefact for artefact in computed if any(name.startswith("tables/") for name in artefact.outputs)]
    tables: Tables = {}
    for sources in (computed, collected):  # a published table stands for its parts
        tables |= read_tables(sources, lambda name: name.partition("_")[0] in (*STUDIES, "corpus"))
    for study in STUDIES:
        own = {name: table for name, table in tables.items() if name.startswith(f"{study}_")}
        tables |= results_class(study_module(study, "results"))(own).reproducible()
    return tables


def _differing_rows(name: str, old: pl.DataFrame, new: pl.DataFrame, whole: bool) -> Iterator[str]:
    """Names the first number of the old table that the new one lacks. Unless `whole`, reworded texts don't count."""
    if whole and old.columns != new.columns:
        yield f"{name} has other columns"
        return
    old, new = (table.with_columns(pl.col(pl.Float64).round(9), pl.col(pl.Enum).cast(str)) for table in (old, new))
    texts = [column for column in old.columns if old[column].dtype == pl.String and column in new.columns]
    reworded = [column for column in texts if not whole and not set(old[column]) <= set(new[column])]
    columns = [column for column in old.columns if column in new.columns and column not in reworded]
    new = new.select(columns).cast(old.select(columns).schema, strict=False)
    missing = old.join(new, columns, "anti", nulls_equal=True, maintain_order="left")
    if missing.is_empty():
        if whole and len(old) != len(new):
            yield f"{name} has {len(new):,} rows, not {len(old):,}"
        return
    row = missing.select(columns).row(0, named=True)
    alike = pl.sum_horizontal(pl.col(key).eq_missing(value) * (10 if key in texts else 1) for key, value in row.items())
    nearest = new.sort(alike, descending=True, maintain_order=True).head(1).to_dicts() or [dict.fromkeys(row)]
    changed = [key for key in row if row[key] != nearest[0][key]]
    place = " ".join(f"{key}={row[key]}" for key in columns[: columns.index(changed[0])][:6])
    values = ", ".join(f"{key} {row[key]} → {nearest[0][key]}" for key in changed[:4])
    yield f"{name}, {place}: {values} (rows that differ: {len(missing):,})"
