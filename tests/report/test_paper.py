"""The numbers that a paper cites, compiled by LaTeX itself, and what a user's rules see of the config."""

import json
import os
import re
import shutil
import subprocess

import polars as pl
import pytest
from support import EXAMPLES, Project

from guesslab._base.limits import ALWAYS
from guesslab._report.numbers import as_latex, numbers_of
from guesslab._studies.letters.results import LettersResults
from guesslab._studies.wordle.results import WordleResults


@pytest.fixture
def latex():
    if not (shutil.which("pdflatex") and shutil.which("pdftotext")):
        (pytest.fail if os.environ.get("GUESSLAB_SKIP_NOTHING") else pytest.skip)("needs pdflatex and pdftotext")


def text_of(pdf):
    return " ".join(subprocess.check_output(["pdftotext", "-layout", pdf, "-"], text=True).split())


def typeset(folder, numbers, body):
    """The page's text, or LaTeX's first error."""
    (folder / "numbers.tex").write_text(as_latex(numbers), encoding="utf-8")
    source = rf"\documentclass{{article}}\input{{numbers}}\pagestyle{{empty}}\begin{{document}}{body}\end{{document}}"
    (folder / "page.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "page.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    return re.search("^!.*", done.stdout, re.MULTILINE)[0] if done.returncode else text_of(folder / "page.pdf")


def test_a_threshold_is_a_number_always_or_featured_and_an_empty_cell_has_no_key():
    rows = [{"corpus": "c", "strategy": "a/b c", "threshold": at, "p80": 9, "proven": None} for at in (0, 5, ALWAYS)]
    numbers = numbers_of("letters", LettersResults({"letters_summary": pl.DataFrame(rows)}, {"featured_threshold": 5}))
    assert {key for key in numbers if key.endswith(("p80", "proven"))} == {
        f"letters/c/a/b c/{threshold}/p80" for threshold in ("0", "5", "featured", "always")
    }
    assert numbers["letters/c/a/b c/featured/threshold"] == 5


def test_an_openers_word_names_the_row_that_was_given_it():
    arm = {"list": "l", "mode": "hard", "strategy": "optimal", "threshold": 0}
    rows = [arm | {"opener": "salet", "auto": False, "total": 1}, arm | {"opener": "salet", "auto": True, "total": 2}]
    rows.append(arm | {"strategy": "entropy", "opener": "soare", "auto": True, "total": 3})
    numbers = numbers_of("wordle", WordleResults({"wordle_summary": pl.DataFrame(rows)}))
    totals = {key.removeprefix("wordle/l/hard/"): value for key, value in numbers.items() if key.endswith("total")}
    assert totals == {
        "optimal/salet/0/total": 1,
        "optimal/auto/0/total": 2,
        "entropy/auto/0/total": 3,
        "entropy/soare/0/total": 3,
    }
    assert numbers["wordle/l/hard/optimal/auto/0/opener"] == "salet"


def test_latex_rounds_as_the_report_does_and_refuses_what_is_not_there(latex, tmp_path):
    numbers = {"a/x_y": 2.675, "b": 1914, "c": 1.0, "d": -0.0004, "e": True}
    body = r"\section{\result{b}}\def\arm{a}\result{\arm/x_y} \result[2]{a/x_y} \result[0]{a/x_y} \result[2]{b} "
    body += r"\result{c} \result{d} \result[4]{d} \result{e}"
    assert typeset(tmp_path, numbers, body) == "1 1914 2.675 2.67 3 1914 1.000 0.000 −0.0004 true"
    assert "There is no result a/x_z" in typeset(tmp_path, numbers, r"\result{a/x_z}")
    assert "0 to 12 decimals" in typeset(tmp_path, numbers, r"\result[13]{c}")


def test_users_names_stay_text_in_keys_and_values(latex, tmp_path):
    typed = {
        "Zoë's $5 & a_b ~ c^d/漢": "Zoë's $5 & a_b ~ c^d/漢",
        "100% #1 }{": r"100\% \#1 \}\{",
        r"\stop ^^7d^^5cstop": r"\\stop ^\^7d^\^5cstop",
        "two\n\nlines": "two lines",
    }
    numbers = {name: place for place, name in enumerate(typed)} | {"text": r"\stop{} 5% #1 $2 & a--b <c>"}
    body = " ".join(rf"\result{{{key}}}" for key in [*typed.values(), "text"])
    assert typeset(tmp_path, numbers, body) == r"0 1 2 3 \stop{} 5% #1 $2 & a--b <c>"


def test_every_cell_of_a_runs_summary_is_published(finished):
    numbers = json.loads((finished.results / "numbers.json").read_bytes())
    for row in finished.table("letters_summary"):
        arm = f"letters/mine/{row['strategy']}/{row['threshold']}/"
        found = {key.removeprefix(arm): value for key, value in numbers.items() if key.startswith(arm)}
        assert {column: str(value).lower() for column, value in found.items()} == {c: v for c, v in row.items() if v}


@pytest.mark.long
def test_the_example_paper_follows_its_threshold(latex, tmp_path):
    project = Project(shutil.copytree(EXAMPLES / "paper", tmp_path / "my paper"))
    paper = project.results / "paper" / "paper.pdf"
    project.run()
    assert "within 12 attempts" in text_of(paper)
    assert "With a threshold of 5, 9 attempts are enough" in text_of(paper)

    project.run("--config", "letters={featured_threshold: 20}")
    row = next(row for row in project.table("letters_summary") if row["threshold"] == "20")
    assert row["p80_attempts"] != "9"
    assert f"With a threshold of 20, {row['p80_attempts']} attempts are enough" in text_of(paper)
    assert f"frequency-hits 20 {float(row['mean_attempts']):.2f} {row['p80_attempts']}" in text_of(paper)
    project.command("verify", "--recompute")


@pytest.mark.long
def test_targets_choose_what_a_plain_run_builds(finished):
    figures = [f"figures/letters_{name}-mine.png" for name in ("solved", "length")]
    for name in (*figures, "report.html", "numbers.tex"):
        (finished.results / name).unlink()
    setting = ("--config", f"targets=[results/{figures[0]}, ./results/{figures[1]}]")
    finished.run(*setting)
    assert set(finished.checksums(*figures, "report.html", "numbers.tex")) == set(figures)
    finished.run("results/numbers.tex", *setting)
    assert set(finished.checksums("report.html", "numbers.tex")) == {"numbers.tex"}
    said = finished.run("--config", "targets=[all, leters]", ok=False).stderr
    assert "error: targets: 'leters' is no rule, and no rule makes such a file. Did you mean 'letters'?" in said


def test_a_users_rule_sees_the_whole_config_without_secrets(tmp_path):
    """`run:` starts a second Snakemake, as a cluster's job does."""
    project = Project(tmp_path)
    project.configure(targets=["seen.json"], letters={"lives": 4})
    (tmp_path / "config" / "rules").mkdir()
    rule = 'rule see:\n    output: "seen.json"\n    run: Path(output[0]).write_text(json.dumps(config))\n'
    (tmp_path / "config" / "rules" / "see.smk").write_text(f'import json\nLIVES = config["letters"]["lives"]\n{rule}')
    corpus = f"{{url: 'https://me:secret@example.org/a.txt?key=secret', sha256: {'a' * 64}}}"
    project.run("--config", f"corpora={{unused: {corpus}}}", "letters={repetitions: 010}")
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert (seen["letters"]["lives"], seen["letters"]["repetitions"], seen["wordle"]["max_guesses"]) == (4, 10, 6)
    assert (seen["targets"], seen["corpora"]["unused"]["url"]) == (["seen.json"], "https://example.org/a.txt")
    assert "guesslab_run" not in seen
