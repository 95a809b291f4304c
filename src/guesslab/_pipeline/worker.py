"""The command behind every rule. Standard output is the job's log, and errors also go to standard error."""

import argparse
import importlib
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from guesslab._base.errors import GuesslabError, explained
from guesslab._base.startup import start_lean
from guesslab._corpus import URLS_VARIABLE
from guesslab._store.job import build
from guesslab._store.plan import Plan
from guesslab._store.recipe import step_modules
from guesslab._store.workspace import Workspace

# -P keeps a user's random.py or regex.py from shadowing the real one.
COMMAND = (sys.executable, "-P", "-m", "guesslab._pipeline.worker")
# A step that walks through a set must still repeat.
ENVIRONMENT = {"PYTHONHASHSEED": "0"}


def _die_on_ctrl_c() -> None:
    """Nothing is visible before a final rename, so dying at once, even inside a kernel, is safe."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def wait_for_plan(workspace: Workspace, is_ours: Callable[[Plan], bool], seconds: float) -> Plan:
    """A cluster's node may see the file late, or see an earlier run's for a while."""
    deadline = time.monotonic() + seconds
    while True:
        with suppress(OSError, ValueError, TypeError, KeyError):  # an older release's plan has other fields
            if is_ours(plan := Plan.load(workspace)):
                return plan
        if time.monotonic() > deadline:
            raise GuesslabError(
                f"{workspace.plan_file} does not hold this run's plan. On a cluster, raise --latency-wait"
            )
        time.sleep(0.2)


def _build(workspace: Workspace, name: str, options: argparse.Namespace) -> None:
    plan = wait_for_plan(workspace, lambda plan: name in plan.tasks, options.wait)
    task = plan.tasks[name]
    if task.recipe.step != "fetch_source":
        os.environ.pop(URLS_VARIABLE, None)  # users' code would inherit the passwords
    if task.recipe.step in step_modules():
        importlib.import_module(step_modules()[task.recipe.step])
    _die_on_ctrl_c()  # again, since importing Polars installs a handler that would swallow the signal
    try:
        build(workspace, task, options.threads, plan.made_by)
    except GuesslabError as error:
        raise GuesslabError(f"{task.config_key or f'{task.recipe.step} {task.recipe.label}'}: {error}") from None


def _publish(workspace: Workspace, target: str, options: argparse.Namespace) -> None:
    from guesslab._store.publish import publish

    for note in publish(workspace, wait_for_plan(workspace, lambda plan: plan.id == options.plan, 0), target):
        print(note)
        print(f"warning: {note}", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["build", "publish"])
    parser.add_argument("target", type=Path, help="an artefact's folder; or `all`, a study or a published file")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--wait", type=float, default=0, help="seconds to wait for the plan to appear")
    parser.add_argument("--plan", help="the id of the plan to publish")
    options = parser.parse_args()
    # Snakemake caps neither of these.
    os.environ.update(dict.fromkeys(("NUMBA_NUM_THREADS", "POLARS_MAX_THREADS"), str(options.threads)))
    start_lean()
    _die_on_ctrl_c()
    workspace = Workspace()
    started = time.monotonic()
    name = options.target.as_posix().removeprefix("results/").removeprefix("store/")
    try:
        print(f"{name}: started with {options.threads} thread(s)", flush=True)
        (_build if options.action == "build" else _publish)(workspace, name, options)
        print(f"finished in {time.monotonic() - started:.1f} s", flush=True)
    except Exception as error:
        message = explained(error, options.target if options.action == "build" else workspace.results)
        print(f"error: {message}", file=sys.stderr)
        with suppress(OSError):  # the disk may be full
            workspace.note_file(name, "failed").write_text(message, encoding="utf-8")
            expected = isinstance(error, GuesslabError | OSError | MemoryError)
            print(f"error: {message}" if expected else traceback.format_exc(), flush=True)
        return 1
    return 0


if __name__ == "__main__":
    os._exit(main())  # unloading Numba and Polars politely takes a fifth of a second
