"""Changes, faults and the audit commands, on a small finished project."""

import json
import os
import re
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from support import GUESSLAB, ROOT, steps

from guesslab import load_table
from guesslab._audit import prune
from guesslab._store import publish
from guesslab._store.artefact import readable_artefacts
from guesslab._store.plan import Plan
from guesslab._store.workspace import Workspace

NEW_THRESHOLD = ("--config", "letters={thresholds: [0, 4], featured_threshold: 4}")
# Waits inside a job until the test lets it go, so that a fault strikes at a known point.
WAITING = """
import pathlib, time
pathlib.Path(r"{0}/started").touch()
while pathlib.Path(r"{0}/hold").exists():
    time.sleep(0.02)
def choose(candidates, history, allowed):
    return allowed[0]
"""


def wait_for(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("the run never got that far")


def republish(project):
    list(publish.publish(Workspace(project.folder), Plan.load(Workspace(project.folder)), "all"))


def start(project, *arguments):
    command = [*GUESSLAB, "run", *arguments]
    return subprocess.Popen(command, cwd=project.folder, stderr=subprocess.DEVNULL, start_new_session=True)


@pytest.mark.long
def test_a_threshold_recomputes_its_arm_and_changing_back_recomputes_nothing(finished):
    stored, published = finished.artefacts(), finished.checksums()
    finished.run(*NEW_THRESHOLD)
    assert stored.items() <= finished.artefacts().items()
    assert steps(finished.artefacts().keys() - stored) == {
        *("play_letters/mine.frequency", "collect_tables/letters", "write_numbers/numbers", "write_report/report"),
        *("draw_letters/mine", "draw_letters/mine.sweep"),
    }
    assert [row["threshold"] for row in finished.table("letters_summary")] == ["0", "4", "0"]
    difference = finished.command("diff").stdout
    assert "letters.thresholds: [0, 3] → [0, 4]" in difference
    assert "+ play_letters/mine.frequency" in difference
    assert "strategy=frequency threshold=3 → 4 (featured): total" in difference
    assert load_table("letters_summary", finished.folder, run="previous")["threshold"].to_list() == [0, 3, 0]

    both = finished.artefacts()
    shutil.rmtree(finished.folder / ".snakemake")
    os.utime(finished.folder / "text.txt")
    assert "--no-hooks" in finished.run("--no-hooks", ok=False).stderr
    finished.run()
    assert (finished.artefacts(), finished.checksums()) == (both, published)
    assert finished.command("runs").stdout.count("UTC") == 2

    surplus = next(iter(both.keys() - stored))
    (finished.results / "store" / surplus / "mine.txt").write_text("keep me")
    assert surplus in finished.command("prune").stdout
    assert finished.command("prune", "--keep", "2", "--delete").stdout == ""
    assert finished.artefacts() == both
    finished.command("prune", "--delete")
    assert finished.artefacts() == stored
    assert (finished.results / "set-aside" / "store" / surplus / "mine.txt").read_text() == "keep me"
    finished.command("verify")


@pytest.mark.long
def test_a_further_threshold_redraws_only_the_sweep(finished):
    stored = finished.artefacts()
    finished.run("--config", "letters={thresholds: [0, 2, 3]}")
    assert steps(finished.artefacts().keys() - stored) == {
        *("play_letters/mine.frequency.further", "draw_letters/mine.sweep"),
        *("collect_tables/letters", "write_numbers/numbers", "write_report/report"),
    }
    assert [row["threshold"] for row in finished.table("letters_summary")] == ["0", "2", "3", "0"]
    assert load_table("letters_threshold-mine", finished.folder).filter(mark="listed")["threshold"].to_list() == [
        0,
        2,
        3,
    ]
    assert set(load_table("letters_solved-mine", finished.folder)["threshold"]) == {0, 3}


@pytest.mark.long
def test_new_content_is_published_obsolete_files_go_and_a_users_files_stay(finished):
    mine = ["notes.txt", "tables/mine.csv", "figures/mine.png", "store/mine.txt"]
    for name in [*mine, "tables/letters_summary.csv", "tables/letters_paired.csv"]:
        (finished.results / name).write_text("mine")
    shutil.rmtree(finished.results / "store" / "draw_letters")
    (finished.folder / "text.txt").write_text("a cat, a cot and a cut")
    finished.run("--config", "letters={strategies: [entropy]}")
    assert [row["words"] for row in finished.table("letters_summary")] == ["5"]
    assert not list(finished.results.glob("figures/letters_threshold*"))
    assert "skipped letters_threshold" in "".join(log.read_text() for log in finished.results.glob("logs/draw*/*"))
    for name in [*mine, "set-aside/tables/letters_summary.csv", "tables/letters_paired.csv"]:
        assert (finished.results / name).read_text() == "mine"


@pytest.mark.long
def test_deleted_and_damaged_files_are_found_and_rebuilt(finished):
    published, store = finished.checksums(), finished.checksums("store/**/*")
    shutil.rmtree(next(finished.results.glob("store/clean_corpus/*")))
    next(finished.results.glob("store/play_letters/*entropy*/games.parquet")).unlink()
    (finished.results / "report.html").unlink()
    (finished.results / "tables" / "letters_summary.csv").write_text("edited")
    faults = finished.command("verify", ok=False).stdout
    for name in ("clean_corpus/mine", "games.parquet is missing", "report.html is missing", "summary.csv does not"):
        assert name in faults
    damaged = finished.checksums("**/*")
    assert "rule play_letters" in finished.run("-n").stdout
    assert finished.checksums("**/*") == damaged
    assert "was damaged, so it is kept as results/set-aside/store/play_letters" in finished.run().stderr
    assert (finished.checksums(), finished.checksums("store/**/*")) == (published, store)
    finished.command("verify")


@pytest.mark.long
def test_a_flipped_bit_is_caught_before_it_spreads(finished):
    words = next(finished.results.glob("store/clean_corpus/*/words.parquet"))
    words.write_bytes(words.read_bytes()[:-1] + b"?")
    assert f"{words.name} does not match" in finished.command("verify", ok=False).stdout
    assert "Delete results/store/clean_corpus" in finished.run(*NEW_THRESHOLD, ok=False).stderr


@pytest.mark.long
def test_recomputing_catches_a_forgery_that_checksums_cannot(finished):
    manifest = next(finished.results.glob("store/play_letters/*entropy*/manifest.json"))
    record = json.loads(manifest.read_text())
    shutil.copy(manifest.with_name("letters_misses.parquet"), manifest.with_name("games.parquet"))
    record["outputs"]["games.parquet"] = record["outputs"]["letters_misses.parquet"]
    manifest.write_text(json.dumps(record))
    finished.command("verify")
    faults = finished.command("verify", "--recompute", ok=False).stdout
    assert len(faults.splitlines()) == 2
    assert "games.parquet has other columns" in faults
    manifest.write_text(json.dumps(record | {"seed": 1}))
    assert "was edited" in finished.command("verify", ok=False).stdout


@pytest.mark.long
def test_recomputing_with_other_code_fails_only_on_a_number(finished, tmp_path):
    package = shutil.copytree(ROOT / "src" / "guesslab", tmp_path / "guesslab")
    (package / "_bundle").symlink_to(ROOT)

    def recomputed_with(file, old, new, **options):
        (package / file).write_text((package / file).read_text().replace(old, new))
        environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
        figure = "results/figures/letters_threshold-mine.png"
        return finished.command("verify", "--recompute", figure, env=environment, **options).stdout

    said = recomputed_with("_charts/look.py", "#1a1a1a", "#551a1a")
    assert "numbers identical; 1 picture differs (guesslab's code has changed)" in said
    said = recomputed_with("_trees/costs.py", "5 * covered >= 4", "9 * covered >= 4", ok=False)
    assert re.search(r"letters_summary, corpus=mine strategy=frequency threshold=0 .*: p80 \d+ → \d+", said)


@pytest.mark.long
def test_a_killed_interrupted_or_doubled_run_loses_nothing(finished):
    (finished.folder / "waiting.py").write_text(WAITING.format(finished.folder))
    (finished.folder / "hold").touch()
    waits = "{name: waits, file: waiting.py, function: choose, timeout: 999, confine: false}"
    arguments = ("--config", f"letters={{strategies: [entropy, {waits}]}}")
    published = finished.checksums()
    for fault in (signal.SIGKILL, signal.SIGINT, signal.SIGTERM):
        run = start(finished, *arguments)
        wait_for((finished.folder / "started").exists)
        if fault == signal.SIGKILL:
            assert "another guesslab run" in finished.run(ok=False).stderr
            assert "another guesslab run" in finished.command("prune", "--delete", ok=False).stderr
        for _ in range(2000 if fault == signal.SIGTERM else 1):  # one of them finds the scheduler busy
            os.killpg(run.pid, fault)
            time.sleep(0.0001)
        assert run.wait(60) != 0
        (finished.folder / "started").unlink()
        assert finished.checksums() == published
        assert len(list(finished.results.glob("store/*/*"))) == len(finished.artefacts())
    assert any(name.startswith("fetch_source/waits") for name in finished.artefacts())
    assert finished.command("prune").stdout == ""
    (finished.folder / "hold").unlink()
    finished.run(*arguments)
    assert [row["strategy"] for row in finished.table("letters_summary")] == ["entropy", "waits"]
    assert [path for path in (finished.results / ".work").iterdir() if path.is_dir()] == []
    finished.command("verify")


@pytest.mark.long
def test_a_full_disk_leaves_the_last_results_and_the_next_run_finishes(finished):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    published = finished.checksums()
    said = finished.run(*NEW_THRESHOLD, ok=False, preexec_fn=small_disk).stderr
    assert re.search("results/store/.*: File too large. Free some space", said)
    assert finished.checksums() == published
    finished.command("verify")
    finished.run(*NEW_THRESHOLD)
    assert finished.table("letters_summary")[1]["threshold"] == "4"


def test_a_disk_that_fills_while_publishing_replaces_nothing(finished, monkeypatch):
    for name in ("letters_summary", "letters_misses"):
        (finished.results / "tables" / f"{name}.csv").write_text("older")
    before, copies = finished.checksums(), [shutil.copyfile]

    def copy_once(source, target):
        if not copies:
            raise OSError(28, "No space left on device")
        copies.pop()(source, target)

    monkeypatch.setattr(shutil, "copyfile", copy_once)
    with pytest.raises(OSError, match="No space"):
        republish(finished)
    assert finished.checksums() == before


def test_publishing_that_is_cut_short_is_reported_until_a_whole_run_mends_it(finished, monkeypatch):
    for name in ("letters_summary", "letters_misses"):
        (finished.results / "tables" / f"{name}.csv").unlink()
    replace = Path.replace
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(
            Path, "replace", lambda file, to: 1 / 0 if to.name == "letters_summary.csv" else replace(file, to)
        )
        republish(finished)
    assert "mixture of two runs" in finished.command("verify", ok=False).stdout
    assert "mixture of two runs" in finished.command("runs").stderr
    republish(finished)
    assert finished.command("verify").stderr == ""


def test_the_store_and_the_published_folders_may_be_on_another_disk(finished):
    if not os.access("/dev/shm", os.W_OK) or Path("/dev/shm").stat().st_dev == finished.folder.stat().st_dev:
        pytest.skip("needs a second file system")
    published = finished.checksums()
    with tempfile.TemporaryDirectory(dir="/dev/shm") as disk:
        for name in ("store", "tables", "figures", "trees", "runs"):
            (finished.results / name).symlink_to(shutil.move(finished.results / name, disk))
        for path in [
            *finished.results.glob("trees/*"),
            *finished.results.glob("store/collect_tables/corpus*/tables/*"),
        ]:
            path.unlink()
        (finished.results / "tables" / "letters_summary.csv").write_text("mine")
        finished.run()
        assert finished.checksums() == published
        assert (finished.results / "set-aside" / "tables" / "letters_summary.csv").read_text() == "mine"
        finished.command("verify")


def test_pruning_frees_space_before_it_writes(finished, monkeypatch):
    workspace = Workspace(finished.folder)
    surplus = prune.Surplus(["older"], list(readable_artefacts(workspace)))
    monkeypatch.setattr(tempfile, "mkdtemp", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        list(prune.delete_surplus(workspace, surplus))
    assert finished.artefacts() == {}


def test_pruning_keeps_all_that_is_not_as_it_was_written(finished, tmp_path):
    workspace = Workspace(finished.folder)
    (tables,) = finished.results.glob("store/collect_tables/letters-*")
    (page,) = finished.results.glob("store/write_report/*")
    (corpus,) = finished.results.glob("store/collect_tables/corpus-*")
    edited = (tables / "tables" / "letters_summary.csv").read_text().replace("mine", "MINE")  # of the same size
    (tables / "tables" / "letters_summary.csv").write_text(edited)
    (tables / "letters_summary.parquet").unlink()
    (tables / "letters_summary.parquet").mkdir()
    (tables / "letters_summary.parquet" / "part.txt").write_text("mine")
    page.symlink_to(shutil.move(page, tmp_path / "archive"))
    (corpus / "tables").symlink_to(shutil.move(corpus / "tables", tmp_path / "paper"))

    notes = list(prune.delete_surplus(workspace, prune.Surplus([], list(readable_artefacts(workspace)))))
    assert (finished.artefacts(), len(notes)) == ({}, 3)
    kept = finished.results / "set-aside" / tables.relative_to(finished.results)
    assert (kept / "tables" / "letters_summary.csv").read_text() == edited
    assert (kept / "letters_summary.parquet" / "part.txt").read_text() == "mine"
    assert (tmp_path / "archive" / "report.html").exists()
    assert (tmp_path / "paper" / "corpus_summary.csv").exists()


def test_a_run_clears_only_its_own_leftovers(tmp_path):
    workspace = Workspace(tmp_path)
    mine = [workspace.results / folder / ".work" / "draft.txt" for folder in ("thesis", "tables", "store", "")]
    mine.append(workspace.results / "thesis" / ".work" / "guesslab-notes" / "draft.txt")
    ours = [folder / ".work" / "guesslab-x1" / "file" for folder in (workspace.results, workspace.store)]
    ours.append(workspace.note_file("a/job", "failed"))
    for path in mine + ours:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    workspace.clear_work()
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == set(mine)


def test_a_forced_rerun_keeps_a_users_file(finished):
    (artefact,) = finished.results.glob("store/write_report/*")
    (artefact / "notes.txt").write_text("mine")
    (finished.results / "report.html").unlink()
    assert "notes.txt is not ours" in finished.run("--forcerun", "write_report").stderr
    assert (finished.results / "report.html").exists()
    assert (finished.results / "set-aside" / artefact.relative_to(finished.results) / "notes.txt").read_text() == "mine"


def test_an_input_edited_during_a_run_is_not_stored_under_its_old_hash(finished):
    (source,) = (name for name in finished.artefacts() if name.startswith("fetch_source"))
    shutil.rmtree(finished.results / "store" / source)
    (finished.folder / "text.txt").write_text("edited after the plan was made")
    done = finished.job(finished.results / "store" / source)
    assert (done.returncode, source in finished.artefacts()) == (1, False)
    assert "'text.txt' changed after the run began" in done.stderr


def test_a_newer_format_is_refused_by_name(finished):
    manifest = next(finished.results.glob("store/play_letters/*/manifest.json"))
    manifest.write_text(json.dumps({"format_version": 99}))
    for command in ("run", "verify", "prune"):
        assert "manifest.json has format version 99" in finished.command(command, ok=False).stderr
    assert manifest.exists()
