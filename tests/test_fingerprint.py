import os
import shutil
import subprocess
import sys

import grimp
from support import ROOT, steps

from guesslab._base.fingerprint import PLUMBING, modules_behind
from guesslab._pipeline.config import Config
from guesslab._pipeline.planning import make_plan
from guesslab._studies.wordle.config import Wordle

PLAN = (
    "from guesslab._pipeline.config import Config; from guesslab._pipeline.planning import make_plan; "
    "print(*make_plan(Config()).tasks)"
)


def test_a_steps_code_hash_covers_its_real_imports():
    graph = grimp.build_graph("guesslab", cache_dir=None)
    for module in [module for module in graph.modules if module.startswith(PLUMBING)]:
        graph.remove_module(module)
    for step in {task.recipe.step for task in make_plan(Config(wordle=Wordle(shortlist="all"))).tasks.values()}:
        module = f"guesslab._steps.{step}"
        imported = {name for name in graph.find_upstream_modules(module) if not graph.find_children(name)}
        assert set(modules_behind(module)) == imported | {module}


def test_editing_code_renames_only_the_steps_that_run_it(tmp_path):
    package = shutil.copytree(ROOT / "src" / "guesslab", tmp_path / "guesslab")

    def after_editing(file):
        with (package / file).open("a") as source:
            source.write("# edited\n")
        environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
        return set(subprocess.check_output([sys.executable, "-c", PLAN], env=environment, text=True).split())

    original = set(make_plan(Config()).tasks)
    assert after_editing("_cli/main.py") == original
    changed = {name.split("/")[0] for name in steps(after_editing("_wordle/search.py") - original)}
    assert changed == {"search_openers", "choose_optimum", "collect_tables", "draw_wordle", "write_report"}


def test_planning_imports_nothing_heavy():
    heavy = "import sys, guesslab._pipeline.hooks; print({'numpy', 'polars', 'numba', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", heavy], text=True).strip() == "set()"
