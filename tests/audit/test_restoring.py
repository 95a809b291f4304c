"""`runs --restore` gives the run that it names."""

import json
import re
import shutil

import pytest
from support import Project, stored_by_a_release

from guesslab._base.folders import user_cache
from guesslab._framework.yaml import read_yaml

WORDS = "batch\ncatch\nhatch\nlatch\nmatch\nclimb\n"
FIRST = "def choose(candidates, history, allowed):\n    return allowed[0]\n"
ORDERED = "def choose(candidates, history, allowed):\n    return min(allowed, key=({}).find)\n"
LEADERBOARD, SUMMARY = "results/tables/leaderboard.csv", "results/tables/letters_summary.csv"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def letters(*strategies, **corpus):
    section = {"corpora": ["words"], "strategies": list(strategies), "thresholds": [0], "repetitions": 5}
    return {"studies": ["letters"], "corpora": {"words": {"path": "words.txt"} | corpus}, "letters": section}


def restored(project, folder):
    project.command("runs", "current", "--restore", folder)
    return Project(folder)


def files_in(project):
    files = {str(path.relative_to(project.folder)): path for path in project.folder.rglob("*") if path.is_file()}
    return {name: path.read_text() for name, path in files.items() if not name.endswith((".yaml", "requirements.txt"))}


def forget_inputs(project):
    """As the releases up to 0.3 recorded a run."""
    for path in project.results.glob("runs/*.json"):
        record = json.loads(path.read_text())
        path.write_text(json.dumps({key: value for key, value in record.items() if key not in ("inputs", "folders")}))


@pytest.mark.long
def test_a_run_of_single_targets_has_its_own_words_and_submissions(tmp_path):
    project = Project(tmp_path / "course")
    write(project.folder, {"words.txt": "cat\ncot\n", "class/kept.py": FIRST, "class/withdrawn.py": FIRST})
    config = letters({"files": "class/*.py", "function": "choose"})
    project.configure(**config)
    project.run(LEADERBOARD)
    write(project.folder, {"words.txt": WORDS})
    project.run("results/tables/letters_misses.csv")
    (project.folder / "class" / "withdrawn.py").unlink()
    write(project.folder, {"words.txt": "cat\ncot\n", "unread.txt": WORDS})  # stored earlier than the list between
    config["corpora"]["unread"] = {"path": "unread.txt"}
    project.configure(
        **config | {"studies": ["letters", "wordle"], "wordle": {"lists": [{"name": "w", "answers": "unread"}]}}
    )
    project.run(SUMMARY)
    project.command("prune", "--delete")
    for line in re.findall(r"^  guesslab (.*)", project.command("why", SUMMARY).stdout, re.MULTILINE):
        project.command(*line.split())
    assert Project(project.folder / "again").table("letters_summary") == project.table("letters_summary")
    expected = {"words.txt": "cat\ncot\n", "class/kept.py": FIRST, "unread.txt": WORDS}
    assert files_in(restored(project, tmp_path / "twice")) == expected
    assert "numbers identical" in project.command("verify", "--recompute").stdout

    forget_inputs(project)
    said = project.command("runs", "current", "--restore", tmp_path / "old", ok=False).stderr
    assert "did not record corpora.unread.path" in said
    assert not (tmp_path / "old").exists()


@pytest.mark.long
def test_files_outside_the_project_are_seen_where_they_lay(tmp_path, monkeypatch):
    disk = tmp_path / "disk"
    project = Project(disk / "term" / "mine")
    monkeypatch.setenv("GUESSLAB_CACHE", str(user_cache()))
    monkeypatch.setenv("HOME", str(disk / "home"))
    beside = "__import__('pathlib').Path(__file__).with_name('own.txt').read_text()"
    files = {
        "term/course/order.txt": "tachblmi",
        "term/class/one/same.py": ORDERED.format("open('../course/order.txt').read()"),
        "term/class/two/same.py": ORDERED.format("ORDER"),
        "home/starter.py": "ORDER = 'ilmbhcat'",
        "full.txt": "hcatilmb",
        "full.py": ORDERED.format(f"open('{disk}/full.txt').read()"),
        "term/mine/within.py": ORDERED.format(beside),
        "term/mine/own.txt": "lmbhcati",
        "term/words.txt": WORDS + "patch\n",
        "home/used.txt": "patch\n",
    }
    write(disk, files)
    entries = [
        {"files": "../class/*/*.py", "prelude": "~/starter.py", "data": ["../course/order.txt"]},
        {"name": "full", "file": f"{disk}/full.py", "data": [f"{disk}/full.txt"]},
        {"files": f"{project.folder}/*.py", "data": ["own.txt"]},
    ]
    entries = [entry | {"function": "choose"} for entry in entries]
    project.configure(**letters(*entries, path="../words.txt", without=["~/used.txt"]))
    project.run(LEADERBOARD)
    expected = project.table("leaderboard")
    assert [row["status"] for row in expected] == ["ok"] * 4

    archive = Project(tmp_path / "archive")
    shutil.copytree(project.results, archive.results)
    shutil.rmtree(disk)
    write(disk, {"full.txt": "edited since"})
    monkeypatch.setenv("HOME", str(tmp_path / "another home"))
    again = restored(archive, tmp_path / "again")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["again", "archive", "disk"]
    again.run(LEADERBOARD)
    assert again.table("leaderboard") == expected
    assert " 1. t?" in again.command("trace", "catch", "--strategy", "one/same", "--corpus", "words").stdout
    assert files_in(restored(again, tmp_path / "twice")) == files_in(restored(archive, tmp_path / "once"))


def test_an_earlier_releases_run_is_restored_with_its_inputs(tmp_path):
    again = restored(stored_by_a_release("store-of-cce9745", tmp_path / "old"), tmp_path / "again")
    assert set(files_in(again)) == {"words.txt", "games.txt", "order.txt", "class/reader.py"}
    assert read_yaml(again.folder / "config" / "config.yaml")["letters"]["featured_threshold"] == 3
