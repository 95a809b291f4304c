"""`guesslab run` and `guesslab init`."""

import argparse
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from guesslab._base.errors import GuesslabError
from guesslab._base.folders import bundle
from guesslab._pipeline import CONFIG_FILES_VARIABLE
from guesslab._terminal.output import warn


def run() -> None:
    """Run the pipeline: guesslab run [TARGET...] [-d DIR] [--configfile FILE] [any of Snakemake's options].

    It reads DIR/config/config.yaml if there is one, writes DIR/results/, and uses all cores unless --cores
    or -j says otherwise. A TARGET is a study, or a published file such as results/tables/wordle_summary.csv.
    -p shows Snakemake's account of each job. `--profile slurm` picks the Slurm profile that ships with
    guesslab, unless you have one of that name.
    """
    given = sys.argv[sys.argv.index("run") + 1 :]  # Click would drop a `--`
    end = given.index("--") if "--" in given else len(given)
    parser = argparse.ArgumentParser("guesslab run", add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[], type=Path)
    parser.add_argument("--directory", "-d", default=Path(), type=Path)
    parser.add_argument("--profile", action="append", default=[])
    ours, others = parser.parse_known_args(given[:end])
    os.environ[CONFIG_FILES_VARIABLE] = json.dumps([str(file.absolute()) for file in ours.configfile])
    _ensure_writable(ours.directory)
    options = [f"--snakefile={bundle() / 'Snakefile'}", f"--workflow-profile={bundle() / 'profiles' / 'default'}"]
    options += [f"--directory={ours.directory}", *(f"--profile={_profile(name)}" for name in ours.profile)]
    os.execv(sys.executable, [sys.executable, "-P", "-m", "snakemake", *options, *others, *given[end:]])


def _profile(name: str) -> Path | str:
    """One that ships with guesslab, unless Snakemake would find the user's own."""
    folders = platformdirs.PlatformDirs("snakemake", "snakemake")
    own = any((place / name).exists() for place in (Path(), folders.user_config_path, folders.site_config_path))
    return name if own or name != "slurm" else bundle() / "profiles" / name


def _ensure_writable(directory: Path) -> None:
    """Snakemake answers with a traceback if it cannot write to the project or to its cache."""

    def probe(folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"?")

    try:
        probe(state := directory.absolute() / ".snakemake")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(directory.absolute())) from None
    try:
        probe(cache := platformdirs.user_cache_path("snakemake"))
    except OSError as error:
        os.environ["XDG_CACHE_HOME"] = str(state / "cache")
        warn(f"{cache}: {error.strerror}. Caches go to {state / 'cache'}; $XDG_CACHE_HOME chooses another place")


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
