"""Other machines' ways: a cluster's job path, and installs outside the checkout."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from support import GUESSLAB, ROOT, Project


def test_remote_jobs_give_the_bytes_of_local_ones(finished, tmp_path):
    submit = tmp_path / "submit"
    submit.write_text(f'#!/bin/sh\necho job >> {tmp_path}/submitted\nsh "$1" >/dev/null 2>&1 &\necho $!\n')
    submit.chmod(0o755)
    published, stored = finished.checksums(), finished.checksums("store/**/*")
    remote = Project(finished.folder.rename(tmp_path / "remote"))
    shutil.rmtree(remote.results / "store" / "play_letters")
    shutil.rmtree(remote.results / "trees")
    options = ["--executor", "cluster-generic", "--cluster-generic-submit-cmd", submit, "--jobs", "2"]
    remote.run(*options, "--seconds-between-status-checks", "1")
    assert (tmp_path / "submitted").read_text().count("job") >= 2
    assert (remote.checksums(), remote.checksums("store/**/*")) == (published, stored)


def test_init_writes_the_starter_config_once(tmp_path):
    project = Project(tmp_path)
    project.command("init")
    assert (tmp_path / "config" / "config.yaml").read_text() == (ROOT / "config" / "config.yaml").read_text()
    assert "exists already" in project.command("init", ok=False).stderr


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_in_a_path_with_spaces_runs_the_examples(source, tmp_path):
    environment, folder = tmp_path / "my env", tmp_path / "my project"
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT], check=True)
        package = next(tmp_path.glob("*.whl"))
    subprocess.run([environment / "bin" / "python", "-m", "pip", "install", "-q", package], check=True)
    command = environment / "bin" / "guesslab"
    subprocess.run([command, "init", folder], check=True)
    example = folder / "config" / "examples" / "own-strategy.yaml"
    subprocess.run([command, "run", "-d", folder, "--configfile", example], cwd=tmp_path, check=True)
    subprocess.run([command, "verify", "-d", folder], check=True)
    assert Project(folder).table("letters_summary")[1]["total"] == "1914"


@pytest.mark.slow
def test_kill_9_at_many_points_ends_in_the_same_bytes(finished):
    published, stored = finished.checksums(), finished.checksums("store/**/*")
    shutil.rmtree(finished.results)
    for attempt in range(40):
        run = subprocess.Popen(
            [*GUESSLAB, "run"], cwd=finished.folder, stderr=subprocess.DEVNULL, start_new_session=True
        )
        time.sleep(1 + attempt * 0.23)
        if run.poll() is not None:
            break
        # Killing only the scheduler leaves its jobs running into the next attempt.
        (os.killpg if attempt % 2 else os.kill)(run.pid, signal.SIGKILL)
        run.wait()
        assert all((folder / "manifest.json").exists() for folder in finished.results.glob("store/*/*"))
    finished.run()
    assert (finished.checksums(), finished.checksums("store/**/*")) == (published, stored)
