"""MENACE's artefacts."""

from guesslab._kit.planner import Planner
from guesslab._kit.users.entries import UserFunction, plan_function
from guesslab._studies.menace.config import Menace

_GAMES_A_SECOND = 8_000_000


def plan(planner: Planner, section: Menace) -> list[str]:
    experiments = []
    for index, experiment in enumerate(section.experiments):
        variants, inputs = [], {}
        for name, variant in experiment.variants.items():
            settings = {"variant": name, **variant.model_dump()}
            if isinstance(variant.opponent, UserFunction):
                key = f"menace.experiments[{index}].opponent"
                call, source = plan_function(planner, variant.opponent, "opponent", key)
                inputs[source] = source
                settings["opponent"] = call | {"code": source}
            variants.append(settings)
        parameters = {"experiment": experiment.name, "variants": variants}
        effort = 2 + sum(variant["trials"] * variant["games"] for variant in variants) / _GAMES_A_SECOND
        experiments.append(planner.add("train_menace", experiment.name, parameters, inputs, seeded=True, effort=effort))
    return [planner.tables("menace", experiments), planner.figures("menace", experiments, "[^.]+", effort=10)]
