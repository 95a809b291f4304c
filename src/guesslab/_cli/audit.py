"""`guesslab why`, `runs`, `verify` and `prune`."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import counted
from guesslab._cli.diff import config_changes
from guesslab._store import pruning, upkeep
from guesslab._store.artefact import lineage
from guesslab._store.lookup import origin_of, workspace_around
from guesslab._store.recipe import Recipe
from guesslab._store.runs import history, load_run
from guesslab._store.workspace import Workspace
from guesslab._terminal.options import Directory
from guesslab._terminal.output import note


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


def runs(
    run: Annotated[str | None, typer.Argument(help="Print this run's whole config instead.")] = None,
    directory: Directory = Path(),
) -> None:
    """List the published runs, oldest first, each with how its config differs from the defaults."""
    from guesslab._pipeline.config import Config
    from guesslab._study.yaml import to_yaml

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
        changes = list(config_changes(Config().model_dump(mode="json"), record.config)) or ["the default config"]
        print("\n".join(f"  {line}" for line in [record.scope(), *changes] if line))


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
        surplus = pruning.find_surplus(workspace, keep)
        size = sum(entry["bytes"] for artefact in surplus.artefacts for entry in artefact.outputs.values())
        for line in [*(f"run {run}" for run in surplus.runs), *(artefact.id for artefact in surplus.artefacts)]:
            print(line)
        for line in pruning.delete(workspace, surplus) if delete else ():
            note(line)
    amount = f"{counted(len(surplus.runs), 'run')} and {counted(len(surplus.artefacts), 'artefact')}"
    amount += f" ({size / 1e6:.1f} MB)"
    note(f"Deleted {amount}." if delete else f"{amount} could go. Nothing was deleted; add --delete to do so.")
