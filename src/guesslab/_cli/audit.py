"""`guesslab runs`, `verify` and `prune`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from guesslab._audit.diff import config_changes
from guesslab._audit.prune import delete_surplus, find_surplus
from guesslab._audit.verify import Fault, all_faults, artefact_faults
from guesslab._base.errors import GuesslabError
from guesslab._base.wording import counted, listed
from guesslab._store.artefact import lineage
from guesslab._store.lookup import origin_of, workspace_around
from guesslab._store.runs import Run, history, load_run, run_that_made
from guesslab._store.workspace import Workspace
from guesslab._terminal.options import Directory
from guesslab._terminal.output import note


def runs(
    run: Annotated[str | None, typer.Argument(help="Print this run's whole config instead.")] = None,
    directory: Directory = Path(),
    restore: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Make a project there that repeats the run, from the store alone."),
    ] = None,
) -> None:
    """List the published runs, oldest first, each with how its config differs from the defaults."""
    from guesslab._framework.yaml import to_yaml
    from guesslab._pipeline.config import Config

    workspace = Workspace(directory)
    chosen = load_run(workspace, run or "current")
    if restore:
        from guesslab._audit.restore import restore as restore_run

        restore_run(workspace, chosen, restore)
        print(f"Restored run {chosen.id}. To repeat it: guesslab run -d {shlex.quote(str(restore))}")
        if chosen.partial_of:
            note(chosen.scope() + (" Its other targets may lack their inputs." if chosen.inputs is None else ""))
        return
    if run:
        print(to_yaml(chosen.config), end="")
        return
    for name, when in history(workspace).items():
        record = load_run(workspace, name)
        made_by = " ".join(filter(None, (record.version and f"guesslab {record.version}", (record.commit or "")[:12])))
        current = "(current)" if name == chosen.id else ""
        print("  ".join(filter(None, (name, record.config.get("name"), when, made_by, current))))
        changes = list(config_changes(Config().model_dump(mode="json"), record.config)) or ["the default config"]
        print("\n".join(f"  {line}" for line in [record.scope(), *changes] if line))


def verify(
    file: Annotated[Path | None, typer.Argument(help="Check only this published file, and what it comes from.")] = None,
    directory: Directory = Path(),
    recompute: Annotated[
        bool, typer.Option("--recompute", help="Also make it again elsewhere with the installed code, and compare.")
    ] = False,
) -> None:
    """Check every artefact and published file against its manifest."""
    workspace = Workspace(directory)
    name = None
    if file:
        path = directory / file if (directory / file).is_file() else file
        workspace = workspace_around(path, directory)
        maker, name = origin_of(workspace, path)
        sources = lineage(maker)
        _report(list(artefact_faults(sources)))
        print(f"{file} and the {counted(len(sources), 'artefact')} behind it match their manifests.")
        run = run_that_made(workspace, name, maker.id)
    else:
        _report(list(all_faults(workspace)))
        run = load_run(workspace)
        print(f"All artefacts and {len(run.published):,} published files match their manifests.")
        if run.partial_of:
            print(run.scope())
    if recompute:
        if not run:
            raise GuesslabError(f"{file}: no recorded run published it, so it cannot be made again")
        _recompute(workspace, run, name)


def _report(faults: list[Fault]) -> None:
    for fault, remedy in faults:
        print(f"{fault}\n  to mend: {remedy}")
    if faults:
        raise GuesslabError(f"verification failed with {counted(len(faults), 'fault')}")


def _recompute(workspace: Workspace, run: Run, file: str | None) -> None:
    from guesslab._audit.recompute import recompute

    note("Making it again in a temporary folder, which takes as long as the run did.")
    differences, pictures, changes = recompute(workspace, run, file)
    since = f" ({'; '.join(changes)})" if changes else ""
    if differences:
        print(*differences, sep="\n")
        raise GuesslabError(f"recomputed, the numbers differ in {counted(len(differences), 'table')}{since}")
    if pictures:
        verb = "differs" if len(pictures) == 1 else "differ"
        print(f"Recomputed: numbers identical; {counted(len(pictures), 'picture')} {verb}{since}.")
        print(f"  {listed(pictures)}")
    else:
        print(f"Recomputed: numbers identical; no picture differs{since}.")


def prune(
    directory: Directory = Path(),
    keep: Annotated[int, typer.Option(min=1, metavar="N", help="Keep the last N runs.")] = 1,
    delete: Annotated[bool, typer.Option("--delete", help="Really delete what is listed.")] = False,
) -> None:
    """List the older runs and the artefacts that no kept run uses."""
    workspace = Workspace(directory)
    load_run(workspace)
    with workspace.lock():
        surplus = find_surplus(workspace, keep)
        size = sum(entry["bytes"] for artefact in surplus.artefacts for entry in artefact.outputs.values())
        for line in [*(f"run {run}" for run in surplus.runs), *(artefact.id for artefact in surplus.artefacts)]:
            print(line)
        for line in delete_surplus(workspace, surplus) if delete else ():
            note(line)
    amount = f"{counted(len(surplus.runs), 'run')} and {counted(len(surplus.artefacts), 'artefact')}"
    amount += f" ({size / 1e6:.1f} MB)"
    note(f"Deleted {amount}." if delete else f"{amount} could go. Nothing was deleted; add --delete to do so.")
