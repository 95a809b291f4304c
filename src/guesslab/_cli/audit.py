"""`guesslab why`, `runs`, `diff`, `verify` and `prune`."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import counted
from guesslab._cli.options import Directory
from guesslab._cli.output import note
from guesslab._store import upkeep
from guesslab._store.artefact import lineage
from guesslab._store.lookup import origin_of, workspace_around
from guesslab._store.recipe import Recipe
from guesslab._store.runs import history, load_run
from guesslab._store.workspace import Workspace

_RunName = Annotated[str, typer.Argument(help="A run's name, the start of its id, `current` or `previous`.")]


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def why(file: Path, directory: Directory = Path()) -> None:
    """Print the chain from a published FILE back to the raw inputs."""
    path = directory / file if (directory / file).is_file() else file
    maker, name = origin_of(workspace := workspace_around(path, directory), path)
    print(f"{file}\n  is {name} of {maker.id}\n  sha256 {maker.outputs[name]['sha256']}")
    if (
        history(workspace)
        and name in (run := load_run(workspace)).older
        and run.published[name]["artefact"] == maker.id
    ):
        print("  It is from another config than the last run's, which was partial.")
    for artefact in lineage(maker):
        manifest = artefact.manifest
        print(f"\n{artefact.id}\n  parameters {_compact(manifest['parameters'])}")
        print(f"  code {manifest['code_hash'][:12]}" + f", seed {manifest['seed']}" * (manifest["seed"] is not None))
        for source in manifest["inputs"].values():
            print(f"  from {source}")
        for raw, entry in artefact.outputs.items() if not manifest["inputs"] else ():
            print(f"  raw bytes {artefact.folder / raw} ({entry['bytes']:,} bytes, sha256 {entry['sha256']})")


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
    from guesslab._corpus.reading import Reading

    return key.startswith("corpora.") and value == getattr(Reading(), key.rpartition(".")[2], None)


def _config_changes(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    before, after = ({key: value for key, value in _flat(config) if not _unset(key, value)} for config in (old, new))
    for key in before | after:
        # The keys of an entry that came or went are summed up by its list's line.
        if before.get(key) != after.get(key) and (key in before.keys() & after or "sweep" in key or "corpora" in key):
            yield f"{key}: {_compact(before.get(key))} → {_compact(after.get(key))}"


def runs(
    run: Annotated[str | None, typer.Argument(help="Print this run's whole config instead.")] = None,
    directory: Directory = Path(),
) -> None:
    """List the published runs, oldest first, each with how its config differs from the defaults."""
    from guesslab._kit.yaml import to_yaml
    from guesslab._pipeline.config import Config

    workspace = Workspace(directory)
    chosen = load_run(workspace, run or "current")
    if run:
        print(to_yaml(chosen.config), end="")
        return
    for name, when in history(workspace).items():
        record = load_run(workspace, name)
        made_by = " ".join(filter(None, (record.version and f"guesslab {record.version}", (record.commit or "")[:12])))
        print(
            "  ".join(filter(None, (name, record.config.get("name"), when, made_by, "(current)" * (name == chosen.id))))
        )
        changes = list(_config_changes(Config().model_dump(mode="json"), record.config)) or ["the default config"]
        print("\n".join(f"  {line}" for line in [record.scope(), *changes] if line))


def diff(first: _RunName = "previous", second: _RunName = "current", directory: Directory = Path()) -> None:
    """Print which parameters, artefacts and headline numbers differ between two runs."""
    workspace = Workspace(directory)
    old, new = load_run(workspace, first), load_run(workspace, second)
    artefacts = [f"- {name}" for name in old.artefacts if name not in new.artefacts]
    artefacts += [f"+ {name}" for name in new.artefacts if name not in old.artefacts]
    before, after = (dict(_headlines(workspace, run.id)) for run in (old, new))
    numbers = [
        f"{arm}: {before.get(arm, 'absent')} → {after.get(arm, 'absent')}"
        for arm in before | after
        if before.get(arm) != after.get(arm)
    ]
    sections = {
        "Parameters": list(_config_changes(old.config, new.config)),
        "Artefacts": sorted(artefacts, key=lambda line: line[2:-13]),
        "Headline numbers": numbers,
    }
    print(f"{old.id} → {new.id}")
    for run in (run for run in (old, new) if run.partial_of):
        print(f"{run.id}: {run.scope()}")
    for title, lines in sections.items():
        print("\n  ".join([f"\n{title}", *(lines or ["no change"])]))


def _headlines(workspace: Workspace, run: str) -> Iterator[tuple[str, str]]:
    from guesslab._api.tables import load_table
    from guesslab._pipeline.config import STUDIES

    for table, keys, numbers in (study.headline for study in STUDIES.values()):
        if f"tables/{table}.csv" in load_run(workspace, run).published:
            for row in load_table(table, workspace.directory, run=run).iter_rows(named=True):
                arm = " ".join(f"{key}={row[key]}" for key in keys)
                yield arm, ", ".join(f"{key} {row[key]}" for key in numbers if row[key] is not None)


def verify(
    directory: Directory = Path(),
    recompute: Annotated[bool, typer.Option("--recompute", help="Also rebuild elsewhere and compare bytes.")] = False,
) -> None:
    """Check every artefact and published file against its manifest."""
    workspace = Workspace(directory)
    faults = list(upkeep.verify(workspace))
    if recompute and not faults:
        faults = list(upkeep.recompute(workspace, _rebuild))
    for fault, remedy in faults:
        print(f"{fault}\n  to mend: {remedy}")
    if faults:
        raise GuesslabError(f"verification failed with {counted(len(faults), 'fault')}")
    run = load_run(workspace)
    rebuilt = f" The current run's {len(run.artefacts):,} artefacts recompute to the same bytes." * recompute
    print(f"All artefacts and {len(run.published):,} published files match their manifests.{rebuilt}")
    if run.partial_of:
        print(run.scope())


def _rebuild(elsewhere: Workspace, recipe: Recipe) -> str | None:
    import os

    from guesslab._pipeline.worker import COMMAND, ENVIRONMENT

    if sys.stderr.isatty():
        note(f"recomputing {recipe.id}")
    command = [*COMMAND, "build", str(Workspace().store / recipe.id), f"--threads={os.cpu_count() or 1}"]
    environment = {**os.environ, **ENVIRONMENT}
    done = subprocess.run(command, cwd=elsewhere.directory, env=environment, capture_output=True, text=True)
    return (done.stderr.strip() or f"exit status {done.returncode}") if done.returncode else None


def prune(
    directory: Directory = Path(),
    keep: Annotated[int, typer.Option(min=1, metavar="N", help="Keep the last N runs.")] = 1,
    delete: Annotated[bool, typer.Option("--delete", help="Really delete what is listed.")] = False,
) -> None:
    """List the older runs and the artefacts that no kept run uses."""
    workspace = Workspace(directory)
    load_run(workspace)
    with workspace.lock():
        surplus = upkeep.find_surplus(workspace, keep)
        size = sum(entry["bytes"] for artefact in surplus.artefacts for entry in artefact.outputs.values())
        for line in [*(f"run {run}" for run in surplus.runs), *(artefact.id for artefact in surplus.artefacts)]:
            print(line)
        for line in upkeep.delete(workspace, surplus) if delete else ():
            note(line)
    amount = f"{counted(len(surplus.runs), 'run')} and {counted(len(surplus.artefacts), 'artefact')}"
    amount += f" ({size / 1e6:.1f} MB)"
    note(f"Deleted {amount}." if delete else f"{amount} could go. Nothing was deleted; add --delete to do so.")
