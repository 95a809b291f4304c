"""What we change in Numba. Each case for its cache takes a process of its own."""

import os
import subprocess
import sys
from typing import NamedTuple

import numba
import numpy as np
import pytest

from guesslab._base.jit import by_reference, helper

KERNELS = """
import sys, threading, time
from guesslab._base.jit import kernel

@kernel
def inner(number):
    return number + 1

@kernel
def outer(number):
    return 2 * inner(number)

first = threading.Thread(target=outer, args=[1])
first.start()
time.sleep(0.1)
inner(1)
first.join()
print(outer(1), "compiled" if "numba.np.linalg" in sys.modules else "loaded")
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "kernels.py").write_text(KERNELS)
    environment = {**os.environ, "GUESSLAB_CACHE": str(tmp_path / "cache")}
    return lambda: subprocess.check_output(
        [sys.executable, tmp_path / "kernels.py"], env=environment, text=True, timeout=120
    )


def test_two_threads_compile_kernels_that_call_each_other_and_the_next_run_only_loads_them(run):
    assert [run(), run()] == ["4 compiled\n", "4 loaded\n"]


@pytest.mark.long
def test_a_cut_file_in_the_cache_is_compiled_again(run, tmp_path):
    run()
    for pattern in ("*.nbc", "*.nbi"):
        for file in tmp_path.rglob(pattern):
            file.write_bytes(file.read_bytes()[:100])
        assert run() == "4 compiled\n"


def test_a_helper_gets_machine_code_only_within_its_caller():
    double = helper(lambda number: 2 * number)
    assert numba.njit(lambda number: double(number) + 1)(3) == 7
    (compiled,) = double.overloads.values()
    assert compiled.fndesc.mangled_name + ":" not in compiled.library.get_asm_str().splitlines()


def test_a_tuple_by_reference_keeps_its_own_values_and_types_in_each_call():
    @by_reference
    class Inner(NamedTuple):
        cells: np.ndarray
        step: int

    @by_reference
    class Outer(NamedTuple):
        inner: Inner
        times: int

    @numba.njit
    def advance(outer):
        for _ in range(outer.times):
            outer.inner.cells[0] += outer.inner.step

    for dtype, step, times in [(np.int64, 2, 3), (np.int64, 5, 4), (np.uint8, 7, 2)]:
        cells = np.ones(1, dtype)
        advance(Outer(Inner(cells, step), times))
        assert cells[0] == 1 + step * times
