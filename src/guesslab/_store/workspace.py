"""The layout of results/, its lock, and writing files whole or not at all."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from guesslab._base.errors import GuesslabError

PUBLISHED_FOLDERS = ("tables", "figures", "trees", "proofs")
_WORK = ".work"
_TEMPORARY = "guesslab-"  # how the names of our temporary folders start


def to_json(value: Any) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False) + "\n"


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


class Workspace:
    def __init__(self, directory: Path = Path()) -> None:
        self.directory = directory
        self.results = directory / "results"
        self.store = self.results / "store"
        self.runs = self.results / "runs"
        self.logs = self.results / "logs"
        self.work = self.results / _WORK  # all that is unfinished; cleared when a run starts
        self.plan_file = self.work / "plan.json"
        self.mixed_marker = self.runs / "publishing"  # stands while the published files may be two runs'

    def note_file(self, job: str, kind: str) -> Path:
        """Where a job tells the run of its `progress`, or why it `failed`."""
        return self.work / f"{job.replace('/', '.')}.{kind}"

    @contextmanager
    def lock(self) -> Iterator[None]:
        """A process that dies leaves no lock behind."""
        from filelock import FileLock, Timeout

        try:
            held = FileLock(self.results / ".lock").acquire(blocking=False)
        except Timeout:
            raise GuesslabError(
                f"another guesslab run is already using {self.results.absolute()}; wait for it to end"
            ) from None
        with held:
            yield

    def clear_work(self) -> None:
        """Remove what killed runs left behind. It is known by its names, so a user's files are never touched."""
        self.work.mkdir(exist_ok=True)
        for note in [*self.work.glob("*.progress"), *self.work.glob("*.failed")]:
            note.unlink()
        destinations = [self.results, self.store, self.runs, *(self.results / name for name in PUBLISHED_FOLDERS)]
        for destination in destinations:
            for leftover in list((destination / _WORK).glob(f"{_TEMPORARY}*")):
                # Rename first, so that a job that outlived its run can never finish a half-deleted folder.
                with suppress(OSError):
                    shutil.rmtree(leftover.rename(f"{leftover}-old"))

    @contextmanager
    def staging(self, destination: Path) -> Iterator[Path]:
        """A temporary folder from which one rename reaches `destination`, even if that is on another disk."""
        destination.mkdir(parents=True, exist_ok=True)
        elsewhere = destination != self.results and (destination.is_symlink() or destination.is_mount())
        work = destination / _WORK if elsewhere else self.work
        work.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_TEMPORARY, dir=work, ignore_cleanup_errors=True) as folder:
            yield Path(folder)
        if elsewhere and destination != self.store:  # the store's is shared by jobs that run at once
            with suppress(OSError):
                work.rmdir()

    def write(self, target: Path, text: str) -> None:
        with self.staging(target.parent) as folder:
            (folder / "file").write_text(text, encoding="utf-8")
            (folder / "file").replace(target)

    def set_aside(self, path: Path) -> Path:
        """Move something that is in the way, and that is not known to be ours, to where it is safe."""
        wanted = self.results / "set-aside" / path.relative_to(self.results)
        names = (wanted.with_name(f"{wanted.name}.{number}") if number else wanted for number in count())
        target = next(name for name in names if not os.path.lexists(name))
        target.parent.mkdir(parents=True, exist_ok=True)
        return Path(shutil.move(path, target))
