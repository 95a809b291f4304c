"""Run kernels on several threads, with results in order and a prompt Ctrl-C."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, Thread
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def available_cores() -> int:
    """Those that a scheduler or `taskset` allows, where the system has such a limit."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    threads: int,
    interrupt: Callable[[], None] = lambda: None,
) -> Iterator[Result]:
    """Map work over tasks. `interrupt` must make running tasks return soon.

    Even one task runs off the main thread, because a thread inside a kernel hears no signal.
    """
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(work, tasks)
    except BaseException:
        interrupt()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def repeating(action: Callable[[], None], seconds: float = 0.5) -> Iterator[None]:
    """Call it again and again from a thread of its own, since a kernel can keep the others busy for hours."""
    finished = Event()

    def repeat() -> None:
        while not finished.wait(seconds):
            action()

    thread = Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
