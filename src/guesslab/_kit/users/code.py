"""Call a function from a user's file, and say where it went wrong."""

import inspect
import random
import signal
import sys
import traceback
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.wording import counted


class _TooSlow(BaseException):
    """Not an Exception, so that a user's `except Exception` cannot swallow it."""


def _raise_too_slow(*_: object) -> None:
    raise _TooSlow


class UserCode:
    """Only for a process's main thread, which is the one that hears alarms."""

    def __init__(self, file: Path, function: str, timeout: float, title: str, seed: int) -> None:
        self.title, self._file, self._timeout = title, file, timeout
        random.seed(seed)
        np.random.seed(seed % 2**32)
        module = sys.modules["guesslab_user_code"] = types.ModuleType("guesslab_user_code")
        with self._watched(lambda: "while its file was loaded"):
            # Executed rather than imported, so that no bytecode is written into the store.
            exec(compile(file.read_bytes(), file.name, "exec"), module.__dict__)
        defined = {name: value for name, value in vars(module).items() if callable(value)}
        if function not in defined:
            raise GuesslabError(f"{title}: {file.name} has no function '{function}'.{suggestion(function, defined)}")
        self._function = defined[function]

    def takes(self, keyword: str) -> bool:
        return keyword in inspect.signature(self._function).parameters

    def call(self, where: Callable[[], str], *arguments: Any, **keywords: Any) -> Any:
        with self._watched(where):
            return self._function(*arguments, **keywords)

    @contextmanager
    def _watched(self, where: Callable[[], str]) -> Iterator[None]:
        usual = signal.signal(signal.SIGALRM, _raise_too_slow)
        signal.setitimer(signal.ITIMER_REAL, self._timeout, 0.1)
        try:
            try:
                yield
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
                signal.signal(signal.SIGALRM, usual)
        except _TooSlow:
            raise GuesslabError(
                f"{self.title} did not finish within {self._timeout:g} s {where()}; its `timeout` key allows more"
            ) from None
        except (Exception, SystemExit) as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == self._file.name]
            line = f" ({self._file.name}, line {frames[-1].lineno})" if frames else ""
            raise GuesslabError(f"{self.title} raised {type(error).__name__}: {error}{line} {where()}") from None


def describe_position(candidates: list[str], turns: list[str]) -> str:
    shown = ", ".join(candidates[:5]) + (", …" if len(candidates) > 5 else "")
    after = "after " + ", ".join(turns[:12]) + (", …" if len(turns) > 12 else "") if turns else "at the start"
    return f"{after}, with {counted(len(candidates), 'candidate')} ({shown})"
