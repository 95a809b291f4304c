"""`guesslab run` and `guesslab init`."""

import argparse
import os
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from guesslab._base.errors import GuesslabError
from guesslab._base.folders import bundle


def run(context: typer.Context) -> None:
    """Run the pipeline: guesslab run [-d DIR] [--configfile FILE] [any of Snakemake's options].

    It reads DIR/config/config.yaml if there is one, writes DIR/results/, and uses all cores unless
    --cores says otherwise. `--profile slurm` picks the Slurm profile that ships with guesslab.
    """
    arguments, profiles = list(context.args), bundle() / "profiles"
    parser = argparse.ArgumentParser("guesslab run", add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[], type=Path)
    for file in parser.parse_known_args(arguments)[0].configfile:
        from guesslab._pipeline.config import read_yaml

        read_yaml(file)  # Snakemake would answer a missing or broken file with a traceback
    for index, argument in enumerate(arguments[:-1]):
        if (argument, arguments[index + 1]) == ("--profile", "slurm") and not Path("slurm").exists():
            arguments[index + 1] = str(profiles / "slurm")
    workflow = [f"--snakefile={bundle() / 'Snakefile'}", f"--workflow-profile={profiles / 'default'}"]
    os.execv(sys.executable, [sys.executable, "-P", "-m", "snakemake", *workflow, *arguments])


def init(directory: Annotated[Path, typer.Argument(help="Where to start a project.")] = Path()) -> None:
    """Write a commented starter config, and the examples beside it."""
    source, target = bundle() / "config", directory / "config"
    if (target / "config.yaml").exists():
        raise GuesslabError(f"{target / 'config.yaml'} exists already, and was left as it is")
    for file in sorted(source.rglob("*.*")):
        copy = target / file.relative_to(source)
        if file.suffix != ".pyc" and not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    print(f"Wrote {target / 'config.yaml'} and {target / 'examples'}. Edit the config, then use `guesslab run`.")
