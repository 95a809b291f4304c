"""What we change in Numba's cache. Each case takes a process of its own."""

import os
import subprocess
import sys

import pytest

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
