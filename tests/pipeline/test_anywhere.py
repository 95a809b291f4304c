"""Other machines' ways: a cluster's job path, and installs outside the checkout."""

import errno
import fcntl
import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
import tomllib

import pytest
from support import GUESSLAB, ROOT, Project

from guesslab import GuesslabError
from guesslab._store.workspace import Workspace


@pytest.mark.long
def test_remote_jobs_give_the_bytes_of_local_ones(finished, tmp_path):
    """With a space in the interpreter's path, a random.py in the project, and a config file that vanishes."""
    submit, given, python = tmp_path / "submit", tmp_path / "given.yaml", tmp_path / "my env" / "bin" / "python"
    given.write_text("seed: 2026")
    submit.write_text(f'#!/bin/sh\nrm -f "{given}"\nsh "$1" >/dev/null 2>&1 &\necho $!\n')
    submit.chmod(0o755)
    python.parents[1].symlink_to(sys.prefix)
    published, stored = finished.checksums(), finished.checksums("store/**/*")
    (finished.folder / "random.py").write_text("raise SystemExit('not the standard library')")
    shutil.rmtree(finished.results / "store" / "write_report")
    (finished.results / "report.html").unlink()
    options = ["--executor", "cluster-generic", "--cluster-generic-submit-cmd", shlex.quote(str(submit)), "--jobs", "2"]
    options += ["--seconds-between-status-checks", "1", "--directory", finished.folder, "--configfile", given]
    subprocess.run([python, "-m", "snakemake", *options], cwd=ROOT, check=True)
    assert not given.exists()
    assert (finished.checksums(), finished.checksums("store/**/*")) == (published, stored)


@pytest.mark.long
def test_slurms_job_step_is_not_misled_by_a_projects_random_py(finished, tmp_path):
    """The job step starts Python once more, through `srun`."""
    (tools := tmp_path / "tools").mkdir()
    (tools / "srun").write_text(
        f'#!/bin/sh\ntouch "{tools}/called"\nwhile [ "${{1#-}}" != "$1" ]; do shift; done\nexec "$@"\n'
    )
    (tools / "srun").chmod(0o755)
    published = finished.checksums()
    (finished.folder / "random.py").write_text("raise SystemExit('not the standard library')")
    shutil.rmtree(finished.results / "store" / "write_report")
    environment = {**os.environ, "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}", "SLURM_JOB_ID": "1"}
    command = [sys.executable, "-P", "-m", "guesslab", "run", "--executor", "slurm-jobstep", "--jobs", "1"]
    subprocess.run(command, cwd=finished.folder, env=environment, check=True)
    assert (tools / "called").exists()
    assert finished.checksums() == published


def test_by_default_a_run_takes_all_cores_and_keeps_its_jobs_off_the_screen(finished):
    said = finished.run().stderr
    assert f"Provided cores: {len(os.sched_getaffinity(0))}" in said
    assert "localrule all" not in said


@pytest.mark.long
def test_the_scheduler_rests_while_a_job_runs(tmp_path):
    project = Project(tmp_path)
    rules = tmp_path / "config" / "rules" / "naps.smk"
    rules.parent.mkdir(parents=True, exist_ok=True)
    rules.write_text('rule nap:\n    output: touch("nap.{number}")\n    shell: "sleep 1.5"\n')
    log = project.run("nap.1", "nap.2", "--cores", "1", "--verbose").stderr
    assert log.count("Resources before job selection") == 2


def test_a_job_waits_for_a_plan_that_its_node_sees_late(finished):
    (artefact,) = finished.results.glob("store/fetch_source/*")
    shutil.rmtree(artefact)
    plan = finished.results / ".work" / "plan.json"
    hidden = plan.rename(finished.folder / "hidden")
    assert "--latency-wait" in finished.job(artefact).stderr
    threading.Timer(1, hidden.rename, [plan]).start()
    assert (finished.job(artefact, "--wait", "60").returncode, artefact.is_dir()) == (0, True)


@pytest.mark.parametrize("option", ["-j1", "--profile=slurm"])
def test_the_users_choice_of_cores_and_profile_wins(finished, tmp_path, option):
    (profile := tmp_path / "settings" / "snakemake" / "slurm").mkdir(parents=True)
    (profile / "config.yaml").write_text("cores: 1")
    said = finished.run(option, "-p", env={**os.environ, "XDG_CONFIG_HOME": str(tmp_path / "settings")}).stderr
    assert "Provided cores: 1 " in said
    assert "localrule all" in said


@pytest.mark.long
def test_a_notebooks_backend_an_unwritable_home_and_odd_config_files_stop_nothing(finished, tmp_path):
    (tmp_path / "a file").touch()
    (tmp_path / "wide.yaml").write_text("figures: {formats: [png]}", encoding="utf-16")
    odd = {"MPLBACKEND": "module://matplotlib_inline.backend_inline", "XDG_CACHE_HOME": str(tmp_path / "a file")}
    files = ("--configfile", tmp_path / "a file", tmp_path / "wide.yaml")
    said = finished.run("results/figures/letters_threshold-mine.png", *files, env={**os.environ, **odd}).stderr
    assert "Caches go to" in said
    assert "A partial run" in said


@pytest.mark.filterwarnings("ignore:flock not supported")
def test_a_run_is_locked_even_where_the_file_system_has_no_flock(tmp_path, monkeypatch):
    def no_flock(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(fcntl, "flock", no_flock)
    workspace = Workspace(tmp_path)
    with workspace.lock(), pytest.raises(GuesslabError, match="another guesslab run"), workspace.lock():
        pass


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
def test_the_lowest_allowed_versions_run_all_three_studies(tmp_path):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lowest = [need.split(",")[0].replace(">=", "==") for need in needs]
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    subprocess.run([tmp_path / "env" / "bin" / "python", "-m", "pip", "install", "-q", *lowest, ROOT], check=True)
    command = [tmp_path / "env" / "bin" / "guesslab"]
    subprocess.run([*command, "init"], cwd=tmp_path, check=True)
    small = ["studies=[letters, wordle, menace]", "menace={experiments: [{name: a, games: 200}]}"]
    subprocess.run(
        [*command, "run", "--configfile", "config/examples/own-strategy.yaml", "--config", *small],
        cwd=tmp_path,
        check=True,
    )
    assert Project(tmp_path).table("letters_summary")[1]["total"] == "1914"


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
