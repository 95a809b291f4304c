"""Run a user's code in a process of its own, watch it from outside, and say where it went wrong."""

import mmap
import os
import re
import selectors
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from multiprocessing import Pipe
from pathlib import Path
from typing import Any, BinaryIO, Self

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import counted
from guesslab._usercode.child import FAILED, OPENED, Host, Program

_FLOOD, _KEPT_OUTPUT = 32_000_000, 50_000  # bytes
_TICK = 0.05  # seconds between looks at a busy child
# Our own work in the child, before it first changes this heartbeat, is not charged to the user's code.
_PREPARING, _SECONDS_TO_PREPARE = -1, 300
# -P keeps a user's random.py from shadowing the real one, and -B keeps bytecode out of their folders.
_CHILD = (sys.executable, "-P", "-B", "-u", "-c", "from guesslab._usercode.child import main; main()")
# Leads the child's process group, and ends it once our pipe closes, which happens however we die.
_GUARD = ("/bin/sh", "-c", "read -r line; kill -s KILL 0")
# Code that walks through a set must still repeat, and a plot must not wait for a window.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:backslashreplace", "MPLBACKEND": "agg"}

Where = Callable[[], str]


class UserCodeError(GuesslabError):
    """The fault of the code with this title, not of the config or of guesslab."""

    def __init__(self, title: str, fault: str, status: str = "error") -> None:
        # An object's address would differ from run to run.
        super().__init__(f"{title} {re.sub(r' at 0x[0-9a-f]{6,}', '', fault)}")
        self.title, self.status = title, status


class UserCode:
    """Use it in a `with`, which starts and ends the process. `log` gets the start of what the code prints."""

    def __init__(
        self,
        program: Program,
        title: str,
        timeout: float,
        folder: Path = Path(),
        log: BinaryIO | None = None,
        limit_output: bool = True,
    ) -> None:
        self._limit_output = limit_output
        self.title, self.opened = title, set[str]()
        self._program, self._timeout, self._folder, self._log = program, timeout, folder.resolve(), log
        self._printed = self._logged = 0

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            shared = stack.enter_context(tempfile.TemporaryFile())
            shared.truncate(8)
            self._heartbeat = memoryview(mmap.mmap(shared.fileno(), 8)).cast("q")
            self._guard = stack.enter_context(subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0))
            self._connection, theirs = (stack.enter_context(end) for end in Pipe())
            handed = (theirs.fileno(), shared.fileno())
            self._child = subprocess.Popen(
                [*_CHILD, *map(str, handed), Path.cwd()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=handed,
                cwd=self._folder,
                env=os.environ | _ENVIRONMENT,
                process_group=self._guard.pid,
            )
            stack.enter_context(self._child)
            stack.callback(self.kill)
            theirs.close()
            assert self._child.stdout
            self._output = self._child.stdout.fileno()
            self._selector = stack.enter_context(selectors.PollSelector())
            for descriptor in (self._output, self._connection.fileno()):
                self._selector.register(descriptor, selectors.EVENT_READ)
            try:
                self._heartbeat[0] = _PREPARING
                self._answer(lambda: "before its file was loaded")
                self._heartbeat[0] = 0
            except UserCodeError as error:
                raise GuesslabError(str(error)) from None  # no fault of the code's, so it is never recorded as one
            self._connection.send(self._program)
            self._ending = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._ending.close()

    def kill(self) -> None:
        """Any thread may call it. The guard is not reaped before the end, so the group's number is still ours."""
        with suppress(OSError):
            os.killpg(self._guard.pid, signal.SIGKILL)
        self._child.kill()  # in case it has left the group

    @property
    def heartbeat(self) -> int:
        """What the request that is running last wrote in its host's."""
        return self._heartbeat[0]

    def load(self, seed: int) -> Self:
        self._request(lambda: "while its file was loaded", Host.load, seed)
        return self

    def takes(self, keyword: str) -> bool:
        return bool(self._request(lambda: "while its file was loaded", Host.takes, keyword))

    def call(self, where: Where, *arguments: Any, **changed: list[str]) -> Any:
        """A list given by keyword is passed in later calls too, so a long one need be sent only when it changes."""
        return self._request(where, Host.call, arguments, changed)

    def afresh(self, where: Where, work: Callable[..., Any], *arguments: Any) -> Any:
        """Run `work(host, *arguments)`, which loads the file itself. Each heartbeat restarts the timeout."""
        self._printed, self._heartbeat[0] = 0, _PREPARING
        return self._request(where, work, *arguments)

    def _request(self, where: Where, work: Callable[..., Any], *arguments: Any) -> Any:
        with suppress(ConnectionError):  # it has died, which the wait for its answer reports
            self._connection.send((work, arguments))
        return self._answer(where)

    def _answer(self, where: Where) -> Any:
        heartbeat, waited, before = self.heartbeat, 0.0, time.monotonic()
        while True:
            ready = [key.fd for key, _ in self._selector.select(_TICK)]
            if self._output in ready:  # first, so that all it printed is counted before its answer is taken
                self._take_output(where)
            elif ready:
                try:
                    kind, content = self._connection.recv()
                except (EOFError, OSError):
                    self._selector.unregister(self._connection.fileno())
                    continue
                if kind == FAILED:
                    fault, has_place = content
                    fault = fault.replace(f"{self._folder}{os.sep}", "").replace(f"{Path.cwd()}{os.sep}", "")
                    raise UserCodeError(self.title, f"{fault} {where()}" if has_place else fault)
                if kind != OPENED:
                    return content
                self.opened.add(content)
            elif (status := self._child.poll()) is not None and not self._selector.select(0):
                raise UserCodeError(self.title, f"{_ending(status)} {where()}")
            now, latest = time.monotonic(), self.heartbeat
            # A long gap means that we stood still ourselves, as after Ctrl-Z.
            waited = waited + min(now - before, 10 * _TICK) if latest == heartbeat else 0.0
            heartbeat, before = latest, now
            if waited > (timeout := _SECONDS_TO_PREPARE if heartbeat == _PREPARING else self._timeout):
                self.kill()
                fault = f"did not finish within {timeout:g} s {where()}; its `timeout` key allows more"
                raise UserCodeError(self.title, fault, "timeout")

    def _take_output(self, where: Where) -> None:
        if not (chunk := os.read(self._output, 1 << 16)):
            self._selector.unregister(self._output)
        if self._log and self._logged < _KEPT_OUTPUT:
            self._log.write(chunk[: _KEPT_OUTPUT - self._logged])
            self._logged += len(chunk)
            self._log.write(b"\n[further output is dropped]\n" * (self._logged >= _KEPT_OUTPUT))
            self._log.flush()
        self._printed += len(chunk)
        if self._limit_output and self._printed > _FLOOD:
            self.kill()
            # A request with a heartbeat runs ahead of our reading, so its place would differ from run to run.
            place = "" if self.heartbeat else f" {where()}"
            raise UserCodeError(self.title, f"printed more than {_FLOOD // 10**6} MB of output{place}")


def _ending(status: int) -> str:
    if status >= 0:
        return f"ended its process with exit status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"


def describe_position(candidates: list[str], turns: list[str]) -> str:
    shown = ", ".join(candidates[:5]) + (", …" if len(candidates) > 5 else "")
    after = "after " + ", ".join(turns[:12]) + (", …" if len(turns) > 12 else "") if turns else "at the start"
    return f"{after}, with {counted(len(candidates), 'candidate')} ({shown})"
