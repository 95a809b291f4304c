"""The leaderboard's artefacts."""

from collections.abc import Iterable

from guesslab._store.plan import Claim
from guesslab._study.planner import Planner, numbered
from guesslab._study.study import Study


def plan_leaderboard(planner: Planner, studies: Iterable[Study]) -> list[str]:
    """There is none without an entry: an artefact whose parameter `call` says which code of a user's plays."""
    inputs, headlines = dict[str, str](), dict[str, str]()
    for study in studies:
        recipes = [planner.plan.tasks[name].recipe for name in planner.plan.of_study(study.name)]
        if entries := [recipe.id for recipe in recipes if recipe.parameters.get("call")]:
            headlines[study.name] = study.headline.table
            tables = planner.plan.maker_of(f"tables/{study.headline.table}.csv")
            assert tables, "a study publishes its headline table"
            inputs |= {study.name: tables} | {f"{study.name} {role}": name for role, name in numbered(entries).items()}
    if not inputs:
        return []
    parameters = {"headlines": headlines, "modules": [f"guesslab._studies.{name}.standings" for name in headlines]}
    table = planner.add("rank_entries", "leaderboard", parameters, inputs, publishes=Claim(["tables/leaderboard.csv"]))
    style = {"style": planner.plan.config["figures"]}
    figures = Claim(prefix="figures/leaderboard-")
    return [table, planner.add("draw_leaderboard", "leaderboard", style, {"table": table}, publishes=figures, effort=3)]
