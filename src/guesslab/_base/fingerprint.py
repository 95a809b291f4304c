"""Hashes of files, and of a module's source with all that it imports from this package."""

import hashlib
import re
from functools import cache
from pathlib import Path

from guesslab._base.folders import PACKAGE

# These move bytes and word messages. They decide no result, so editing them recomputes nothing.
PLUMBING = (
    "guesslab._base.errors",
    "guesslab._base.fingerprint",
    "guesslab._base.folders",
    "guesslab._base.limits",
    "guesslab._store",
)
# A pattern, since parsing every module would double the time of a run with nothing to do.
_IMPORT = re.compile(rb"^ *from (guesslab[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _source_file(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


@cache
def _read(module: str) -> tuple[bytes, list[str]]:
    source = _source_file(module).read_bytes().replace(b"\r\n", b"\n")
    imports = []
    for found in _IMPORT.finditer(source):
        origin = found[1].decode()
        if origin.startswith(PLUMBING):
            continue
        if _source_file(origin).is_file():
            imports.append(origin)
        else:
            imports += [f"{origin}.{name.split()[0]}" for name in re.findall(r"\w[\w ]*", found[2].decode())]
    return source, [name for name in imports if not name.startswith(PLUMBING)]


def modules_behind(module: str) -> list[str]:
    """The module and every module of this package that it imports, however indirectly."""
    found, waiting = set(), [module]
    while waiting:
        name = waiting.pop()
        if name not in found:
            found.add(name)
            waiting += _read(name)[1]
    return sorted(found)


@cache
def code_hash(module: str) -> str:
    digest = hashlib.sha256()
    for name in modules_behind(module):
        digest.update(name.encode() + b"\0" + _read(name)[0] + b"\0")
    return digest.hexdigest()
