"""Confining a process with Linux's Landlock, which needs no privileges: see `man 7 landlock`."""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from guesslab._base.folders import PACKAGE

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # system calls
_ASK_VERSION, _PATH_BENEATH, _SET_NO_NEW_PRIVS = 1, 1, 38
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
# What can be denied, by the version of Landlock that brought it.
_FILE_RIGHTS = {1: (1 << 13) - 1, 2: 1 << 13, 3: 1 << 14}  # all of the first; moving between folders; truncating
_NETWORK_RIGHTS = {4: 0b11}  # binding and connecting TCP
_SCOPES = {6: 0b11}  # reaching other processes by abstract sockets and by signals
_CAPABILITIES_VERSION, _FILE_CAPABILITIES = 0x20080522, 0b1111

_SYSTEM = (
    *("/bin", "/etc", "/gnu", "/lib", "/lib32", "/lib64", "/nix", "/opt", "/proc", "/sbin", "/sys", "/usr"),
    *("/var/cache/fontconfig", "/dev/random", "/dev/urandom", "/dev/zero"),
)
_NO_PACKAGES = ("__pycache__", "site-packages", ".git")  # the second is on the search path if it is in use


def version() -> int:
    """0 where the kernel has no Landlock."""
    if sys.platform == "linux":
        with suppress(OSError):
            return _call("syscall", _CREATE_RULESET, None, 0, _ASK_VERSION)
    return 0


def unenforced() -> str | None:
    """A sentence on what `confine` cannot do on this machine."""
    found = version()
    if found >= 4:
        return None
    if not found:
        return (
            "this system has no Landlock, so users' code runs in a private folder but is not confined to it: "
            "it can read and write your files by their full paths, and use the network"
        )
    emptying = ", or from emptying a file by its full path" if found < 3 else ""
    return f"this kernel's Landlock is too old to keep users' code from the network{emptying}"


def confine(folder: Path, project: Path, also_readable: Iterable[Path]) -> None:
    """For good, and for all that this thread starts. It does what the kernel can, which may be nothing."""
    found = version()
    if not found:
        return
    files, network, scopes = (
        sum(rights for since, rights in table.items() if since <= found)
        for table in (_FILE_RIGHTS, _NETWORK_RIGHTS, _SCOPES)
    )
    denied = struct.pack("QQQ", files, network, scopes)
    ruleset = _call("syscall", _CREATE_RULESET, denied, len(denied), 0)
    _allow(ruleset, folder, files)
    _allow(ruleset, Path(os.devnull), _READ_FILE | _WRITE_FILE)
    python = [sys.prefix, sys.base_prefix, str(PACKAGE), *os.environ.get("LD_LIBRARY_PATH", "").split(":")]
    for place in [*_outside(project, [*_SYSTEM, *python]), *_libraries(project), *also_readable]:
        with suppress(OSError):  # not every system has every folder
            _allow(ruleset, place, _EXECUTE | _READ_FILE | (_READ_DIR if place.is_dir() else 0))
    _call("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    _call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
    _drop_capabilities()


def _drop_capabilities() -> None:
    """Landlock hides other processes' /proc/PID/environ, but not from root. Root keeps only its rights over files."""
    header = struct.pack("Ii", _CAPABILITIES_VERSION, 0)
    held = ctypes.create_string_buffer(24)
    _call("capget", header, held)
    _call(
        "capset",
        header,
        struct.pack("6I", *(each & _FILE_CAPABILITIES for each in struct.unpack_from("3I", held)), 0, 0, 0),
    )


def _libraries(project: Path) -> set[Path]:
    """The search path, and where its links lead: some installers link each package, or each file, from a cache."""
    places = set(_outside(project, sys.path))
    waiting = list(map(str, places))
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if entry.is_symlink():
                    target = Path(os.path.realpath(entry))
                    if target not in places and not project.is_relative_to(target):
                        places.add(target)
                        waiting.append(str(target))
                elif entry.is_dir() and entry.name not in _NO_PACKAGES:
                    waiting.append(entry.path)
    return places


def _outside(project: Path, folders: Iterable[str]) -> Iterator[Path]:
    """The folders without the project, which may lie in one: /usr/src/app, say."""
    for place in (Path(name).resolve() for name in folders if name):
        if not project.is_relative_to(place):
            yield place
            continue
        way = [folder for folder in (project, *project.parents) if folder.is_relative_to(place)]
        for folder in way[1:]:
            yield from (entry for entry in folder.glob("*") if entry not in way and not entry.is_symlink())


def _allow(ruleset: int, place: Path, rights: int) -> None:
    descriptor = os.open(place, os.O_PATH)
    try:
        _call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
    finally:
        os.close(descriptor)


def _call(function: str, *arguments: object) -> int:
    words = [ctypes.c_long(argument) if isinstance(argument, int) else argument for argument in arguments]
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
