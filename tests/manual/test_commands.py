"""Every command that the manual shows runs, page by page, in a project that has the default run's results."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

# These need a cluster, a clone, LaTeX or the user's own files.
ELSEWHERE = re.compile(r"^(make|pip|source)\b|--profile slurm|--executor|my-study|my-paper")
# These take minutes, or repeat the default run.
LONG = re.compile(r"--shortlist all|english-frequency$|common-words|full-proof|languages|--recompute$|-d again")


def commands(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    lines = (re.sub(r"\s+# .*", "", line) for block in blocks for line in block.splitlines())
    return [line for line in lines if line and not ELSEWHERE.search(line)]


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if commands(page)]
CASES = [pytest.param(page, False, id=page.stem, marks=pytest.mark.default_run) for page in PAGES]
CASES += [
    pytest.param(page, True, id=f"{page.stem}-long", marks=pytest.mark.slow)
    for page in PAGES
    if any(map(LONG.search, commands(page)))
]


@pytest.mark.parametrize(("page", "with_long"), CASES)
def test_a_pages_commands_run(page, with_long, tmp_path):
    shutil.copytree(ROOT / "config", tmp_path / "config")
    shutil.copytree(ROOT / "results", tmp_path / "results")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for line in commands(page):
        if with_long or not LONG.search(line):
            command = line.replace("snakemake --cores all", "guesslab run")
            done = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, f"{line}\n{done.stderr}"
