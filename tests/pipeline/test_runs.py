"""Whole runs of all three studies, as a user starts them."""

import functools
import hashlib
import http.server
import re
import shutil
import subprocess
import sys
import threading

import numpy as np
import promised
import pytest
from support import EXAMPLES, ROOT, Project, reference

from guesslab import load_table
from guesslab._audit.diff import config_changes
from guesslab._store.plan import Plan
from guesslab._store.runs import load_run
from guesslab._store.workspace import Workspace

STRATEGY = {"name": "mine", "file": "my_strategy.py"}
OPPONENT = {"file": "my_opponent.py", "function": "win_or_block"}
EVERYTHING = {
    "corpora": {"sums": {"path": "<b>=sums.txt", "symbols": "any"}},
    "letters": {
        "corpora": ["lalka-summary"],
        "strategies": ["frequency-hits", "optimal", "fewest-losses", {**STRATEGY, "function": "choose_letter"}],
        "thresholds": [0, 5],
    },
    "wordle": {
        "lists": [{"name": "sums", "answers": "sums", "openers": ["auto", "12/4=3"]}],
        "strategies": ["entropy", "optimal", {**STRATEGY, "function": "choose_guess"}],
        "modes": ["hard"],
        "thresholds": [0, 4],
        "shortlist": "all",
        "featured_threshold": 4,
        "shards": 2,
        "agents": [{"name": name, "games": "games.txt", "list": "sums"} for name in ("one", "twin")],
    },
    "menace": {
        "experiments": [
            {"name": "own", "opponent": OPPONENT, "trials": 6, "games": 250},
            {"name": "grid", "trials": 6, "games": 200, "sweep": {"beads": [1, 2], "empty_box": ["refill", "resign"]}},
        ]
    },
}


def prepare(folder):
    project = Project(folder)
    for name in ("my_strategy.py", "my_opponent.py"):
        shutil.copy(EXAMPLES / name, folder)
    (folder / "<b>=sums.txt").write_text((EXAMPLES / "equations.txt").read_text() + "=1+2+3\n<img/>\n$a_^b$\n1+1=2字\n")
    (folder / "games.txt").write_text("12/4=3,12/3=4\n")
    project.configure(**EVERYTHING)
    return project


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = prepare(tmp_path_factory.mktemp("all") / "with spaces")
    project.log = project.run("--cores", "2").stderr
    return project


@pytest.mark.long
def test_every_documented_table_is_published_with_its_columns(project):
    lost = {name: set(columns) - set(project.table(name)[0]) for name, columns in promised.COLUMNS.items()}
    assert {name: columns for name, columns in lost.items() if columns} == {}


@pytest.mark.long
def test_every_published_file_comes_from_the_job_that_claims_it(project):
    workspace = Workspace(project.folder)
    plan = Plan.load(workspace)
    for path, entry in load_run(workspace).published.items():
        assert plan.maker_of(path) == entry["artefact"], f"name {path} in its study's plan"


@pytest.mark.long
def test_the_letter_tables(project):
    found = {(row["strategy"], row["threshold"]): row for row in project.table("letters_summary")}
    for row in reference("letters")[:3:2]:
        assert row.items() <= found[row["strategy"], row["threshold"]].items()
    assert [found["optimal", "0"][key] for key in ("total", "lower_bound", "proven")] == ["1914", "1914", "true"]
    assert [found["mine", "0"][key] for key in ("lower_bound", "proven")] == ["", ""]
    assert int(found["mine", "0"]["gap"]) == int(found["mine", "0"]["total"]) - 1914
    secrets = load_table("letters_repetitions", project.folder).group_by("strategy", "threshold").agg("word")["word"]
    assert len(secrets) == len(found) == 5
    assert all(drawn == secrets[0].to_list() and len(drawn) == 300 for drawn in secrets.to_list())


@pytest.mark.long
def test_the_sharded_proof_is_that_of_the_command(project):
    arguments = ["--answers", "<b>=sums.txt", "--symbols", "any", "--mode", "hard", "--shortlist", "all"]
    best = project.command("wordle", "optimal", *arguments).stdout.splitlines()[1].split(",")
    auto, named = (row for row in project.table("wordle_summary") if row["strategy"] == "optimal")
    assert [auto[key] for key in ("opener", "total", "lower_bound", "proven", "status")] == best[:5]
    assert auto["openers_searched"] == auto["openers_allowed"] == str(len(project.table("wordle_optimal")))
    assert (named["opener"], named["auto"], named["status"], named["openers_searched"]) == (
        "12/4=3",
        "false",
        "exact",
        "1",
    )
    tree = (project.results / "trees" / "wordle.sums.hard.optimal.12%2F4%3D3.txt").read_text()
    assert tree.count(",") + tree.count("\n") == int(named["total"])
    checked = {row["file"] for study in ("letters", "wordle") for row in project.table(f"{study}_trees")}
    assert checked == set(project.checksums("trees/*"))


@pytest.mark.long
def test_menace_keeps_each_trial_and_rescores_its_best_setting(project):
    curve = load_table("menace_curves", project.folder).filter(experiment="own")
    assert curve.select("first_game", "last_game").rows() == [(1, 100), (101, 200), (201, 250)]
    means = np.load(next(project.results.glob("store/train_menace/own-*/variant-0/window_means.npy")))
    assert curve["se"].to_list() == pytest.approx(means.std(axis=0, ddof=1) / np.sqrt(6))
    (best,) = project.table("menace_best")
    grid = [row for row in project.table("menace_summary") if row["experiment"] == "grid"]
    assert best["variant"] == max(grid, key=lambda row: float(row["final_reward"]))["variant"]
    assert best["fresh_reward"] != best["selection_reward"]
    after = [
        row["after"]
        for row in project.table("menace_openings")
        if (row["experiment"], row["board"]) == ("own", "." * 9)
    ]
    box = re.findall(r"(\d+) \((\S+)\)(\*?)", project.command("menace", "box", "own").stdout)
    assert [beads for beads, _, _ in box] == after
    assert box[0][1] == f"{int(after[0]) / sum(map(int, after)):.0%}"
    assert 0 < [mark for _, _, mark in box].count("*") < 9
    paired = load_table("menace_paired", project.folder)
    trials = load_table("trials", project.folder, artefact="train_menace/grid")
    for row in paired.iter_rows(named=True):
        own, top = (trials.filter(variant=row[key])["final_reward"] for key in ("variant", "best"))
        assert (row["difference"], row["se"]) == pytest.approx(((own - top).mean(), (own - top).std() / np.sqrt(6)))
    assert (len(paired), set(paired["best"])) == (4, {best["variant"]})


@pytest.mark.long
def test_every_figure_has_both_pictures_and_its_numbers(project):
    names = {name[len("figures/") : -4] for name in project.checksums("figures/*")}
    assert set(project.checksums("figures/*")) == {
        f"figures/{n}.{kind}" for n in names for kind in ("png", "svg", "csv")
    }
    assert {"letters_ladder-lalka-summary", "wordle_tree-hard-sums", "menace_sweep-grid", "menace_survival"} <= names
    assert all(len(load_table(name, project.folder)) for name in names)
    assert re.search("wordle_openers-sums: the font .* is missing '字'", project.log)
    assert {log.stem for log in project.results.glob("logs/*/*.tsv")} == {a.split("/")[1] for a in project.artefacts()}


@pytest.mark.long
def test_the_report_is_self_contained_and_users_text_stays_text(project):
    page = (project.results / "report.html").read_text()
    assert "learning nothing from a miss succeeds 80% of the time within 12 attempts, or 9 with" in page
    assert "asking in order of frequency and ignoring misses takes 6.88 questions" in page
    assert "Alex Selby" not in page
    assert "&lt;b&gt;=sums.txt" in page
    assert not re.search(r'<b>|<img/>|<link|<script src|src="(?!data:)|href="(?!#|data:)', page)
    assert "'=1+2+3" in {row["word"] for row in project.table("wordle_openers")}


@pytest.mark.long
def test_why_and_show_lead_to_the_raw_bytes(project):
    chain = project.command("why", "results/figures/wordle_ladder-sums.png").stdout
    assert len(chain.splitlines()) < 40
    assert re.search(r"made by guesslab \d.*guesslab run results/figures/wordle_ladder-sums.png", chain, re.DOTALL)
    chain = project.command("why", "results/figures/wordle_ladder-sums.png", "--all").stdout
    assert hashlib.sha256((project.folder / "<b>=sums.txt").read_bytes()).hexdigest() in chain
    assert "build_matrix/sums" in chain
    assert "lalka" not in chain
    shown = project.command("show", "build_matrix", "--guess", "12/4=3", "--answer", "12/3=4").stdout
    assert '"format_version": 1' in shown
    assert "12/4=3  GGGYGY" in shown
    assert "Its tables: answers and guesses" in project.command("show", "build_matrix", "--table", "x", ok=False).stderr


@pytest.mark.long
def test_why_prefers_the_named_folder_and_runs_shows_an_own_opponent(project, finished):
    chain = finished.command("why", "results/tables/letters_summary.csv", "-d", project.folder).stdout
    assert "fetch_source/lalka-summary" in chain
    own = {"menace": {"experiments": [{"name": "a", "opponent": OPPONENT}]}}
    built_in = {"menace": {"experiments": [{"name": "a", "opponent": "random"}]}}
    (change,) = config_changes(built_in, own)
    assert change.startswith('menace.experiments.a.opponent: "random" → {"file": "my_opponent.py"')


def test_diff_shows_a_change_to_a_users_learner_and_of_its_args():
    def config(learner):
        return {"menace": {"experiments": [{"name": "a", "learner": learner}]}}

    own = {"file": "mine.py", "class": "P"}
    assert list(config_changes(config("menace"), config(own))) == [
        'menace.experiments.a.learner: "menace" → {"file": "mine.py", "class": "P"}'
    ]
    assert list(config_changes(config(own), config(own | {"args": {"hope": 2}}))) == [
        "menace.experiments.a.learner.args.hope: null → 2"
    ]


@pytest.mark.long
def test_a_run_is_restored_from_a_copy_of_its_results_alone(project, tmp_path):
    archive = Project(tmp_path / "archive")
    shutil.copytree(project.results, archive.results)
    archive.command("runs", "current", "--restore", tmp_path / "again")
    assert "not an empty folder" in archive.command("runs", "current", "--restore", tmp_path / "again", ok=False).stderr
    again = Project(tmp_path / "again")
    assert f"numpy=={np.__version__}" in (again.folder / "requirements.txt").read_text().split()
    again.run()
    assert again.checksums("tables/*", "trees/*", "figures/*") == project.checksums("tables/*", "trees/*", "figures/*")


@pytest.mark.long
def test_snakemakes_own_report_has_captions_and_categories(project):
    project.run("--report", "snakemake.html")
    page = (project.folder / "snakemake.html").read_text()
    assert "Letter game" in page
    assert "A long flat tail" in page.replace("\\n", " ")


@pytest.mark.long
def test_one_core_in_another_folder_gives_the_same_bytes(project, tmp_path):
    twin = prepare(tmp_path)
    command = [sys.executable, "-m", "snakemake", "--cores", "1", "--directory", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    assert twin.checksums() == project.checksums()
    assert twin.checksums("store/**/*") == project.checksums("store/**/*")


@pytest.fixture
def served(tmp_path):
    (tmp_path / "words.txt").write_text("crane\nslate\ntrace\n")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", hashlib.sha256(b"crane\nslate\ntrace\n").hexdigest()
        server.shutdown()


@pytest.mark.long
def test_bad_downloads_and_openers_are_explained_and_other_studies_are_stored(served, tmp_path):
    (address, checksum), project = served, Project(tmp_path / "project")
    project.configure(
        corpora={
            "good": {"url": f"{address}/words.txt", "sha256": checksum},
            "tampered": {"url": f"{address}/words.txt", "sha256": "a" * 64},
            "gone": {"url": f"{address}/gone.txt", "sha256": "b" * 64},
        },
        letters={"corpora": ["tampered", "gone"]},
        wordle={"lists": [{"name": "mine", "answers": "good", "openers": ["crame"]}]},
        menace={"experiments": [{"name": "tiny", "learner": "random", "trials": 1, "games": 100}]},
    )
    ending = project.run(ok=False).stderr.rpartition("\n\n")[2]
    assert re.search("corpora.tampered: the checksum .* does not match", ending)
    assert re.search("corpora.gone: could not download .*404", ending)
    assert "corpora: {gone: {path: FILE}}" in ending
    assert "wordle.lists[0]: openers: 'crame' is not an allowed guess. Did you mean 'crane'?" in ending
    assert "--config 'studies=[menace]'" in ending
    assert project.checksums() == {}
    stored = project.artefacts()
    project.run("--config", "studies=[menace]")
    added = {name.split("/")[0] for name, _ in project.artefacts().items() - stored.items()}
    assert added == {"write_numbers", "write_report"}


@pytest.mark.long
def test_a_bad_config_stops_before_any_job(tmp_path):
    project = Project(tmp_path)
    (tmp_path / "other.yaml").write_text("letters: {threshold: [1]}")
    assert "Did you mean 'thresholds'" in project.run("--configfile", "other.yaml", ok=False).stderr
    assert "nope.yaml: cannot be read" in project.run("--configfile", "nope.yaml", ok=False).stderr
    assert not project.results.exists()
