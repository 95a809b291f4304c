"""The artefacts that MENACE's config section asks for."""

from typing import Any

from guesslab._studies.menace.config import LEARNERS, Experiment, MenaceConfig, Variant
from guesslab._study.planner import Planner
from guesslab._study.study import Headline, Study
from guesslab._usercode.entries import Entry, find_entries, inputs_of, plan_code

_GAMES_A_SECOND, _USERS_GAMES_A_SECOND = 8_000_000, 50_000


def plan(planner: Planner, section: MenaceConfig) -> list[str]:
    parts = []
    for index, experiment in enumerate(section.experiments):
        key, variants = f"menace.experiments[{index}]", list(experiment.variants.values())
        if built_in := [variant for variant in variants if isinstance(variant.learner, str)]:
            parts.append(_train(planner, experiment, key, built_in))
        learners = _own_learners(experiment, key)
        for place, entries in find_entries(learners, LEARNERS).items():
            played = [variant for variant in variants if variant.learner == learners[place]]
            parts += [_train(planner, experiment, key, played, entry) for entry in entries]
    tables = planner.tables("menace", parts, finish="guesslab._studies.menace.finish")
    return [tables, planner.figures("menace", parts, effort=10)]


def _own_learners(experiment: Experiment, key: str) -> dict[str, Any]:
    """By their keys in the config."""
    distinct = {repr(variant.learner): variant.learner for variant in experiment.variants.values()}
    return {
        f"{key}.sweep.learner[{index}]" if "learner" in experiment.sweep else f"{key}.learner": learner
        for index, learner in enumerate(distinct.values())
        if not isinstance(learner, str)
    }


def _train(
    planner: Planner, experiment: Experiment, key: str, variants: list[Variant], entry: Entry | None = None
) -> str:
    """An experiment's built-in learners share an artefact, and each file of a user's has its own."""
    listed, inputs = [], dict[str, str]()
    for variant in variants:
        settings = {"variant": experiment.name_of(variant, entry.name if entry else None), **variant.model_dump()}
        settings |= {"learner": entry.name if entry else variant.learner, "contest": experiment.contest_of(variant)}
        if isinstance(own := settings["opponent"], dict):
            settings["opponent"] = plan_code(planner, Entry("opponent", own["file"], own, f"{key}.opponent"))
            inputs |= inputs_of(settings["opponent"])
        listed.append(settings)
    parameters: dict[str, Any] = {"experiment": experiment.name, "variants": listed}
    label, speed = experiment.name, _GAMES_A_SECOND
    if entry:
        parameters["call"] = plan_code(planner, entry)
        inputs |= inputs_of(parameters["call"])
        label, speed = f"{label}.{entry.label}", _USERS_GAMES_A_SECOND
    effort = 2 + sum(variant.trials * variant.games for variant in variants) / speed
    return planner.add("train_menace", label, parameters, inputs, seeded=True, effort=effort)


STUDY = Study(
    "menace",
    MenaceConfig,
    plan,
    Headline(
        "menace_summary",
        ("experiment", "variant"),
        ("final_reward", "died"),
        (("final_reward", "Final reward a game"),),
    ),
    place=3,
    by_default=True,
)
