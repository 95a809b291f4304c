"""The private folder in which an entry runs."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

_LEAST_ROOM = 10**6  # bytes


class PrivateFolder:
    """It holds copies of the entry's files, laid out as they are around the project, and no link to anything else."""

    def __init__(self, project: Path, originals: Mapping[str, Path]) -> None:
        """`originals` are the files to copy, by their paths from the project."""
        self._temporary = tempfile.TemporaryDirectory(prefix="guesslab-", ignore_cleanup_errors=True)
        self.root = Path(self._temporary.name).resolve()
        self.home = self.root / "home"
        # A path may start with `..`, so the copies start from the deepest folder that holds them all.
        places = {name: Path(os.path.normpath(project / name)) for name in originals}
        top = os.path.commonpath([project, *places.values()])
        self.working = self.root / "files" / project.relative_to(top)
        self.copies = {name: self.root / "files" / place.relative_to(top) for name, place in places.items()}
        self._originals = originals
        self._when_filled: dict[str, tuple[int, int]] = {}

    def restore(self) -> None:
        """Make it hold the copies and nothing else, so that no trial finds what an earlier one wrote."""
        if self._when_filled and self._contents() == self._when_filled:
            return
        for entry in self.root.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry, ignore_errors=True)
            else:
                entry.unlink()
        for folder in [self.home, self.working, *(copy.parent for copy in self.copies.values())]:
            folder.mkdir(parents=True, exist_ok=True)
        for name, copy in self.copies.items():
            shutil.copyfile(self._originals[name], copy)
            os.utime(copy, (0, 0))  # so that a write shows, however soon it comes
        self._when_filled = self._contents()

    def growth(self) -> tuple[int, int]:
        """The files and the bytes that it has gained."""
        now, then = self._contents(), self._when_filled
        return len(now) - len(then), sum(size for size, _ in now.values()) - sum(size for size, _ in then.values())

    def disk_is_full(self) -> bool:
        disk = os.statvfs(self.root)
        return (
            disk.f_bavail * disk.f_frsize < _LEAST_ROOM <= disk.f_blocks * disk.f_frsize
            or disk.f_favail == 0 < disk.f_files
        )

    def remove(self) -> None:
        self._temporary.cleanup()

    def _contents(self) -> dict[str, tuple[int, int]]:
        found = {}
        for parent, folders, files in os.walk(self.root):
            for path in (f"{parent}/{name}" for name in [*folders, *files]):
                with suppress(OSError):  # the code may be running, and have removed it
                    status = os.lstat(path)
                    found[path] = status.st_size, status.st_mtime_ns
        return found
