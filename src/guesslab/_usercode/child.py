"""The process in which a user's code runs. It answers the requests of process.py, which watches it from outside."""

import builtins
import filecmp
import io
import mmap
import os
import resource
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from guesslab._usercode.landlock import confine
from guesslab._usercode.messages import Failure, FaultError, Start, describe, is_the_machines, missing_module, remedy

_HOME_VARIABLES = ("HOME", "TMPDIR", "MPLCONFIGDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME")


def main() -> None:
    connection = Connection(int(sys.argv[1]))
    heartbeat = memoryview(mmap.mmap(int(sys.argv[2]), 8)).cast("q")
    del sys.argv[1:]
    start: Start = connection.recv()
    program = start.program
    # Code opens a file that is declared by its full path there, and must find the bytes that its recipe names.
    full = [name for name in program.data if Path(name).is_absolute()]
    moved = {name: start.copies[name] for name in full if not _has_same_bytes(name, start.copies[name])}
    if moved:
        _redirect(moved)
    if program.confine:
        os.environ.update(dict.fromkeys(_HOME_VARIABLES, str(start.home)))
        confine(start.root, start.project, [Path(name) for name in full if name not in moved])
    # Only now, since NumPy may start threads, and Landlock does not bind those that are already there.
    from guesslab._usercode.host import Host

    host = Host(start, heartbeat)
    usual_limits = resource.getrlimit(resource.RLIMIT_DATA)
    limits = {
        # On the data, not the address space, of which libraries such as Polars reserve far more than they use.
        # Only on Linux does it cover what malloc hands out.
        resource.RLIMIT_DATA: program.memory_limit * 10**6 if sys.platform == "linux" else None,
        resource.RLIMIT_FSIZE: start.file_limit,
    }
    tighter = [kind for kind, size in limits.items() if not _limit(kind, size)]
    connection.send(None)
    while True:
        request: Callable[..., Any]
        request, arguments = connection.recv()
        try:
            answer = request(host, *arguments)
        except FaultError as fault:
            answer = Failure(str(fault))
        except BaseException as error:
            resource.setrlimit(resource.RLIMIT_DATA, usual_limits)  # wording a MemoryError takes memory too
            folders = [start.working, start.root / "files", start.root, Path(program.origin or start.project)]
            text = describe(error, program, folders)
            answer = Failure(text, True, remedy(error, program), is_the_machines(error, tighter), missing_module(error))
            if isinstance(error, OSError) and (lost := [name for name in moved if Path(name).name in str(error)]):
                answer = Failure(f"needs {lost[0]} to be as it was when it was stored", is_the_machines=True)
        connection.send(answer)


def _has_same_bytes(name: str, copy: Path) -> bool:
    return os.access(name, os.R_OK) and filecmp.cmp(name, copy, shallow=False)


def _redirect(copies: dict[str, Path]) -> None:
    """Make Python's own ways to a file lead to its copy. A compiled library's do not."""

    def redirected(function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *given, **named: function(*(copies.get(str(each), each) for each in given), **named)

    for module, name in ((builtins, "open"), (io, "open"), (os, "open"), (os, "stat")):
        setattr(module, name, redirected(getattr(module, name)))


def _limit(kind: int, size: int | None) -> bool:
    """False where the machine has a tighter limit, which stays."""
    soft, hard = resource.getrlimit(kind)
    if soft != resource.RLIM_INFINITY and (size is None or soft < size):
        return False
    if size:
        resource.setrlimit(kind, (size, hard))
    return True
