"""The leaderboard's artefacts."""

from collections.abc import Iterable

from guesslab._store.plan import Claim
from guesslab._study.planner import Planner, study_module
from guesslab._study.study import Study


def plan_leaderboard(planner: Planner, studies: Iterable[Study]) -> list[str]:
    """There is none without an entry: an artefact whose `player` is a user's code."""
    inputs: dict[str, str] = {}
    entries: dict[str, dict[str, list[str]]] = {}  # by study and input: its contests
    for study in studies:
        tasks = [planner.plan.tasks[name] for name in planner.plan.of_study(study.name)]
        own = [task for task in tasks if task.recipe.parameters.get("player", {}).get("code")]
        entered = {contest for task in own for contest in task.contests}
        for number, task in enumerate((task for task in tasks if entered.intersection(task.contests)), 1):
            role = f"{study.name} {number}"
            inputs[role] = task.recipe.id
            if task in own:
                entries.setdefault(study.name, {})[role] = task.contests
    if not entries:
        return []
    parameters = {"entries": entries, "modules": [study_module(name, "results") for name in entries]}
    table = planner.add("rank_entries", "leaderboard", parameters, inputs, publishes=Claim(["tables/leaderboard.csv"]))
    style = {"style": planner.plan.config["figures"]}
    figures = Claim(prefix="figures/leaderboard-")
    return [table, planner.add("draw_leaderboard", "leaderboard", style, {"table": table}, publishes=figures, effort=3)]
