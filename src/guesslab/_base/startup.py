"""Settings that make a short-lived process of ours start sooner."""

import atexit
import gc
import os


def start_lean() -> None:
    # Nothing here multiplies matrices, and OpenBLAS's idle threads spin.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # A notebook's kernel exports a backend that other processes may lack.
    os.environ["MPLBACKEND"] = "agg"
    collect_seldom()


def collect_seldom() -> None:
    """Our libraries' imports make so many objects that collecting them, at exit too, rivals the work itself.

    So whatever must be tidied at exit needs `atexit` or a `with`: its `__del__` may never run.
    """
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
