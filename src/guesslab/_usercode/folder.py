"""The private folder in which an entry runs."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path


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
        self._when_filled: dict[str, tuple[int, int]] | None = None

    def restore(self) -> None:
        """Make it hold the copies and nothing else, so that no trial finds what an earlier one wrote."""
        if self._contents() == self._when_filled:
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

    def remove(self) -> None:
        self._temporary.cleanup()

    def _contents(self) -> dict[str, tuple[int, int]]:
        statuses = {str(path): path.lstat() for path in self.root.rglob("*")}
        return {path: (status.st_size, status.st_mtime_ns) for path, status in statuses.items()}
