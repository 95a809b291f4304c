"""The command behind every rule: `worker ARTEFACT THREADS`, or `worker publish THREADS PLAN`."""

import importlib
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from guesslab._base.errors import GuesslabError
from guesslab._base.startup import start_lean
from guesslab._store.job import build
from guesslab._store.plan import Plan
from guesslab._store.publish import publish
from guesslab._store.workspace import Workspace

# -P keeps a user's random.py or regex.py from shadowing the real one.
COMMAND = (sys.executable, "-P", "-m", "guesslab._pipeline.worker")
# A user's strategy that walks through a set must still repeat.
ENVIRONMENT = {"PYTHONHASHSEED": "0"}


def failure_file(workspace: Workspace, name: str) -> Path:
    return workspace.work / f"{name.replace('/', '.')}.failed"


def _die_on_ctrl_c() -> None:
    """Nothing is visible before a final rename, so dying at once, even inside a kernel, is safe."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _work(workspace: Workspace, name: str, threads: int, plan_id: str, log: Callable[[str], None]) -> None:
    plan = Plan.load(workspace) if workspace.plan_file.is_file() else Plan({})
    if name not in plan.tasks and plan.id != plan_id:
        raise GuesslabError("this run's plan was never saved; guesslab cannot work with Snakemake's --no-hooks")
    if name == "publish":
        for note in publish(workspace, plan):
            log(note)
            print(f"warning: {note}", file=sys.stderr)
        print(f"Published. Open {workspace.results / 'report.html'}", file=sys.stderr)
        return
    task = plan.tasks[name]
    importlib.import_module(f"guesslab._steps.{task.recipe.step}")
    _die_on_ctrl_c()  # again, since importing Polars installs a handler that would swallow the signal
    try:
        build(workspace, task, threads, log)
    except GuesslabError as error:
        raise GuesslabError(f"{task.config_key or f'{task.recipe.step} {task.recipe.label}'}: {error}") from None


def main(name: str, threads: str = "1", plan_id: str = "") -> int:
    # Snakemake caps neither of these.
    os.environ.update(dict.fromkeys(("NUMBA_NUM_THREADS", "POLARS_MAX_THREADS"), threads))
    start_lean()
    _die_on_ctrl_c()
    workspace, started = Workspace(), time.monotonic()
    log_file = workspace.logs / f"{name}.log"

    def log(message: str) -> None:
        with log_file.open("a", encoding="utf-8") as file:
            print(message, file=file)

    try:
        log_file.parent.mkdir(parents=True, exist_ok=True)
        log_file.write_text(f"{name}: started with {threads} thread(s)\n", encoding="utf-8")
        _work(workspace, name, int(threads), plan_id, log)
        log(f"finished in {time.monotonic() - started:.1f} s")
    except Exception as error:
        expected = isinstance(error, GuesslabError | OSError | MemoryError)
        message = str(error) if isinstance(error, GuesslabError) else f"{name}: {type(error).__name__}: {error}"
        print(f"error: {message}", file=sys.stderr)
        with suppress(OSError):  # the disk may be full
            log(f"error: {message}" if expected else traceback.format_exc())
            failure_file(workspace, name).write_text(message, encoding="utf-8")
        return 1
    return 0


if __name__ == "__main__":
    status = main(*sys.argv[1:])
    sys.stdout.flush()
    os._exit(status)  # unloading Numba and Polars politely takes a fifth of a second
