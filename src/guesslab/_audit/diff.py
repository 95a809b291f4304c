"""`guesslab diff`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from guesslab._store.artefact import Artefact, lineage
from guesslab._store.runs import Run, load_run
from guesslab._store.workspace import Workspace
from guesslab._terminal.options import Directory
from guesslab._terminal.output import warn

if TYPE_CHECKING:
    from guesslab._framework.results import Results
    from guesslab._framework.tables import Tables

_RunName = Annotated[str, typer.Argument(help="A run's name, the start of its id, `current` or `previous`.")]
_Figure = Annotated[
    Path | None, typer.Option(metavar="OUT", help="Also draw both runs' headline numbers, as a .png, .svg or .pdf.")
]


def diff(
    first: _RunName = "previous", second: _RunName = "current", directory: Directory = Path(), figure: _Figure = None
) -> None:
    """Print which parameters, artefacts and headline numbers differ between two runs."""
    from guesslab._audit.comparison import compare
    from guesslab._framework.planner import study_module
    from guesslab._framework.results import results_class
    from guesslab._pipeline.config import STUDIES

    if figure:
        from guesslab._audit.comparison_figure import two_runs
        from guesslab._charts.saving import format_of, save_figure

        format_of(figure)
    workspace = Workspace(directory)
    old, new = both = load_run(workspace, first), load_run(workspace, second)
    names = [run.config.get("name") or run.id for run in both]
    if names[0] == names[1]:
        names = [old.id, new.id]
    comparisons = []
    for study in STUDIES:
        results = results_class(study_module(study, "results"))
        sides = [results(_summary_of(workspace, run, results), run.config.get(study)) for run in both]
        comparisons.append(compare(study, (names[0], names[1]), *sides))
    artefacts = [f"- {name}" for name in old.artefacts if name not in new.artefacts]
    artefacts += [f"+ {name}" for name in new.artefacts if name not in old.artefacts]
    sections = {
        "Parameters": list(config_changes(old.config, new.config)),
        "Artefacts": sorted(artefacts, key=lambda line: line[2:-13]),
        "Headline numbers": [line for comparison in comparisons for line in comparison.lines()],
    }
    print(" → ".join(run.id if name == run.id else f"{name} ({run.id})" for name, run in zip(names, both, strict=True)))
    for run in (run for run in both if run.partial_of):
        print(f"{run.id}: {run.scope()}")
    for title, lines in sections.items():
        print("\n  ".join([f"\n{title}", *(lines or ["no change"])]))
    if figure:
        for warning in save_figure(two_runs, comparisons, figure, new.config.get("figures")):
            warn(warning)


def _summary_of(workspace: Workspace, run: Run, results: "type[Results[Any]]") -> "Tables":
    """A partial run may have left the table as it was. Then the arms that it did play take their rows' places."""
    import polars as pl

    from guesslab._framework.tables import read_tables

    name = results.SUMMARY
    file = f"tables/{name}.csv"
    sources = [Artefact(workspace, run.published[file]["artefact"])] if file in run.published else []
    if file in run.older or not sources:
        makers = {entry["artefact"] for path, entry in run.published.items() if path not in run.older}
        fresh = {source.id for maker in makers for source in lineage(Artefact(workspace, maker))}
        sources += [Artefact(workspace, artefact) for artefact in run.artefacts if artefact in fresh]
    tables = read_tables(sources, lambda table: table == name)
    return {name: rows.filter(pl.struct(results.ARM.KEY).is_last_distinct()) for name, rows in tables.items()}


def config_changes(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    """A line for each setting that differs. An older release's config may lack keys, which is no change."""
    from guesslab._pipeline.config import with_defaults

    for key, before, after in _changes(with_defaults(old), with_defaults(new), ""):
        yield f"{key}: {json.dumps(before, ensure_ascii=False)} → {json.dumps(after, ensure_ascii=False)}"


def _changes(old: Any, new: Any, key: str) -> Iterator[tuple[str, Any, Any]]:
    """Entries of a list go by their names, where they have them. One that came or went is named in its list's line."""
    before, after = _by_name(old), _by_name(new)
    if before is not None and after is not None:
        if list(before) != list(after):
            yield key, list(before), list(after)
        old, new = ({name: side[name] for name in before if name in after} for side in (before, after))
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from _changes(old.get(name), new.get(name), f"{key}.{name}".lstrip("."))
    elif old != new:
        yield key, _brief(old), _brief(new)


def _by_name(value: Any) -> dict[str, Any] | None:
    if not isinstance(value, list) or not all(isinstance(item, dict) and "name" in item for item in value):
        return None
    return {item["name"]: item for item in value}


def _brief(value: Any) -> Any:
    """Without the keys of a corpus or of a user's code that are at their defaults."""
    from guesslab._corpus.config import CleaningOptions
    from guesslab._usercode.config import Code

    if isinstance(value, list):
        return [_brief(item) for item in value]
    if not isinstance(value, dict):
        return value
    usual = CleaningOptions().model_dump() | Code().model_dump()
    return {key: inner for key, inner in value.items() if inner not in (None, {}, usual.get(key))}
