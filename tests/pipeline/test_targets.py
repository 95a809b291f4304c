"""Whatever came before, a target gets what a fresh run of its config gives. The toy study keeps the runs short."""

import os
import random
import shutil

import pytest
from support import ROOT, Project

TABLE = "tables/nim_summary.csv"
PICTURE = "figures/nim_moves.svg"
NUMBERS = "figures/nim_moves.csv"
JOINED = "joined.txt"  # made by a user's rule
CONFIGS = {
    "short": {"nim": {"stones": 5}},
    "long": {"nim": {"stones": 9}},
    "no png": {"nim": {"stones": 7}, "figures": {"formats": ["svg"]}},
}
USERS_RULE = f"""
rule join:
    input: "results/{TABLE}", "results/{NUMBERS}"
    output: "results/{JOINED}"
    shell: "cat {{input}} > {{output}}"
"""


class Nim(Project):
    def __init__(self, folder, checkout):
        super().__init__(folder)
        self.environment = {**os.environ, "PYTHONPATH": str(checkout / "src")}
        (folder / "config" / "rules").mkdir()
        (folder / "config" / "rules" / "join.smk").write_text(USERS_RULE)

    def make(self, config, *targets):
        self.configure(studies=["nim"], **CONFIGS[config])
        return self.run(*(f"results/{name}" if "." in name else name for name in targets), env=self.environment).stderr

    def diff(self):
        return self.command("diff", env=self.environment).stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the product, with one more folder and one more rule file."""
    copy = tmp_path_factory.mktemp("checkout")
    for folder in ("src", "workflow", "profiles"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "Snakefile", copy)
    shutil.copytree(ROOT / "tests" / "toy" / "nim", copy / "src" / "guesslab" / "_studies" / "nim")
    shutil.copy(ROOT / "tests" / "toy" / "nim.smk", copy / "workflow" / "rules")
    return copy


@pytest.fixture(scope="module")
def fresh(checkout, tmp_path_factory):
    """A whole run of a config in an empty folder, made when it is first asked for."""
    projects = {}

    def run_once(config):
        if config not in projects:
            projects[config] = Nim(tmp_path_factory.mktemp("fresh"), checkout)
            projects[config].said = projects[config].make(config, "all", JOINED)
        return projects[config]

    return run_once


@pytest.mark.long
def test_a_study_is_one_folder_and_one_rule_file(fresh):
    project = fresh("long")
    assert [row["take"] for row in project.table("nim_summary")] == list("123012301")
    assert set(project.checksums("figures/*")) == {f"figures/nim_moves.{kind}" for kind in ("png", "svg", "csv")}
    page = (project.results / "report.html").read_text()
    assert "A heap with no bar is lost." in page
    assert all("The first player loses from the heaps [4, 8]." in text for text in (page, project.said))


@pytest.mark.long
def test_several_out_of_date_files_are_remade_at_once(fresh, checkout, tmp_path):
    project = Nim(tmp_path, checkout)
    shutil.copytree(fresh("long").results, project.results)
    project.make("no png", JOINED)
    assert (project.results / JOINED).read_text().count("\n7,") == 2
    assert "\n8," not in (project.results / JOINED).read_text()
    assert "heaps of up to 7" in (project.results / PICTURE).read_text()
    assert set(project.checksums("figures/*")) == {PICTURE, NUMBERS}
    assert not list(tmp_path.glob(".snakemake/out-of-date-*"))


@pytest.mark.long
def test_diff_sees_a_change_during_and_after_partial_runs(fresh, checkout, tmp_path):
    project = Nim(tmp_path, checkout)
    shutil.copytree(fresh("long").results, project.results)
    project.make("short", PICTURE)
    assert "nim.stones: 9 → 5" in project.diff()
    for target in (TABLE, "all"):
        project.make("short", target)
        difference = project.diff()
        assert "nim.stones: 9 → 5" in difference
        assert "heap=9 (only in" in difference


@pytest.mark.parametrize("seed", [pytest.param(1, marks=pytest.mark.long), pytest.param(2, marks=pytest.mark.slow)])
def test_any_sequence_of_configs_targets_and_mishaps_gives_fresh_files(seed, fresh, checkout, tmp_path):
    chance = random.Random(seed)
    project = Nim(tmp_path, checkout)
    behind = {"all": [TABLE, "figures/*", "report.html"], "nim": [TABLE, "figures/*"], JOINED: [JOINED]}
    behind |= {PICTURE: ["figures/*"], NUMBERS: ["figures/*"], TABLE: [TABLE], "report.html": ["report.html"]}
    story = []
    for _ in range(12):
        config = chance.choice(list(CONFIGS))
        targets = chance.sample([*behind, JOINED], chance.randint(1, 3))
        story.append((mishap(project, chance), config, targets))
        project.make(config, *targets)
        patterns = [pattern for target in targets for pattern in behind[target]]
        assert project.checksums(*patterns) == fresh(config).checksums(*patterns), story
    project.make("long")
    assert project.checksums() == fresh("long").checksums(), story
    project.command("verify")


def mishap(project, chance):
    """Do one of the things that happen to a project between runs, and say which."""
    published = sorted(project.checksums(TABLE, PICTURE, NUMBERS))
    artefacts = sorted(project.artefacts())
    kind = chance.choice(["nothing", "delete", "edit", "lose an artefact", "forget"]) if published else "nothing"
    if kind == "delete":
        (project.results / chance.choice(published)).unlink()
    elif kind == "edit":
        (project.results / chance.choice(published)).write_text("edited")
    elif kind == "lose an artefact":
        shutil.rmtree(project.results / "store" / chance.choice(artefacts))
    elif kind == "forget":
        shutil.rmtree(project.folder / ".snakemake")
    return kind
