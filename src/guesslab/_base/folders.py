"""Where the package, its workflow and the user's cache are."""

import logging
import os
from contextlib import AbstractContextManager
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
CONFIG_FILE = Path("config/config.yaml")  # within a project
_QUIET_SECONDS = 1


def bundle() -> Path:
    """The folder that holds the Snakefile: inside an installed wheel, or the checkout's root."""
    packed = PACKAGE / "_bundle"
    return packed if packed.is_dir() else PACKAGE.parents[1]


def user_cache() -> Path:
    """Downloads and compiled kernels, shared by all of a user's projects."""
    if chosen := os.environ.get("GUESSLAB_CACHE"):
        return Path(chosen).absolute()
    import platformdirs

    return platformdirs.user_cache_path("guesslab")


def cache_lock(file: Path, work: str) -> AbstractContextManager[object]:
    """Take it. Of a long wait a command says so on standard error, and a job in its log."""
    from filelock import FileLock, Timeout

    lock = FileLock(file)
    try:
        return lock.acquire(timeout=_QUIET_SECONDS)
    except Timeout:
        logging.getLogger("guesslab").warning("waiting for another guesslab process to %s (lock: %s)", work, file)
        return lock.acquire()
