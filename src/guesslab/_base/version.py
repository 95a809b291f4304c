"""Which guesslab this is."""

import json
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import distribution

from guesslab._base.folders import bundle


def version() -> str:
    return distribution("guesslab").version


def code_origin(made_by: Mapping[str, str | None]) -> str:
    """A `version` and a `commit` in words."""
    name = f"guesslab {made_by.get('version') or 'of an unrecorded version'}"
    if not (found := made_by.get("commit")):
        return f"{name}, with no commit on record"
    state = "edited since" if found.endswith("-dirty") else "not edited"
    return f"{name}, commit {found.removesuffix('-dirty')}, {state}"


def commit() -> str | None:
    """Known in a checkout, where `-dirty` marks uncommitted edits, and after an install from a git address."""
    if (bundle() / ".git").exists():
        with suppress(OSError, subprocess.CalledProcessError):
            command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
            return subprocess.check_output(command, cwd=bundle(), text=True, stderr=subprocess.DEVNULL).strip()
    origin = json.loads(distribution("guesslab").read_text("direct_url.json") or "{}")
    found: str | None = origin.get("vcs_info", {}).get("commit_id")
    return found
