"""The workflow as a Snakemake user meets it: targets, dry runs, and rules of their own."""

import re
import shutil
import subprocess
import sys

import promised
import pytest
from support import EXAMPLES, ROOT, Project, steps

from guesslab._pipeline.config import Config, make_plan

SUMMARY = "results/tables/letters_summary.csv"


def thresholds(*values):
    return "--config", f"letters={{thresholds: {list(values)}}}"


def test_lint_advises_only_conda_or_containers(tmp_path):
    command = [sys.executable, "-m", "snakemake", "--lint", "--directory", tmp_path]
    remarks = re.findall(
        r"^    \* (.*)", subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stderr, re.M
    )
    assert set(remarks) == {"Specify a conda environment or container for each rule.:"}


def test_a_dry_run_shows_each_jobs_inputs_settings_and_benchmark_and_writes_no_results(tmp_path):
    shown = Project(tmp_path).run("-n", "-p").stdout
    assert not (tmp_path / "results").exists()
    jobs = {
        re.search(r"output: results/store/(\S+)|$", block)[1]: block for block in re.split(r"\n(?:local)?rule ", shown)
    }
    for name, task in make_plan(Config()).tasks.items():
        inputs = set(re.findall(r"results/store/([^\s,]+)", re.search("input: .*|$", jobs[name])[0]))
        assert inputs == {*task.recipe.inputs.values(), *task.after}, name
        assert f"benchmark: results/logs/{name}.tsv" in jobs[name]
        assert f"build results/store/{name} --threads 1 > results/logs/{name}.log" in jobs[name]
    assert '"name": "frequency", "args": {}, "code": null} thresholds=[0, 5]' in shown


def test_checks_start_first_and_then_the_longest_line_of_jobs(tmp_path):
    listing = Project(tmp_path).run("-n").stdout
    jobs = re.findall(r"output: results/store/(\S+)-\w{12}\n(?:    .*\n)*?    priority: (\S+)", listing)
    order = [name for name, priority in sorted(jobs, key=lambda job: -float(job[1]))]
    checks = [name for name in order if name.startswith(("fetch_source", "clean_corpus", "check_openers"))]
    assert order[: len(checks) + 1] == [*checks, "solve_letters/english"]
    assert order.index("build_matrix/classic") < order.index("train_menace/baseline")


def test_every_documented_file_is_a_target_and_needs_only_its_own_part():
    plan = make_plan(Config())
    needed = {
        path: " ".join(plan.needed_for([plan.maker_of(path)]))
        for path in [*promised.FILES, "tables/wordle_openers.csv"]
    }
    assert all(needed.values())
    assert not re.search("lalka|wordle|menace|further", needed["figures/letters_solved-english.png"])
    assert not re.search("answers-only|letters|menace", needed["figures/wordle_tree-hard-classic.png"])
    assert "search" not in needed["tables/wordle_openers.csv"]


def test_a_list_whose_name_starts_with_a_mode_keeps_its_own_figures():
    lists = [{"name": name, "answers": "wordle-answers"} for name in ("hard-words", "words")]
    for order in (lists, lists[::-1]):
        plan = make_plan(Config(studies=["wordle"], wordle={"lists": order}))
        for figure, list_name in {
            "ladder-hard-words": "hard-words",
            "ladder-words": "words",
            "tree-hard-words": "words",
            "tree-hard-hard-words": "hard-words",
            "openers-hard-words": "hard-words",
        }.items():
            assert plan.tasks[plan.maker_of(f"figures/wordle_{figure}.png")].recipe.label.split(".")[0] == list_name


def test_no_two_jobs_claim_the_same_file():
    claims = [task.publishes for task in make_plan(Config()).tasks.values()]
    names = [name for claim in claims for name in (*claim.paths, claim.prefix + claim.suffix) if name]
    assert len(names) == len(set(names))


@pytest.mark.long
def test_a_target_publishes_itself_alone_and_the_audit_says_so(finished):
    stored, published = finished.artefacts(), finished.checksums()
    (finished.results / "figures" / "letters_threshold-mine.png").write_text("mine")
    ending = finished.run("results/figures/letters_threshold-mine.png", *thresholds(0, 2, 3)).stderr
    assert steps(finished.artefacts().keys() - stored) == {
        "play_letters/mine.frequency.further",
        "draw_letters/mine.sweep",
    }
    assert {name for name, _ in finished.checksums().items() ^ published.items()} == {
        f"figures/letters_threshold-mine.{kind}" for kind in ("png", "svg", "csv")
    }
    assert (finished.results / "set-aside" / "figures" / "letters_threshold-mine.png").read_text() == "mine"
    for said in (ending, finished.command("runs").stdout, finished.command("verify").stdout):
        assert "A partial run, which published only figures/letters_threshold-mine.png. Still from another" in said
    assert "from another config" in finished.command("why", SUMMARY).stdout
    assert "strategy=frequency threshold=2 (only in" in finished.command("diff", "previous", "current").stdout
    finished.command("prune", "--delete")
    finished.command("verify")

    finished.run("letters", *thresholds(0, 2, 3))
    assert [row["threshold"] for row in finished.table("letters_summary")] == ["0", "2", "3", "0"]
    assert finished.checksums()["report.html"] == published["report.html"]
    said = finished.run("wordle", "results/figures/letters_solvd-mine.png", ok=False).stderr
    assert "'wordle' is not among this config's `studies`" in said
    assert "Did you mean 'figures/letters_solved-mine.png'" in said


@pytest.mark.long
def test_a_users_rule_always_reads_the_current_table(finished):
    shutil.copytree(EXAMPLES / "rules", finished.folder / "config" / "rules")

    def best(*arguments):
        said = finished.run("results/best_strategy.txt", "--config", *arguments).stderr
        return (finished.results / "best_strategy.txt").read_text().split(",")[1:3], "Nothing to be done" in said

    assert best("letters={strategies: [frequency], thresholds: [0, 4]}") == (["frequency", "4"], False)
    shutil.rmtree(finished.folder / ".snakemake")
    assert best("seed=2026") == (["entropy", "0"], False)
    assert best("seed=2026") == (["entropy", "0"], True)
    said = finished.run("results/best_strategy.txt", "--config", "studies=[menace]", ok=False).stderr
    assert "this config makes no results/tables/letters_summary.csv" in said


@pytest.mark.long
def test_a_run_is_brief_and_ends_with_warnings_headlines_and_the_report(finished):
    (finished.folder / "old.txt").write_bytes("Le café est très animé après le dîner, à côté.".encode("cp1252"))
    said = finished.run("--config", "name=first-try", "corpora={mine: {path: old.txt}}").stderr
    assert "rule write_report" not in said
    warning, *headlines, last = said.rpartition("\n\n")[2].splitlines()
    assert warning.startswith("warning: corpus mine:")
    assert "words of the vocabulary “mine”" in " ".join(headlines)
    assert last == f"Published. Open {finished.results / 'report.html'}"
    assert re.search(r"first-try .* guesslab \d", finished.command("runs").stdout)
    assert "name: first-try" in finished.command("runs", "first-try").stdout


def test_the_shared_code_names_no_study():
    shared = [
        file for package in ("_pipeline", "_report", "_store") for file in ROOT.glob(f"src/guesslab/{package}/**/*.py")
    ]
    naming = re.compile(r"wordle|menace|letters[_.\"]", re.IGNORECASE)
    assert [file.name for file in [ROOT / "Snakefile", *shared] if naming.search(file.read_text())] == []


def test_touch_is_refused_and_changes_nothing(finished):
    before = finished.artefacts()
    done = finished.run("--touch", ok=False)
    assert "--touch has no use here" in done.stderr
    assert "Published" not in done.stderr
    assert finished.artefacts() == before


def test_use_as_a_module_is_refused(tmp_path):
    module = f'module lab:\n    snakefile: "{ROOT / "Snakefile"}"\n    config: {{"studies": ["menace"]}}\n'
    (tmp_path / "Snakefile").write_text(f"{module}\nuse rule * from lab\n")
    done = subprocess.run([sys.executable, "-m", "snakemake", "-n"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode
    assert "cannot be a Snakemake `module`" in done.stderr
