"""What passes between a job and the process of a user's code, and how a fault there is worded."""

import errno
import io
import os
import pickle
import resource
import traceback
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from guesslab._usercode.spec import Program

# While the heartbeat has this value the process does work of ours, which is not charged to the user's code.
PREPARING = -1
_MACHINE_ERRORS = {errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.ENFILE, errno.ESTALE}
_LONGEST_TEXT = 300
_SHORTEST_SECRET = 4  # a shorter value cannot be told from other text


class Start(NamedTuple):
    """The first message to the process."""

    program: Program
    project: Path
    root: Path  # of its private folder, which holds the next three
    working: Path
    home: Path
    copies: dict[str, Path]  # by their paths in the program
    file_limit: int | None  # bytes


class Failure(NamedTuple):
    """The answer to a request that failed."""

    fault: str
    has_place: bool = False  # whether the position in the game should follow it
    remedy: str = ""
    is_the_machines: bool = False
    missing: str = ""  # the module that it could not import


class Foreign(NamedTuple):
    """Stands for an object of the user's, whose class the job does not know."""

    text: str

    def __repr__(self) -> str:
        return self.text


class _AnswerReader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module != __name__ or name not in ("Failure", "Foreign"):
            raise pickle.UnpicklingError(f"an answer cannot hold {module}.{name}")
        return globals()[name]


def read_answer(message: bytes) -> Any:
    """A plain pickle could run code in the job, which is not confined."""
    return _AnswerReader(io.BytesIO(message)).load()


class FaultError(Exception):
    """What is wrong with the code, worded to follow its title."""


def shortened(text: str) -> str:
    text = text.encode(errors="backslashreplace").decode()
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def without_values(text: str, variables: Iterable[str]) -> str:
    """With $NAME for each line of a variable's value: as it is, as `repr` writes it, or cut short by an ellipsis."""
    lines = {line: name for name in variables for line in os.environ.get(name, "").splitlines()}
    forms = {form: name for line, name in lines.items() for form in (line, repr(line)[1:-1])}
    for form in sorted((form for form in forms if len(form) >= _SHORTEST_SECRET), key=len, reverse=True):
        text = text.replace(form, f"${forms[form]}")
        for length in range(len(form), _SHORTEST_SECRET - 1, -1) if "…" in text else ():
            text = text.replace(f"{form[:length]}…", f"${forms[form]}…")
    return text


def describe(error: BaseException, program: Program, folders: list[Path]) -> str:
    """Paths lose these `folders`, which differ from run to run."""
    text = str(error)
    for folder in folders:
        text = text.replace(f"{folder}{os.sep}", "").replace(str(folder), ".")
    own = [Path(name).name for name in program.files]
    lines = [
        f" ({Path(frame.f_code.co_filename).name}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if _is_own(frame.f_code.co_filename, own, folders[0])
    ]
    return f"raised {type(error).__name__}{': ' if text else ''}{shortened(text)}{lines[-1] if lines else ''}"


def _is_own(place: str, own: list[str], private: Path) -> bool:
    return place.partition(", cell ")[0] in own or Path(place).is_relative_to(private)


def remedy(error: BaseException, program: Program) -> str:
    """A sentence on the key that bears on this error, or on the one that led to it. It may be empty."""
    for cause in _chain(error):
        if isinstance(cause, MemoryError):
            return memory_remedy(program)
        if isinstance(cause, ModuleNotFoundError):
            return "It can import only installed packages and the files that its `data` key lists"
        # Polars, for one, gives no error number.
        denied = isinstance(cause, PermissionError) and program.confine
        frames = [frame for frame, _ in traceback.walk_tb(cause.__traceback__)]
        if denied and frames and str(frames[-1].f_globals.get("__name__")).startswith("multiprocessing."):
            return "Pools and locks of multiprocessing need /dev/shm, which is closed unless it has `confine: false`"
        if isinstance(cause, FileNotFoundError) or (denied and getattr(cause, "errno", None) != errno.EPERM):
            lifted = ". It cannot write elsewhere or use the network, unless it has `confine: false`" if denied else ""
            return f"It runs in a private folder, and can read only the files that its `data` key lists{lifted}"
    return ""


def is_the_machines(error: BaseException, tighter: Collection[int]) -> bool:
    """`tighter` are the resources of which the machine allows less than we do."""
    numbers = _MACHINE_ERRORS | ({errno.EFBIG} if resource.RLIMIT_FSIZE in tighter else set())
    return any(
        (isinstance(cause, OSError) and cause.errno in numbers)
        or (isinstance(cause, MemoryError) and resource.RLIMIT_DATA in tighter)
        for cause in _chain(error)
    )


def missing_module(error: BaseException) -> str:
    return next((cause.name for cause in _chain(error) if isinstance(cause, ModuleNotFoundError) and cause.name), "")


def memory_remedy(program: Program) -> str:
    return f"It may use {program.memory_limit:,} MB of memory; its `memory_limit` key allows more"


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen: list[BaseException] = []
    while error is not None and error not in seen:
        seen.append(error)
        yield error
        error = error.__cause__ or error.__context__
