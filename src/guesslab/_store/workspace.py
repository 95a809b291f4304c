"""The layout of results/, its lock, and writing files whole or not at all."""

import fcntl
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO, Any

from guesslab._base.errors import GuesslabError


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
        self.work = self.results / ".work"  # all that is unfinished; emptied when a run starts
        self.plan_file = self.work / "plan.json"

    def lock(self) -> IO[bytes]:
        """Held until closed. The system releases it however the process dies, so it is never stale."""
        self.results.mkdir(parents=True, exist_ok=True)
        file = (self.results / ".lock").open("ab")
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            file.close()
            raise GuesslabError(
                f"another guesslab run is already using {self.results.absolute()}; wait for it to end"
            ) from None
        return file

    def clear_work(self) -> None:
        """Rename first, so that a job left over from a killed run can never finish a half-deleted folder."""
        self.work.mkdir(exist_ok=True)
        leftovers = list(self.work.iterdir())
        trash = self.scratch()
        for entry in leftovers:
            entry.rename(trash / entry.name)
        shutil.rmtree(trash, ignore_errors=True)

    def scratch(self) -> Path:
        self.work.mkdir(exist_ok=True)
        return Path(tempfile.mkdtemp(dir=self.work))

    @contextmanager
    def staging(self) -> Iterator[Path]:
        folder = self.scratch()
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def write(self, target: Path, text: str) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        with self.staging() as folder:
            (folder / "file").write_text(text, encoding="utf-8")
            (folder / "file").replace(target)

    def set_aside(self, path: Path) -> Path:
        """Move something that is in the way, and that is not known to be ours, to where it is safe."""
        wanted = self.results / "set-aside" / path.relative_to(self.results)
        names = (wanted.with_name(f"{wanted.name}.{number}") if number else wanted for number in count())
        target = next(name for name in names if not os.path.lexists(name))
        target.parent.mkdir(parents=True, exist_ok=True)
        return path.rename(target)
