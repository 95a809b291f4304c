"""The process in which a user's code runs. It answers the requests of code.py, which watches it from outside."""

import inspect
import itertools
import mmap
import numbers
import os
import random
import sys
import traceback
import types
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from importlib.util import source_from_cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from guesslab._base.errors import suggestion

READY, OPENED, RETURNED, FAILED = range(4)
_LONGEST_TEXT, _MOST_ITEMS = 300, 50
_SEED_GENERATOR = random.Random.seed


class Program(NamedTuple):
    path: str  # as the config names it
    source: bytes
    kind: str  # `function` or `class`
    name: str


class Foreign(NamedTuple):
    """Stands for an object of the user's, whose class the other process does not know."""

    text: str

    def __repr__(self) -> str:
        return self.text


class FaultError(Exception):
    """What is wrong with the code, worded to follow its title."""


class Host:
    """A request is a function of this. One that calls the user's code many times changes heartbeat[0] before each."""

    def __init__(self, program: Program, heartbeat: memoryview) -> None:
        self.program, self.heartbeat = program, heartbeat
        self.target: Any = None
        self._lists: dict[str, list[str]] = {}

    def load(self, seed: int) -> None:
        """Run the file afresh, so that nothing of an earlier use is left in it."""
        path, source, kind, name = self.program
        _seed_everything(seed)
        module = sys.modules["guesslab_user_code"] = types.ModuleType("guesslab_user_code")
        module.__file__ = path
        exec(compile(source, Path(path).name, "exec"), module.__dict__)
        defined = {name: value for name, value in vars(module).items() if callable(value)}
        if name not in defined:
            raise FaultError(f"cannot start: {Path(path).name} has no {kind} '{name}'.{suggestion(name, defined)}")
        self.target = defined[name]

    def takes(self, keyword: str) -> bool:
        return keyword in inspect.signature(self.target).parameters

    def call(self, arguments: tuple[Any, ...], changed: dict[str, list[str]]) -> Any:
        self._lists |= changed
        return _plain(self.target(*arguments, **{keyword: items.copy() for keyword, items in self._lists.items()}))


def _seed_everything(seed: int) -> None:
    """The global generators, and those that the code makes without a seed, which would ask the system for one."""
    random.seed(seed)
    np.random.seed(seed % 2**32)
    seeds = random.Random(f"generators {seed}")

    def seed_generator(self: random.Random, a: Any = None, version: int = 2) -> None:
        _SEED_GENERATOR(self, seeds.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed_generator  # type: ignore[method-assign]
    random.seed = types.MethodType(seed_generator, random.random.__self__)  # type: ignore[attr-defined]
    vars(np.random.bit_generator)["randbits"] = seeds.getrandbits


def _short(text: str) -> str:
    text = text.encode(errors="backslashreplace").decode()
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def _plain(value: Any, depth: int = 2) -> Any:
    """A small value of built-in types."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return _short(str.__str__(value))
    if isinstance(value, numbers.Integral):
        return int(value)
    if depth and isinstance(value, Mapping):
        return {_plain(key, 0): _plain(value[key], depth - 1) for key in itertools.islice(value, _MOST_ITEMS)}
    if depth and isinstance(value, Iterable) and not isinstance(value, bytes | set):
        items = [_plain(item, depth - 1) for item in itertools.islice(value, _MOST_ITEMS)]
        return tuple(items) if isinstance(value, tuple) else items
    with suppress(TypeError, ValueError):
        if hasattr(value, "__float__"):
            return float(value)
    return Foreign(_short(repr(value)))


def _report_opened_files(connection: Connection, project: Path, own: str) -> None:
    """Tell of each file of the project's that is opened for reading. The working folder is it, or its likeness."""
    here = Path.cwd()
    installed = [Path(entry) for entry in sys.path if not project.is_relative_to(entry)]
    seen = {here / own, here / Path(own).name}  # Python looks for the second when it words a syntax error

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        reads = event == "sqlite3.connect" or (event == "open" and not arguments[2] & (os.O_WRONLY | os.O_TRUNC))
        if not reads or not isinstance(arguments[0], str | bytes | os.PathLike) or arguments[0] == ":memory:":
            return
        name = os.fsdecode(arguments[0])
        with suppress(ValueError):
            name = source_from_cache(name)
        path = Path(os.path.normpath(here / name))
        if any(map(path.is_relative_to, installed)) or path.name.startswith("<"):
            return
        if path.is_relative_to(project) and not path.is_relative_to(here):
            path = here / path.relative_to(project)
        if path in seen:
            return
        seen.add(path)
        in_project = path.is_relative_to(here) or not Path(name).is_absolute()
        relative = Path(os.path.relpath(path, here))
        # A project may be a home folder, where libraries keep their caches in hidden folders.
        cached = Path(name).is_absolute() and any(part.startswith(".") for part in relative.parent.parts)
        if in_project and not cached and not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir may raise)
            connection.send((OPENED, _short(relative.as_posix())))

    sys.addaudithook(hook)


def _describe(error: BaseException, file: str) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    line = f" ({file}, line {frames[-1].lineno})" if frames else ""
    return f"raised {type(error).__name__}: {_short(str(error))}{line}"


def main() -> None:
    connection = Connection(int(sys.argv[1]))
    heartbeat = memoryview(mmap.mmap(int(sys.argv[2]), 8)).cast("q")
    project = Path(sys.argv[3])
    del sys.argv[1:]
    connection.send((READY, None))
    host = Host(connection.recv(), heartbeat)
    _report_opened_files(connection, project, host.program.path)
    while True:
        request: Callable[..., Any]
        request, arguments = connection.recv()
        try:
            answer = RETURNED, request(host, *arguments)
        except FaultError as fault:
            answer = FAILED, (str(fault), False)
        except BaseException as error:
            answer = FAILED, (_describe(error, Path(host.program.path).name), True)
        connection.send(answer)
