"""The process in which a user's code runs. It answers the requests of code.py, which watches it from outside."""

import mmap
import os
import resource
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from guesslab._usercode.faults import FaultError, describe, is_the_machines, missing_module, remedy
from guesslab._usercode.landlock import confine
from guesslab._usercode.messages import Failure, Start

_HOME_VARIABLES = ("HOME", "TMPDIR", "MPLCONFIGDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME")


def main() -> None:
    connection = Connection(int(sys.argv[1]))
    heartbeat = memoryview(mmap.mmap(int(sys.argv[2]), 8)).cast("q")
    del sys.argv[1:]
    start: Start = connection.recv()
    program = start.program
    if program.confine:
        os.environ.update(dict.fromkeys(_HOME_VARIABLES, str(start.home)))
        # Code can reach a file that is declared by its full path in no other way.
        confine(start.root, start.project, [Path(name) for name in program.data if Path(name).is_absolute()])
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
            folders = [start.working, start.root / "files", start.root, start.project]
            text = describe(error, program, folders)
            answer = Failure(text, True, remedy(error, program), is_the_machines(error, tighter), missing_module(error))
        connection.send(answer)


def _limit(kind: int, size: int | None) -> bool:
    """False where the machine has a tighter limit, which stays."""
    soft, hard = resource.getrlimit(kind)
    if soft != resource.RLIM_INFINITY and (size is None or soft < size):
        return False
    if size:
        resource.setrlimit(kind, (size, hard))
    return True
