"""Run kernels on several threads, with results in order and a prompt Ctrl-C."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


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
