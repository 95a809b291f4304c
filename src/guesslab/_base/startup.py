"""Settings that make a short-lived process of ours start sooner."""

import gc
import os


def start_lean() -> None:
    # Nothing here multiplies matrices, and OpenBLAS's idle threads spin.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # A notebook's kernel exports a backend that other processes may lack.
    os.environ["MPLBACKEND"] = "agg"
    # Numba's and matplotlib's imports make so many objects that collecting them rivals the work itself.
    gc.set_threshold(200_000)
