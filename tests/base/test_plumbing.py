"""Cores, the cache's lock, YAML's faults, and users' text in cells."""

import csv
import io
import logging
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
from filelock import FileLock

from guesslab import GuesslabError
from guesslab._base import folders
from guesslab._base.threads import available_cores
from guesslab._framework.tables import write_csv
from guesslab._framework.yaml import read_yaml
from guesslab._terminal.output import print_csv


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="this system cannot limit a thread's cores")
def test_only_the_allowed_cores_count():
    def on_one_core():
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        return available_cores()

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(on_one_core).result() == 1


def test_waiting_for_the_caches_lock_is_announced(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(folders, "_QUIET_SECONDS", 0)
    other = FileLock(tmp_path / "lock")
    other.acquire()
    monkeypatch.setattr(logging.getLogger("guesslab"), "filters", [lambda record: other.release() or True])
    for _ in range(2):
        with folders.cache_lock(tmp_path / "lock", "compile"):
            assert [message.split(" (")[0] for message in caplog.messages] == [
                "waiting for another guesslab process to compile"
            ]


@pytest.mark.long
@pytest.mark.parametrize("suffix", ["nbc", "nbi"])
def test_a_kernels_file_that_was_cut_short_is_made_again(tmp_path, suffix):
    code = "from guesslab._trees.memo import doubled, new_memo; assert len(doubled(new_memo(256))) == 512"

    def run():
        subprocess.run([sys.executable, "-c", code], env={**os.environ, "GUESSLAB_CACHE": str(tmp_path)}, check=True)

    run()
    (file,) = tmp_path.rglob(f"*.{suffix}")
    os.truncate(file, 50)
    run()
    assert file.stat().st_size > 50


@pytest.mark.parametrize("text", ["a: !!bool maybe", "%YAML 1.3\n---\na: 1", "a: !!int ''", "a: !!omap [b: 1, b: 2]"])
def test_odd_yaml_is_refused_with_the_files_name(tmp_path, text):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(GuesslabError, match=r"a\.yaml.*not valid YAML"):
        read_yaml(tmp_path / "a.yaml")


def test_no_text_in_a_csv_starts_a_formula(tmp_path, capsys):
    texts = ["\t=1", "\r=1", "=1", "a\r=1", "a\n=1"]
    write_csv(pl.DataFrame({"id": texts}), tmp_path / "a.csv")
    print_csv(["id"], [[text] for text in texts])
    for written in (tmp_path / "a.csv").read_bytes().decode(), capsys.readouterr().out:
        cells = [cell for (cell,) in csv.reader(io.StringIO(written, newline=""))]
        assert cells == ["id", "'\t=1", "'\r=1", "'=1", "a\r=1", "a\n=1"]
