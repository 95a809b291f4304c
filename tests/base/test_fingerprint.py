"""An artefact's name covers the code that decides it, and no more."""

import importlib
import inspect
import os
import shutil
import subprocess
import sys

import grimp
import pytest
from pydantic import TypeAdapter
from support import ROOT

from guesslab._base.fingerprint import PLUMBING, modules_behind
from guesslab._pipeline.config import Config, make_plan
from guesslab._store.recipe import step_modules

PLAN = (
    "from guesslab._pipeline.config import Config; from guesslab._pipeline.config import make_plan; "
    "print(*make_plan(Config()).tasks)"
)


@pytest.fixture
def package(tmp_path):
    """A copy that a test may edit, and the environment that uses it."""
    return shutil.copytree(ROOT / "src" / "guesslab", tmp_path / "guesslab"), {
        **os.environ,
        "PYTHONPATH": str(tmp_path),
    }


def test_a_steps_code_hash_covers_its_real_imports_and_their_packages():
    graph = grimp.build_graph("guesslab", cache_dir=None, exclude_type_checking_imports=True)
    for module in [module for module in graph.modules if module.startswith(PLUMBING)]:
        graph.remove_module(module)
    for module in step_modules().values():
        imported = graph.find_upstream_modules(module) | {module}
        packages = {name.rsplit(".", cut)[0] for name in imported for cut in range(name.count(".") + 1)}
        assert set(modules_behind(module)) == packages


def test_every_planned_step_takes_its_parameters_with_their_types():
    for task in make_plan(Config()).tasks.values():
        signature = inspect.signature(importlib.import_module(step_modules()[task.recipe.step]).run)
        signature.bind(None, **task.recipe.parameters)
        for name, value in task.recipe.parameters.items():
            TypeAdapter(signature.parameters[name].annotation).validate_python(value, strict=True)


@pytest.mark.long
def test_editing_code_renames_only_the_steps_that_run_it(package):
    (folder, environment), names = package, [set(make_plan(Config()).tasks)]

    def renamed_by(addition, *files):
        for file in files:
            file.write_text(file.read_text(encoding="utf-8") + addition, encoding="utf-8")
        names.append(set(subprocess.check_output([sys.executable, "-c", PLAN], env=environment, text=True).split()))
        return {name.split("/")[0] for name in names[-1] - names[-2]}

    wordle = folder / "_studies" / "wordle"
    assert renamed_by("") <= {"write_report"}  # it names the commit, which a copy of the package lacks
    assert (
        renamed_by('\n\n# A comment\n"""and a docstring."""\n', *wordle.rglob("*.py"), *folder.glob("_corpus/*.py"))
        == set()
    )
    assert renamed_by("edited = 1\n", folder / "_cli" / "main.py") == set()
    searched = renamed_by("edited = 1\n", folder / "_engine" / "search.py")
    assert {"search_openers", "choose_optimum", "draw_wordle"} <= searched
    assert not searched & {"clean_corpus", "build_matrix", "play_wordle", "play_letters"}
    assert "train_menace" in renamed_by("edited = 1\n", folder / "_studies" / "menace" / "game" / "__init__.py")
    assert renamed_by("# An asset\n", wordle / "published.toml") == {"write_report"}
    reworded = renamed_by(
        '_LABELS["entropy"] = "other words"\n',
        folder / "_studies/letters/results.py",
        folder / "_engine/study/results.py",
    )
    assert reworded == {"collect_tables", "draw_letters", "draw_wordle", "write_numbers", "write_report"}


def test_a_job_refuses_code_that_was_edited_after_planning(finished, package):
    folder, environment = package
    (artefact,) = finished.results.glob("store/clean_corpus/*")
    shutil.rmtree(artefact)
    with (folder / "_corpus" / "words.py").open("a") as source:
        source.write("edited = 1\n")
    done = finished.job(artefact, env=environment)
    assert (done.returncode, artefact.exists()) == (1, False)
    assert "code has changed since this artefact was planned" in done.stderr


def test_planning_imports_nothing_heavy():
    heavy = "import sys, guesslab._pipeline.hooks; print({'numpy', 'polars', 'numba', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", heavy], text=True).strip() == "set()"
