"""Which artefacts a config asks for: each study's, the leaderboard, the cleaning audit, and the report."""

from typing import Any

from guesslab._pipeline.config import STUDIES
from guesslab._report.leaderboard.plan import plan_leaderboard
from guesslab._store.plan import Claim, Plan
from guesslab._study.planner import Planner, numbered


def make_plan(config: Any, warnings: list[str] | None = None) -> Plan:
    planner, shown = Planner(config.model_dump(mode="json")), []
    studies = [study for name, study in STUDIES.items() if name in config.studies]
    for study in studies:
        planner.study = study.name
        shown += study.plan(planner, getattr(config, study.name))
    planner.study = ""
    shown += plan_leaderboard(planner, studies)
    if cleaned := [name for name, task in planner.plan.tasks.items() if task.recipe.step == "clean_corpus"]:
        shown.append(planner.tables("corpus", cleaned))
    parameters = {"config": planner.plan.config, "modules": [study.findings for study in studies]}
    planner.add("write_report", "report", parameters, numbered(shown), publishes=Claim(["report.html"]), effort=2)
    if warnings is not None:
        warnings += planner.warnings
    return planner.plan
