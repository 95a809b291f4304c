"""`guesslab why`."""

import json
import shlex
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from guesslab._base.version import code_origin
from guesslab._base.wording import counted, listed
from guesslab._store.artefact import Artefact, lineage
from guesslab._store.lookup import origin_of, workspace_around
from guesslab._store.runs import load_run, run_that_made
from guesslab._store.workspace import Workspace, read_json
from guesslab._terminal.options import Directory

_MOST_INPUTS = 12
# These repeat what the raw inputs or other settings say.
_UNSHOWN = {"modules", "config", "made_by", "entries", "copies", "variant", "with_curve", "group", "shard"}


def why(
    file: Path,
    directory: Directory = Path(),
    everything: Annotated[bool, typer.Option("--all", help="Print every artefact back to the raw inputs.")] = False,
) -> None:
    """Say where a published FILE comes from: the code, the settings, the raw inputs, and how to make it again."""
    path = directory / file if (directory / file).is_file() else file
    workspace = workspace_around(path, directory)
    maker, name = origin_of(workspace, path)
    run = run_that_made(workspace, name, maker.id)
    made_by = maker.manifest.get("made_by") or ({"version": run.version, "commit": run.commit} if run else {})
    print(f"{file}\n  is {name} of {maker.id}\n  sha256 {maker.outputs[name]['sha256']}")
    print(f"  made by {code_origin(made_by)}")
    is_current = run is not None and run.id == load_run(workspace).id
    if run and not is_current:
        print("  It is from another config than the last run's.")
    if everything:
        for artefact in lineage(maker):
            print("", *_in_full(artefact), sep="\n")
        return
    sources = _sources(workspace, maker, name)
    print(
        "\nSettings",
        *_settings([each for each in [*sources, maker] if each.manifest["step"] != "fetch_source"]),
        sep="\n",
    )
    raw = [line for artefact in sources if artefact.manifest["step"] == "fetch_source" for line in _raw_files(artefact)]
    if raw:
        more = [f"  and {len(raw) - _MOST_INPUTS:,} more; --all lists them"] if len(raw) > _MOST_INPUTS else []
        print("\nRaw inputs", *raw[:_MOST_INPUTS], *more, sep="\n")
    if run:
        target = shlex.quote(f"results/{name}")
        print(f"\nTo make it again\n  guesslab runs {run.id} --restore again\n  guesslab run {target} -d again")


def _sources(workspace: Workspace, maker: Artefact, name: str) -> list[Artefact]:
    """Each after its inputs. A figure comes only from the artefacts that it draws."""
    drawn = read_json(maker.file("figures.json")).get(Path(name).stem) if "figures.json" in maker.outputs else None
    needed = (
        {each.id for source in drawn["sources"] for each in lineage(Artefact(workspace, source))} if drawn else None
    )
    return [each for each in reversed(lineage(maker)[1:]) if needed is None or each.id in needed]


def _settings(artefacts: list[Artefact]) -> Iterator[str]:
    """A few lines for each step, with every value that a setting has in any of its artefacts."""
    steps: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for artefact in artefacts:
        steps[artefact.manifest["step"]].append(artefact.manifest["parameters"] | {"seed": artefact.manifest["seed"]})
    for step, recipes in steps.items():
        values: dict[str, dict[str, None]] = defaultdict(dict)
        for key, value in _leaves(recipes, ""):
            values[key][value] = None
        text = "; ".join(f"{key} {listed(list(found), most=5)}" for key, found in values.items())
        line = f"{step} ({counted(len(recipes), 'artefact')}): {text}".rstrip(": ")
        yield from textwrap.wrap(
            line, 110, initial_indent="  ", subsequent_indent="      ", max_lines=4, placeholder=" …"
        )


def _leaves(value: Any, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            if name not in _UNSHOWN:
                yield from _leaves(inner, key if (key, name) == ("player", "name") else name)
    elif isinstance(value, list) and all(isinstance(item, dict) for item in value):
        for item in value:
            yield from _leaves(item, key)
    elif value is not None:
        yield key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _raw_files(artefact: Artefact) -> Iterator[str]:
    for name, entry in artefact.outputs.items():
        yield f"  {artefact.folder / name} ({entry['bytes']:,} bytes)\n      sha256 {entry['sha256']}"


def _in_full(artefact: Artefact) -> Iterator[str]:
    manifest = artefact.manifest
    yield artefact.id
    yield f"  parameters {json.dumps(manifest['parameters'], ensure_ascii=False)}"
    yield f"  code {manifest['code_hash'][:12]}" + ("" if manifest["seed"] is None else f", seed {manifest['seed']}")
    yield from (f"  from {source}" for source in manifest["inputs"].values())
    if manifest["step"] == "fetch_source":
        yield from _raw_files(artefact)
