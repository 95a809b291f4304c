"""Folders of submissions, their data, and the leaderboard."""

import re
import shutil

import pytest
from support import EXAMPLES, Project, guesslab, steps

from guesslab import GuesslabError
from guesslab._framework.results import Score
from guesslab._pipeline.config import load_config, make_plan
from guesslab._report.steps.rank_entries import Entrant, rank

FIRST = "def choose(candidates, history, allowed):\n    return allowed[0]\n"
ORDERED = "def choose(candidates, history, allowed):\n    return min(allowed, key=open({!r}).read().find)\n"
BESIDE = "import os\nopen(os.path.join(os.path.dirname(__file__), '..', 'data', 'order.txt'))\n"
WAITS = "import os, time\nwhile os.environ.get('SLOW_MACHINE'):\n    time.sleep(0.1)\n" + FIRST
SET = {"files": "class/**/*.py", "function": "choose"}
LEADERBOARD = "results/tables/leaderboard.csv"
WORDS = "batch\ncatch\nhatch\nlatch\nmatch\nclimb\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


@pytest.fixture
def project(tmp_path, monkeypatch):
    project = Project(tmp_path / "a course")
    write(project.folder, {"words.txt": WORDS})
    monkeypatch.chdir(project.folder)
    return project


def letters(*strategies):
    section = {"corpora": ["words"], "strategies": list(strategies), "thresholds": [0], "repetitions": 5}
    return {"studies": ["letters"], "corpora": {"words": {"path": "words.txt"}}, "letters": section}


def planned(config):
    tasks = make_plan(load_config(overrides=config)).tasks.values()
    return {
        task.recipe.parameters["player"]["name"]: task.recipe for task in tasks if "player" in task.recipe.parameters
    }


def test_any_file_name_makes_an_entry_with_a_plain_label_of_its_own(project):
    stems = [
        "Late One",
        "late one",
        "late-one",
        "Zoe\u0308",
        "=1+1",
        "v1.2 (final)",
        "作业",
        "optimal",
        "a/same",
        "b/same",
    ]
    write(project.folder, {f"class/{stem}.py": FIRST for stem in [*stems, "._Late One"]})
    recipes = planned(letters(SET))
    assert set(recipes) == {*stems, "Zoë", "optimal.py"} - {"Zoe\u0308", "optimal"}
    labels = {recipe.label for recipe in recipes.values()}
    assert len(labels) == len(stems)
    assert all(re.fullmatch(r"words\.[a-z0-9_-]+", label) for label in labels)


def test_a_late_file_an_attempt_and_data_change_only_what_they_should(project):
    write(project.folder, {"class/a.py": FIRST, "class/c.py": FIRST, "order.txt": "abc"})
    entry = SET | {"data": ["order.txt"]}
    before = planned(letters(entry))
    write(project.folder, {"class/b.py": FIRST})
    after = planned(letters(entry | {"attempts": {"c": 2}}))
    assert [name for name in after if after[name] != before.get(name)] == ["b", "c"]
    write(project.folder, {"order.txt": "cba"})
    assert planned(letters(entry))["a"].id != before["a"].id


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([SET | {"files": "none/*.py"}], r"strategies\[0\].files: no file matches 'none/\*.py'"),
        ([SET | {"files": "class"}], r"write 'class/\*.py'"),
        ([SET | {"name": "all"}], "`files` stands in place of `file` and `name`"),
        ([SET | {"attempts": {"slo": 2}}], "no entry is named 'slo'. Did you mean 'slow'"),
        ([SET | {"data": ["gone.txt"]}], r"strategies\[0\].data: the file 'gone.txt' does not exist"),
        ([SET, SET | {"timeout": 1}], "'class/slow.py' is entered twice"),
    ],
)
def test_a_faulty_set_is_refused(project, entries, message):
    write(project.folder, {"class/slow.py": FIRST})
    with pytest.raises(GuesslabError, match=message):
        planned(letters(*entries))


def test_each_learners_file_is_one_artefact_with_all_its_variants(project):
    write(project.folder, {"class/menace.py": "", "class/B b.py": ""})
    experiment = {
        "name": "x",
        "learner": {"files": "class/*.py", "class": "P"},
        "sweep": {"seats": ["first", "second"]},
    }
    recipes = planned({"studies": ["menace"], "menace": {"experiments": [experiment]}})
    assert list(recipes) == ["B b", "menace.py"]
    assert [(variant["variant"], variant["contest"]) for variant in recipes["B b"].parameters["variants"]] == [
        ("seats=first learner=B b", "x: seats=first"),
        ("seats=second learner=B b", "x: seats=second"),
    ]


def ranked(scores, higher_is_better, failed=()):
    entrants = {
        score.name: Entrant(score.name.removesuffix(".py"), None) for score in scores if score.name != "entropy"
    }
    entrants |= {name: Entrant(name, {"status": "error", "message": "no"}) for name in failed}
    rows = rank(scores, entrants, higher_is_better)
    return [(row["entry"], *map(row.get, ("rank", "best_rank", "worst_rank"))) for row in rows]


def test_ties_share_a_rank_and_marks_take_none():
    totals = {"d": 12, "entropy.py": 10, "entropy": 10, "minimax.py": 10}
    assert ranked([Score("", name, total) for name, total in totals.items()], False, ["a"]) == [
        ("entropy", None, None, None),
        ("entropy.py", 1, 1, 1),
        ("minimax", 1, 1, 1),
        ("d", 3, 3, 3),
        ("a", None, None, None),
    ]


def test_learners_within_their_errors_have_no_settled_order():
    scores = [Score("", name, reward, 0.1) for name, reward in {"c": 1.0, "b": 2.0, "a": 2.2}.items()]
    assert ranked(scores, True) == [("a", 1, 1, 2), ("b", 2, 1, 2), ("c", 3, 3, 3)]


@pytest.mark.long
def test_a_failure_is_a_row_and_declared_data_recomputes(project):
    files = {"class/Zoë {1}.py": BESIDE + ORDERED.format("data/order.txt"), "class/=crash.py": "import os\nos._exit(1)"}
    write(project.folder, files | {"data/order.txt": "tachblmi"})
    project.configure(**letters(SET | {"data": ["data/order.txt"]}))
    assert "`data`" not in project.run(LEADERBOARD).stderr
    good, bad = project.table("leaderboard")
    # t, a, c and h leave climb and hatch alone after 1 and 4 questions, and catch after 3; b and l do the rest.
    assert (good["entry"], good["rank"], float(good["score"])) == ("Zoë {1}", "1", 1 + 3 + 4 + 5 + 6 + 6)
    assert (bad["entry"], bad["rank"], bad["score"], bad["status"]) == ("'=crash", "", "", "error")
    assert "exit status 1 while its file was loaded" in bad["message"]
    (project.folder / "data" / "order.txt").unlink()
    project.command("verify", "--recompute")


@pytest.mark.slow
def test_a_timeout_is_tried_again_and_an_undeclared_file_is_an_error(project, monkeypatch):
    write(project.folder, {"class/slow.py": WAITS, "class/reader.py": ORDERED.format("order.txt"), "order.txt": "abc"})
    entry = SET | {"timeout": 2, "data": ["words.txt"], "env": ["SLOW_MACHINE"]}
    project.configure(**letters("optimal", entry))
    monkeypatch.setenv("SLOW_MACHINE", "1")
    assert 'add `attempts: {"slow": 2}`' in project.run().stderr
    assert [row["status"] for row in project.table("leaderboard")] == ["ok", "error", "timeout"]
    monkeypatch.setenv("SLOW_MACHINE", "")
    before = project.artefacts()
    project.configure(**letters("optimal", entry | {"attempts": {"slow": 2}}))
    assert re.search(r"strategy 'reader' raised FileNotFoundError.*order.txt.*`data`", project.run().stderr)
    assert [row["status"] for row in project.table("leaderboard")] == ["ok", "ok", "error"]
    assert [name for name in steps(project.artefacts().keys() - before) if "play" in name] == [
        "play_letters/words.slow"
    ]


@pytest.mark.slow
def test_a_run_goes_on_when_every_submission_fails_but_not_when_a_single_file_does(project):
    write(project.folder, {"class/broken.py": "def choose(:"})
    config = letters(SET) | {"studies": ["letters", "wordle", "menace"]}
    config["wordle"] = {"lists": [{"name": "w", "answers": "words"}], "modes": ["hard"], "strategies": [SET]}
    config["menace"] = {"experiments": [{"name": "x", "learner": {"files": "class/*.py", "class": "P"}}]}
    project.configure(**config)
    project.run()
    rows = project.table("leaderboard")
    assert [(row["contest"], row["status"]) for row in rows] == [
        ("words", "error"),
        ("w hard", "error"),
        ("x", "ok"),  # the ceiling
        ("x", "ok"),  # the mark `random`
        ("x", "error"),
    ]
    assert "SyntaxError" in (project.results / "report.html").read_text(encoding="utf-8")
    project.configure(**letters({"name": "mine", "file": "class/broken.py", "function": "choose"}))
    assert "strategy 'mine' raised SyntaxError" in project.run(ok=False).stderr


@pytest.mark.slow
def test_the_homework_example_gives_the_same_bytes_on_any_number_of_cores(project, tmp_path):
    shutil.copytree(EXAMPLES, project.folder / "config" / "examples")
    twin = Project(shutil.copytree(project.folder, tmp_path / "twin"))
    for cores, each in enumerate((project, twin), 1):
        each.run("--cores", cores, "--configfile", "config/examples/homework.yaml")
    assert project.checksums() == twin.checksums()
    own = next(row for row in project.table("menace_summary") if row["learner"] == "my_learner")
    last = [row for row in project.table("menace_curves") if row["variant"] == own["variant"]][-1]
    assert (own["final_reward"], own["final_reward_se"]) == (last["mean"], last["se"])
    assert (own["died"], own["loss_to_perfect"], own["ceiling"][:5]) == ("", "", "2.919")
    scores = {row["entry"]: row["score"] for row in project.table("leaderboard") if row["study"] == "menace"}
    built_in = [row for row in project.table("menace_curves") if row["variant"] == "learner=menace"][-1]
    assert scores["menace"] == built_in["mean"]
    assert float(scores["random"]) == pytest.approx(1, abs=0.1)
    assert float(scores["matchboxes"]) == pytest.approx(float(scores["menace"]), abs=0.15)
    assert (project.results / "figures" / "leaderboard-menace-homework.png").exists()


def test_trace_follows_a_submission_or_a_file(project):
    wordle = "def last(candidates, history):\n    assert 'latch' in candidates\n    return candidates[-1]\n"
    write(project.folder, {"class/Zoë.py": ORDERED.format("order.txt"), "order.txt": "tachblmi", "w.py": wordle})
    project.configure(**letters(SET | {"data": ["order.txt"]}))
    traced = guesslab("trace", "catch", "--strategy", "Zoë", "--corpus", "words.txt").stdout.splitlines()
    assert [line.split()[1] for line in traced[1:-1]] == ["t?", "a?", "c?"]
    lists = ["--answers", "words.txt", "--guesses", "words.txt", "--opener", "batch,hatch"]
    traced = guesslab("trace", "latch", "--strategy", "w.py:last", *lists).stdout.splitlines()
    assert [line.split()[1] for line in traced[1:]] == ["batch", "hatch", "match", "latch"]
    assert "Did you mean 'Zoë'" in guesslab("trace", "latch", "--strategy", "Zoe", ok=False).stderr


@pytest.mark.long
def test_an_entry_is_tried_again_once_its_missing_module_is_there(project, tmp_path, monkeypatch):
    write(project.folder, {"class/needy.py": "import course_kit.extra\n" + FIRST, "class/plain.py": FIRST})
    write(tmp_path, {"site/course_kit/__init__.py": ""})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    project.configure(**letters(SET))
    assert "No module named 'course_kit.extra'" in project.run(LEADERBOARD).stderr
    before = project.artefacts()
    assert "Nothing to be done" in project.run(LEADERBOARD, "-n").stdout
    write(tmp_path, {"site/course_kit/extra.py": ""})
    assert "course_kit" not in project.run(LEADERBOARD).stderr
    assert [row["status"] for row in project.table("leaderboard")] == ["ok", "ok"]
    assert before.items() <= project.artefacts().items()
    assert steps(project.artefacts().keys() - before) == {"play_letters/words.needy", "rank_entries/leaderboard"}
