"""The inner side of measure.run_case."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

Result = TypeVar("Result")


def timed(work: Callable[[], Result], answer: Callable[[Result], Any], scale: float = 1) -> None:
    """Print the time that the work takes, times `scale`, and an answer drawn from its result."""
    cpu = time.process_time()
    wall = time.perf_counter()
    result = work()
    times = [(time.process_time() - cpu) * scale, (time.perf_counter() - wall) * scale]
    print(json.dumps([*times, answer(result)]))


def words(file: str) -> list[str]:
    return Path(file).read_text(encoding="utf-8").split()


def dispatch(functions: dict[str, Any]) -> None:
    functions[sys.argv[1]](*sys.argv[2:])
