"""Run one contestant in a process of its own, and word the results."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from subprocess import PIPE
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[1]


class Sample(NamedTuple):
    cpu: float
    wall: float
    megabytes: float  # the largest resident size of the process or of any of its children
    answer: Any


def run_process(
    command: Sequence[str | Path], folder: Path = ROOT, cache: Path | None = None, given: str = ""
) -> Sample:
    """The whole process is timed. It reads what is `given`, and its answer is what it prints."""
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"} | ({"GUESSLAB_CACHE": str(cache)} if cache else {})
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdin=PIPE, stdout=output, stderr=errors)
        assert process.stdin
        with process.stdin:
            process.stdin.write(given.encode())
        _, process.returncode, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{command} failed:\n{errors.read()[-2000:]}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Sample(usage.ru_utime + usage.ru_stime, wall, megabytes, output.read())


def run_case(
    module: str, *arguments: object, python: str = sys.executable, cache: Path | None = None, folder: Path = ROOT
) -> Sample:
    """A function of a module here, which times its own work and so leaves out imports."""
    whole = run_process([python, "-m", f"benchmarks.{module}", *map(str, arguments)], folder, cache)
    cpu, wall, answer = json.loads(whole.answer)
    return Sample(cpu, wall, whole.megabytes, answer)


def spread(values: Sequence[float], unit: str) -> str:
    def short(value: float) -> str:
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

    extremes = f" ({short(min(values))}–{short(max(values))})" if len(values) > 1 else ""
    return f"{short(statistics.median(values))}{unit}{extremes}"


def cost(samples: Sequence[Sample], clock: str = "cpu") -> str:
    return f"{spread([getattr(s, clock) for s in samples], ' s')}, {max(s.megabytes for s in samples):,.0f} MB"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    print_row(*columns)
    print("|" + "---|" * len(columns))
