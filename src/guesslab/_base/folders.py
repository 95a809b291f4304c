"""Where the package, its workflow and the user's cache are."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
CONFIG_FILE = Path("config/config.yaml")  # within a project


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
