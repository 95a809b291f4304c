"""The guesslab command. Each command imports what it needs when it runs, so that all start quickly."""

import importlib
import sys
import warnings
from typing import Annotated

import typer

from guesslab._audit import diff, show, why
from guesslab._base.errors import GuesslabError, explained
from guesslab._base.folders import PACKAGE
from guesslab._base.startup import start_lean
from guesslab._cli import audit, check, clean, project, trace
from guesslab._terminal.options import command_group, with_option_groups
from guesslab._terminal.output import warn

app = command_group("Measure game strategies against the proven optimum.")
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(project.run)
for command in (project.init, clean.clean, trace.trace):
    app.command()(with_option_groups(command))
for audit_command in (why.why, show.show, audit.runs, diff.diff, audit.verify, check.check, audit.prune):
    app.command(rich_help_panel="Audit")(with_option_groups(audit_command))
for study in sorted({found.parent.name for found in PACKAGE.glob("_studies/*/commands*")}):
    app.add_typer(importlib.import_module(f"guesslab._studies.{study}.commands").COMMANDS, name=study)


def _print_version(wanted: bool) -> None:
    if wanted:
        from guesslab._base.version import commit, version

        print(f"guesslab {version()}" + (f" ({found})" if (found := commit()) else ""))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and commit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    start_lean()
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    warnings.showwarning = lambda message, *_, **__: warn(str(message))
    try:
        app(prog_name="guesslab")
    except (GuesslabError, OSError) as error:
        sys.exit(f"error: {explained(error)}")
