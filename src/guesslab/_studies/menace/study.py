"""The artefacts that MENACE's config section asks for."""

from typing import Any

from guesslab._framework.planner import Planner, Study
from guesslab._studies.menace.config import LEARNERS, Experiment, MenaceConfig, Variant
from guesslab._usercode.entries import Entry, find_entries, plan_code
from guesslab._usercode.spec import seconds_to_learn

_GAMES_A_SECOND, _USERS_GAMES_A_SECOND = 8_000_000, 50_000


def plan(planner: Planner, section: MenaceConfig) -> list[str]:
    parts = []
    for index, experiment in enumerate(section.experiments):
        key = f"menace.experiments[{index}]"
        variants = list(experiment.variants.values())
        if built_in := [variant for variant in variants if isinstance(variant.learner, str)]:
            parts.append(_train(planner, experiment, key, built_in))
        learners = _own_learners(experiment, key)
        if learners:
            _plan_random_mark(planner, experiment, key)
        for place, entries in find_entries(learners, LEARNERS).items():
            played = [variant for variant in variants if variant.learner == learners[place]]
            parts += [_train(planner, experiment, key, played, entry) for entry in entries]
    tables = planner.tables("menace", parts)
    return [tables, planner.figures("menace", parts, effort=10)]


def _plan_random_mark(planner: Planner, experiment: Experiment, key: str) -> None:
    """A contest of users' learners always has random play to compare with. Only the leaderboard shows these runs."""
    variants = experiment.variants.values()
    if all(variant.learner != "random" for variant in variants):
        marks = {experiment.contest_of(each): each.model_copy(update={"learner": "random"}) for each in variants}
        _train(planner, experiment, key, list(marks.values()), suffix=".random-mark")


def _own_learners(experiment: Experiment, key: str) -> dict[str, Any]:
    """By their keys in the config."""
    distinct = {repr(variant.learner): variant.learner for variant in experiment.variants.values()}
    return {
        f"{key}.sweep.learner[{index}]" if "learner" in experiment.sweep else f"{key}.learner": learner
        for index, learner in enumerate(distinct.values())
        if not isinstance(learner, str)
    }


def _train(
    planner: Planner,
    experiment: Experiment,
    key: str,
    variants: list[Variant],
    entry: Entry | None = None,
    suffix: str = "",
) -> str:
    """An experiment's built-in learners share an artefact, and each file of a user's has its own."""
    listed = []
    inputs: dict[str, str] = {}
    limits = []
    for variant in variants:
        settings = {
            "variant": experiment.name_of(variant, entry.name if entry else None) + suffix,
            **variant.model_dump(),
        }
        settings |= {"learner": entry.name if entry else variant.learner, "contest": experiment.contest_of(variant)}
        if isinstance(own := settings["opponent"], dict):
            opponent = plan_code(planner, Entry("opponent", own["file"], own, f"{key}.opponent"))
            settings["opponent"] = opponent._asdict()
            inputs |= opponent.inputs
            limits += opponent.limits()
        listed.append(settings)
    parameters: dict[str, Any] = {"experiment": experiment.name, "variants": listed}
    speed = _GAMES_A_SECOND
    if entry:
        player = plan_code(planner, entry)
        parameters["player"] = player._asdict()
        inputs |= player.inputs
        games = [variant.trials * variant.games for variant in variants]
        for number in [*games, max(games)] if len(games) > 1 else games:  # a sweep's best is tested afresh
            limits += player.limits(seconds_to_learn(number))
        suffix = f".{player.label}"
        speed = _USERS_GAMES_A_SECOND
    return planner.add(
        "train_menace",
        experiment.name + suffix,
        parameters,
        inputs,
        seeded=True,
        code_limits=limits,
        contests=[settings["contest"] for settings in listed],
        effort=2 + sum(variant.trials * variant.games for variant in variants) / speed,
    )


STUDY = Study("menace", MenaceConfig, plan, place=3, by_default=True)
