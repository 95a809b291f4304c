import csv
import hashlib
import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from guesslab._framework.yaml import to_yaml

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "config" / "examples"
GUESSLAB = [sys.executable, "-m", "guesslab"]


def reference(name):
    with (ROOT / "tests" / "reference" / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def shared(path):
    found = ROOT.parent / "shared" / path
    if not found.exists():
        stop = pytest.fail if os.environ.get("GUESSLAB_SKIP_NOTHING") else pytest.skip
        stop(f"needs ../shared/{path}, which does not ship with the project")
    return found


def guesslab(*arguments, cwd=None, ok=True, **options):
    done = subprocess.run([*GUESSLAB, *map(str, arguments)], cwd=cwd, capture_output=True, text=True, **options)
    assert (done.returncode == 0) == ok, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


class Project:
    """A user's folder, with a config and results of its own."""

    def __init__(self, folder):
        self.folder, self.results = folder, folder / "results"
        (folder / "config").mkdir(parents=True, exist_ok=True)

    def configure(self, **config):
        (self.folder / "config" / "config.yaml").write_text(to_yaml(config), encoding="utf-8")

    def run(self, *arguments, **options):
        return guesslab("run", *arguments, cwd=self.folder, **options)

    def command(self, *arguments, **options):
        return guesslab(*arguments, cwd=self.folder, **options)

    def job(self, artefact, *arguments, **options):
        """One job by itself, as a rule's command runs it."""
        command = [sys.executable, "-m", "guesslab._pipeline.worker", "build", artefact.relative_to(self.folder)]
        return subprocess.run([*command, *arguments], cwd=self.folder, capture_output=True, text=True, **options)

    def table(self, name):
        return rows((self.results / "tables" / f"{name}.csv").read_text(encoding="utf-8"))

    def artefacts(self):
        """Each artefact with the time that its manifest was written."""
        manifests = self.results.glob("store/*/*/manifest.json")
        return {f"{path.parent.parent.name}/{path.parent.name}": path.stat().st_mtime_ns for path in manifests}

    def checksums(self, *patterns):
        patterns = patterns or ("tables/*", "figures/*", "trees/*", "report.html")
        files = [path for pattern in patterns for path in self.results.glob(pattern) if path.is_file()]
        return {str(path.relative_to(self.results)): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def stored_by_a_release(name, folder):
    with zipfile.ZipFile(ROOT / "tests" / "fixtures" / f"{name}.zip") as archive:
        archive.extractall(folder)
    return Project(folder)


def steps(artefacts):
    """Ids without their hashes."""
    return {name.rpartition("-")[0] for name in artefacts}
