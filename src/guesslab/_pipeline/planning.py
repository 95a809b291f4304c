"""Which artefacts a config asks for: each study's, the leaderboard, the cleaning audit, and the report."""

from typing import Any

from guesslab._base.version import commit, version
from guesslab._pipeline.config import STUDIES
from guesslab._report.leaderboard.plan import plan_leaderboard
from guesslab._store.plan import Claim, Plan
from guesslab._study.planner import Planner, numbered, study_module
from guesslab._usercode.results import tried_again


def make_plan(config: Any, warnings: list[str] | None = None) -> Plan:
    planner = Planner(config.model_dump(mode="json"), tried_again)
    shown = []
    studies = [study for name, study in STUDIES.items() if name in config.studies]
    for study in studies:
        planner.study = study.name
        shown += study.plan(planner, getattr(config, study.name))
    planner.study = ""
    shown += plan_leaderboard(planner, studies)
    if cleaned := [name for name, task in planner.plan.tasks.items() if task.recipe.step == "clean_corpus"]:
        shown.append(planner.tables("corpus", cleaned))
    plan = planner.plan
    plan.made_by = {"version": version(), "commit": commit()}
    # A check that nothing is made from has warnings and a lineage too.
    behind = set(plan.needed_for(shown))
    audited = {f"audited {role}": name for role, name in numbered(n for n in plan.tasks if n not in behind).items()}
    modules = [study_module(study.name, "chapter") for study in studies]
    parameters = {"config": plan.config, "made_by": plan.made_by, "modules": modules}
    inputs = numbered(shown) | audited
    planner.add("write_report", "report", parameters, inputs, publishes=Claim(["report.html"]), effort=2)
    if warnings is not None:
        warnings += planner.warnings
    return planner.plan
