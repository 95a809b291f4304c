"""`guesslab diff`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from guesslab._store.runs import load_run
from guesslab._store.workspace import Workspace
from guesslab._terminal.options import Directory
from guesslab._terminal.output import warn

_RunName = Annotated[str, typer.Argument(help="A run's name, the start of its id, `current` or `previous`.")]
_Figure = Annotated[
    Path | None, typer.Option(metavar="OUT", help="Also draw both runs' headline numbers, as a .png, .svg or .pdf.")
]


def diff(
    first: _RunName = "previous", second: _RunName = "current", directory: Directory = Path(), figure: _Figure = None
) -> None:
    """Print which parameters, artefacts and headline numbers differ between two runs."""
    from guesslab._pipeline.config import STUDIES
    from guesslab._report.comparison import Side, compare
    from guesslab._study.published import load_table

    if figure:
        from guesslab._charts.saving import format_of, save_figure
        from guesslab._report.comparison_figure import two_runs

        format_of(figure)
    workspace = Workspace(directory)
    old, new = both = load_run(workspace, first), load_run(workspace, second)
    names = [run.config.get("name") or run.id for run in both]
    if names[0] == names[1]:
        names = [old.id, new.id]
    comparisons = []
    for study in STUDIES.values():
        table, sides = study.headline.table, []
        for name, run in zip(names, both, strict=True):
            rows = load_table(table, directory, run=run.id).to_dicts() if f"tables/{table}.csv" in run.published else []
            sides.append(Side(name, rows, run.config.get(study.name, {})))
        comparisons.append(compare(study, *sides))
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


def config_changes(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    before, after = ({key: value for key, value in _flat(config) if not _unset(key, value)} for config in (old, new))
    for key in before | after:
        # The keys of an entry that came or went are summed up by its list's line.
        if before.get(key) != after.get(key) and (key in before.keys() & after or "sweep" in key or "corpora" in key):
            yield f"{key}: " + " → ".join(json.dumps(side.get(key), ensure_ascii=False) for side in (before, after))


def _flat(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """A config by dotted key. Entries of a list go by their names, where they have them."""
    if isinstance(value, list) and value and all(isinstance(item, dict) and "name" in item for item in value):
        yield key, [item["name"] for item in value]
        value = {item["name"]: {k: v for k, v in item.items() if k != "name"} for item in value}
    if isinstance(value, dict) and not key.endswith(".opponent"):  # which may be a word in the other config
        for name, inner in value.items():
            yield from _flat(inner, f"{key}.{name}".lstrip("."))
    else:
        yield key, value


def _unset(key: str, value: Any) -> bool:
    from guesslab._corpus.options import CleaningOptions

    return key.startswith("corpora.") and value == getattr(CleaningOptions(), key.rpartition(".")[2], None)
