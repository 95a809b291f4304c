"""Run a user's code in a process and a folder of its own, watch it from outside, and say where it went wrong."""

import mmap
import os
import re
import selectors
import shutil
import signal
import site
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from multiprocessing import Pipe
from pathlib import Path
from typing import Any, BinaryIO, Self

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import counted, printable
from guesslab._usercode import child
from guesslab._usercode.host import Host
from guesslab._usercode.messages import PREPARING, Failure, Start, memory_remedy, read_answer, shortened, without_values
from guesslab._usercode.spec import SECONDS_TO_PLAY, Program

_LEAST_ROOM = 10**6  # bytes
_MOST_OUTPUT, _KEPT_OUTPUT = 32_000_000, 50_000  # bytes
_MOST_WRITTEN, _MOST_FILES = 100_000_000, 10_000
_TICK = 0.05  # seconds between looks at a busy child
_SECONDS_TO_PREPARE = 300
# -P keeps a user's random.py from shadowing the real one, and -B keeps bytecode out of the folder.
_CHILD = (sys.executable, "-P", "-B", "-u", "-c", f"from {child.__name__} import main; main()")
# Leads the child's process group. Our pipe closes however we die; it then removes the folder and ends the group.
_GUARD = ("/bin/sh", "-c", 'read -r line; rm -rf -- "$0"; kill -s KILL 0')
# All that confined code gets of our environment, beside what its `env` names.
_INHERITED = ("PATH", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPATH", "PYTHONUTF8", "LANG", "LC_ALL", "LC_CTYPE")
_ENVIRONMENT = {
    "PYTHONUSERBASE": site.getuserbase(),  # Python would look for it under HOME
    "PYTHONHASHSEED": "0",  # code that walks through a set must still repeat
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    "MPLBACKEND": "agg",  # a plot must not wait for a window
    "ARROW_DEFAULT_MEMORY_POOL": "system",  # Arrow's own reserves a gigabyte as pandas is imported
    # Each thread's buffers count as memory, so what fits the limit would depend on the number of cores.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"), "1"),
}

Where = Callable[[], str]


class PrivateFolder:
    """It holds copies of the entry's files, laid out as they are around the project, and no link to anything else."""

    def __init__(self, project: Path, originals: Mapping[str, Path]) -> None:
        """`originals` are the files to copy, by their paths from the project."""
        self._temporary = tempfile.TemporaryDirectory(prefix="guesslab-", ignore_cleanup_errors=True)
        self.root = Path(self._temporary.name).resolve()
        self.home = self.root / "home"
        # A path may start with `..`, so the copies start from the deepest folder that holds them all.
        places = {name: Path(os.path.normpath(project / name)) for name in originals}
        top = os.path.commonpath([project, *places.values()])
        self.working = self.root / "files" / project.relative_to(top)
        self.copies = {name: self.root / "files" / place.relative_to(top) for name, place in places.items()}
        self._originals = originals
        self._when_filled: dict[str, tuple[int, int]] = {}

    def restore(self) -> None:
        """Make it hold the copies and nothing else, so that no trial finds what an earlier one wrote."""
        if self._when_filled and self._contents() == self._when_filled:
            return
        for entry in self.root.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry, ignore_errors=True)
            else:
                entry.unlink()
        for folder in [self.home, self.working, *(copy.parent for copy in self.copies.values())]:
            folder.mkdir(parents=True, exist_ok=True)
        for name, copy in self.copies.items():
            shutil.copyfile(self._originals[name], copy)
            os.utime(copy, (0, 0))  # so that a write shows, however soon it comes
        self._when_filled = self._contents()

    def growth(self) -> tuple[int, int]:
        """The files and the bytes that it has gained."""
        now, then = self._contents(), self._when_filled
        return len(now) - len(then), sum(size for size, _ in now.values()) - sum(size for size, _ in then.values())

    def disk_is_full(self) -> bool:
        disk = os.statvfs(self.root)
        return (
            disk.f_bavail * disk.f_frsize < _LEAST_ROOM <= disk.f_blocks * disk.f_frsize
            or disk.f_favail == 0 < disk.f_files
        )

    def remove(self) -> None:
        self._temporary.cleanup()

    def _contents(self) -> dict[str, tuple[int, int]]:
        found = {}
        for parent, folders, files in os.walk(self.root):
            for path in (f"{parent}/{name}" for name in [*folders, *files]):
                with suppress(OSError):  # the code may be running, and have removed it
                    status = os.lstat(path)
                    found[path] = status.st_size, status.st_mtime_ns
        return found


def while_loading() -> str:
    return "while its file was loaded"


class UserCodeError(GuesslabError):
    """The fault of the code with this title, not of the config or of guesslab."""

    def __init__(self, title: str, fault: str, status: str = "error", missing: str = "") -> None:
        # An object's address would differ from run to run.
        super().__init__(f"{title} {printable(re.sub(r' at 0x[0-9a-f]{6,}', '', fault))}")
        self.title = title
        self.status = status
        self.missing = missing


class Clock:
    """An entry's time in one contest. Its processes share one, so that more cores do not allow more work."""

    def __init__(self, program: Program, usual: float = SECONDS_TO_PLAY) -> None:
        self.limit = program.time_limit or usual
        self.spent = 0.0
        self._lock = threading.Lock()

    def charge(self, seconds: float) -> None:
        with self._lock:
            self.spent += seconds


class UserCode:
    """Use it in a `with`, which starts and ends the process."""

    def __init__(
        self,
        program: Program,
        title: str,
        project: Path = Path(),
        originals: Mapping[str, Path] | None = None,
        log: BinaryIO | None = None,
        limit_output: bool = True,
    ) -> None:
        """`originals` stand in for the project's own files. `log` gets the start of what the code prints."""
        self.program = program
        self.title = title
        self.clock = Clock(program)
        self._project = project.resolve()
        self._originals = originals or {name: self._project / name for name in program.files}
        self._log = log
        self._limit_output = limit_output
        self._limit_writing = limit_output or program.confine
        self._disk_checked = 0.0
        self._killed_for_memory = _killed_for_memory()
        self._printed = self._logged = 0
        self._unlogged = b""

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            folder = self._folder = PrivateFolder(Path(self.program.origin or self._project), self._originals)
            stack.callback(folder.remove)
            folder.restore()
            self._start_child(stack)
            self._heartbeat[0] = PREPARING
            try:
                limit = _MOST_WRITTEN if self._limit_writing else None
                start = Start(
                    self.program, self._project, folder.root, folder.working, folder.home, folder.copies, limit
                )
                self._exchange(lambda: "before its file was loaded", start)
            except UserCodeError as error:
                raise GuesslabError(str(error)) from None  # no fault of the code's, so it is never recorded as one
            self._heartbeat[0] = 0
            self._ending = stack.pop_all()
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        with self._ending:
            self._write_log(self._unlogged)
            if isinstance(error, GuesslabError):  # here, since the games word some faults themselves
                error.args = (without_values(error.args[0], self.program.env),)
            if error is None:
                self._check_disk()

    def _start_child(self, stack: ExitStack) -> None:
        shared = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shared.truncate(8)
        self._heartbeat = memoryview(mmap.mmap(shared.fileno(), 8)).cast("q")
        guard = subprocess.Popen([*_GUARD, self._folder.root], stdin=subprocess.PIPE, process_group=0)
        self._guard = stack.enter_context(guard)
        self._connection, theirs = (stack.enter_context(end) for end in Pipe())
        handed = (theirs.fileno(), shared.fileno())
        visible = (*_INHERITED, *self.program.env) if self.program.confine else os.environ
        inherited = {name: os.environ[name] for name in visible if name in os.environ}
        self._child = subprocess.Popen(
            [*_CHILD, *map(str, handed)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            pass_fds=handed,
            cwd=self._folder.working,
            env=inherited | _ENVIRONMENT | {"PWD": str(self._folder.working)},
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
        """Run the files afresh, in a folder that holds nothing of an earlier use."""
        self._begin_afresh()
        self.run(while_loading, Host.load, seed)
        return self

    def takes(self, keyword: str) -> bool:
        return bool(self.run(while_loading, Host.takes, keyword))

    def call(self, where: Where, *arguments: Any, **changed: list[str]) -> Any:
        """A list given by keyword is passed in later calls too, so a long one need be sent only when it changes."""
        return self.run(where, Host.call, arguments, changed)

    def afresh(self, where: Where, work: Callable[..., Any], *arguments: Any) -> Any:
        """Run `work(host, *arguments)`, which loads the files itself. Each heartbeat restarts the timeout."""
        self._begin_afresh()
        self._heartbeat[0] = PREPARING
        return self.run(where, work, *arguments)

    def run(self, where: Where, work: Callable[..., Any], *arguments: Any) -> Any:
        """Run `work(host, *arguments)` in the code's process."""
        return self._exchange(where, (work, arguments))

    def _begin_afresh(self) -> None:
        self._check_disk()
        self._printed = 0
        self._folder.restore()

    def _exchange(self, where: Where, message: object) -> Any:
        """Send it, and wait for the answer."""
        heartbeat = self.heartbeat
        waited = 0.0  # since the heartbeat last changed
        before = time.monotonic()
        with suppress(ConnectionError):  # it has died, which the wait reports
            self._connection.send(message)
        while True:
            ready = [key.fd for key, _ in self._selector.select(_TICK)]
            now = time.monotonic()
            elapsed = min(now - before, 10 * _TICK)  # a longer gap means that we stood still ourselves, as after Ctrl-Z
            latest = self.heartbeat
            waited = waited + elapsed if latest == heartbeat else 0.0
            if PREPARING not in (heartbeat, latest):
                self.clock.charge(elapsed)
            heartbeat = latest
            before = now
            if now - self._disk_checked > _TICK:
                self._check_disk()
            self._check_time(where, waited)
            if self._output in ready:  # first, so that all it printed is counted before its answer is taken
                self._take_output(where)
            elif ready:
                try:
                    return self._take_answer(where)
                except (EOFError, OSError):
                    self._selector.unregister(self._connection.fileno())
            elif (status := self._child.poll()) is not None and not self._selector.select(0):
                self._check_disk()
                if status == -signal.SIGKILL and _killed_for_memory() != self._killed_for_memory:
                    raise self._not_its_fault("was ended because the machine ran out of memory")
                raise UserCodeError(self.title, self._ending_of(status, where))

    def _check_disk(self) -> None:
        """Its errors name no position, since that at which we happen to look differs from run to run."""
        files, size = self._folder.growth() if self._limit_writing else (0, 0)
        if files > _MOST_FILES or size >= _MOST_WRITTEN:
            self.kill()
            raise UserCodeError(self.title, f"wrote more than {_MOST_WRITTEN // 10**6} MB or {_MOST_FILES:,} files")
        if self._folder.disk_is_full():
            raise self._not_its_fault(f"found the disk of {tempfile.gettempdir()} full")
        self._disk_checked = time.monotonic()

    def _not_its_fault(self, fault: str) -> GuesslabError:
        """It stops the run, where a UserCodeError would be stored as the entry's result."""
        return GuesslabError(f"{self.title} {fault}. The fault lies with this machine; mend it and run again")

    def _check_time(self, where: Where, waited: float) -> None:
        timeout = _SECONDS_TO_PREPARE if self.heartbeat == PREPARING else self.program.timeout
        if waited > timeout:
            fault = f"did not finish within {timeout:g} s {where()}; its `timeout` key allows more"
        elif self.clock.spent > self.clock.limit:
            fault = f"did not finish all its play within {self.clock.limit:g} s; its `time_limit` key allows more"
        else:
            return
        self.kill()
        raise UserCodeError(self.title, fault, "timeout")

    def _take_answer(self, where: Where) -> Any:
        answer = read_answer(self._connection.recv_bytes())
        if not isinstance(answer, Failure):
            return answer
        self._check_disk()
        fault = f"{answer.fault} {where()}" if answer.has_place else answer.fault
        if answer.is_the_machines:
            raise self._not_its_fault(fault)
        missing = without_values(shortened(str(answer.missing)), self.program.env)
        raise UserCodeError(self.title, f"{fault}. {answer.remedy}" if answer.remedy else fault, missing=missing)

    def _take_output(self, where: Where) -> None:
        if not (chunk := os.read(self._output, 1 << 16)):
            self._selector.unregister(self._output)
        if self._logged < _KEPT_OUTPUT:
            self._unlogged += chunk[: _KEPT_OUTPUT - self._logged]
            self._logged += len(chunk)
            if self._logged >= _KEPT_OUTPUT:
                self._unlogged += "…\n[further output is dropped]\n".encode()
            lines, end, self._unlogged = self._unlogged.rpartition(b"\n")  # a chunk may end within a secret
            self._write_log(lines + end)
        self._printed += len(chunk)
        if self._limit_output and self._printed > _MOST_OUTPUT:
            self.kill()
            # A request with a heartbeat runs ahead of our reading, so its place would differ from run to run.
            place = "" if self.heartbeat else f" {where()}"
            raise UserCodeError(self.title, f"printed more than {_MOST_OUTPUT // 10**6} MB of output{place}")

    def _write_log(self, printed: bytes) -> None:
        if self._log and printed:
            self._log.write(printable(without_values(printed.decode(errors="replace"), self.program.env)).encode())
            self._log.flush()

    def _ending_of(self, status: int, where: Where) -> str:
        if status >= 0:
            return f"ended its process with exit status {status} {where()}"
        ending = f"was ended by signal {-status} ({signal.strsignal(-status)}) {where()}"
        if -status == signal.SIGABRT:
            return f"{ending}, as compiled libraries do when memory runs out. {memory_remedy(self.program)}"
        return ending


def _killed_for_memory() -> list[str]:
    """Linux's count of the processes that it has ended for want of memory."""
    with suppress(OSError):
        return re.findall(r"oom_kill (\d+)", Path("/proc/vmstat").read_text())
    return []


def describe_position(candidates: Sequence[str], turns: Sequence[str]) -> str:
    shown = ", ".join(candidates[:5]) + (", …" if len(candidates) > 5 else "")
    after = "after " + ", ".join(turns[:12]) + (", …" if len(turns) > 12 else "") if turns else "at the start"
    return f"{after}, with {counted(len(candidates), 'candidate')} ({shown})"
