"""An experiment's built-in learners, or one learner of a user's: every variant, and a fresh test of the best."""

import json
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from guesslab._base.arrays import Array
from guesslab._framework.tables import Tables, labelled, save_tables, stacked
from guesslab._store.job import Job
from guesslab._studies.menace.game.boxes import beads_of
from guesslab._studies.menace.game.players import (
    Policy,
    built_in_opponent,
    expected_reward,
    perfect_player,
    random_player,
    tabulate,
)
from guesslab._studies.menace.game.trials import REWARD, Trainer, TrialSettings
from guesslab._studies.menace.game.user import Trial, lesson_for, run_trials
from guesslab._studies.menace.tables import (
    ExactValues,
    count_boxes,
    describe_boxes,
    describe_checkpoints,
    describe_openings,
    describe_trials,
    mean_and_error,
    window_means,
)
from guesslab._usercode.loading import start_user_code
from guesslab._usercode.spec import StrategySpec

# Trials whose final boxes are in memory together. Fixed, since it decides the files' contents.
_BATCH = 100
# The trials that test a chosen setting have numbers that no sweep reaches.
_FRESH = 2**32


class _Prepared(NamedTuple):
    policy: Policy | None
    beads: Array | None
    exact: ExactValues


class _Trained(NamedTuple):
    tallies: Array  # [trial, window, seat, outcome]
    final: Array  # [trial, measure]
    columns: dict[str, Any]  # of the summary
    tables: Tables


def run(job: Job, *, experiment: str, variants: list[dict[str, Any]], player: dict[str, Any] | None = None) -> None:
    opponents = _opponents(job, variants)
    learner: _BuiltIn | _UsersLearner = _BuiltIn(job)
    origin = "built-in"
    if player:
        learner = _UsersLearner(job, StrategySpec(**player), max(variant["trials"] for variant in variants))
        origin = "submission" if "submission" in player["code"] else "file"
    parts = []
    for index, (variant, opponent) in enumerate(zip(variants, opponents, strict=True)):
        settings = TrialSettings.of(variant)
        folder = f"variant-{index}"
        trained = learner.train(settings, opponent.beads, range(variant["trials"]), folder)
        np.save(job.path(f"{folder}/window_means.npy"), window_means(trained.tallies.sum(axis=2)))
        if opponent.policy and isinstance(variant["opponent"], dict):  # `menace box` cannot ask a user's code again
            chances = [(board, *map(str, move)) for board, moves in opponent.policy.items() for move in moves.items()]
            save_tables(job, {f"{folder}/opponent": pl.DataFrame(chances, ["board", "square", "chance"], orient="row")})
        columns = {"boxes": None, **_columns(variant), "origin": origin, "illegal_moves": 0} | trained.columns
        tables = describe_trials(settings, trained.tallies, trained.final, opponent.exact, columns)
        parts.append(labelled(tables | trained.tables, variant=variant["variant"]))
        job.log(f"{variant['variant']}: final reward {tables['menace_summary']['final_reward'][0]:.4f}")
    tables = stacked(parts)
    if len(variants) > 1 and origin != "submission":
        # The winner of a comparison is flattered by the luck that made it win.
        index = int(tables["menace_summary"]["final_reward"].to_numpy().argmax())
        numbers = range(_FRESH, _FRESH + variants[index]["trials"])
        fresh = learner.train(TrialSettings.of(variants[index]), opponents[index].beads, numbers, None).final[:, REWARD]
        chosen = tables["menace_summary"][index].select("variant", "trials", selection_reward="final_reward")
        tables["menace_best"] = chosen.with_columns(**mean_and_error(fresh, "fresh_reward"))
    save_tables(job, labelled(tables, experiment=experiment))


class _BuiltIn:
    def __init__(self, job: Job) -> None:
        self._job = job

    def train(self, settings: TrialSettings, opponent: Array | None, numbers: range, folder: str | None) -> _Trained:
        """The final boxes are kept in the folder, if there is one."""
        job = self._job
        trainer = Trainer(settings, opponent)
        tallies = []
        batches = []
        tables: dict[str, pl.DataFrame] = {}
        for batch in (numbers[start : start + _BATCH] for start in range(0, len(numbers), _BATCH)):
            trials = trainer.run(job.seed, batch, job.threads)
            tallies.append(trials.tallies)
            batches.append(trials.measures)
            if folder:
                save_tables(job, {f"{folder}/boxes-{batch.start}": describe_boxes(trainer, batch, trials.finals)})
            if batch.start == 0 and settings.learner == "menace":
                tables["menace_openings"] = describe_openings(trainer, trials.finals[0])
        measures = np.concatenate(batches)
        tables["menace_checkpoints"] = describe_checkpoints(trainer, measures)
        return _Trained(np.concatenate(tallies), measures[:, -1], {"boxes": count_boxes(trainer)}, tables)


class _UsersLearner:
    def __init__(self, job: Job, spec: StrategySpec, trials: int) -> None:
        self._job = job
        self._arguments = dict(spec.args)
        self._title = f"learner '{spec.name}'"
        self._codes = [start_user_code(job, spec, self._title) for _ in range(min(job.threads, trials))]

    def train(self, settings: TrialSettings, opponent: Array | None, numbers: range, folder: str | None) -> _Trained:
        """Its policy is hidden, so its last window stands in for the exact final reward."""
        lesson = lesson_for(settings, opponent, self._arguments)
        trials: list[Trial] = []
        for trial in run_trials(self._codes, lesson, self._job.seed, numbers):
            trials.append(trial)
            self._job.progress(len(trials) / len(numbers), f"{len(trials):,} of {len(numbers):,} trials")
        tallies = np.array([trial.tallies for trial in trials])
        illegal = sum(trial.illegal for trial in trials)
        if illegal and folder:
            games = len(numbers) * settings.games
            self._job.warn(f"{self._title} lost {illegal:,} of {games:,} games by an illegal move")
        final = np.full((len(numbers), 3), np.nan)
        final[:, REWARD] = window_means(tallies[:, -1].sum(axis=1))
        return _Trained(tallies, final, {"illegal_moves": illegal}, {})


def _opponents(job: Job, variants: list[dict[str, Any]]) -> list[_Prepared]:
    """Each variant's. Those that are the same are prepared once."""
    keys = [json.dumps([variant["opponent"], variant["noise"]]) for variant in variants]
    prepared = {key: _prepare(_policy(job, variant)) for key, variant in dict(zip(keys, variants, strict=True)).items()}
    return [prepared[key] for key in keys]


def _policy(job: Job, variant: dict[str, Any]) -> Policy | None:
    opponent = variant["opponent"]
    if isinstance(opponent, dict):
        code = start_user_code(job, StrategySpec(**opponent), f"opponent '{opponent['code']['function']}'").load(
            job.seed
        )
        policy = tabulate(lambda board: code.call(lambda: f"on board '{board}'", board), code.title)
        code.kill()
        return policy
    return built_in_opponent(opponent, variant["noise"])


def _prepare(policy: Policy | None) -> _Prepared:
    """A second MENACE changes as it plays, so nothing exact can be said against it."""
    if policy is None:
        return _Prepared(None, None, {})
    players = {"baseline": random_player(), "minimax": perfect_player(), "ceiling": None}
    exact = {name: (expected_reward(own, policy, 0), expected_reward(own, policy, 1)) for name, own in players.items()}
    return _Prepared(policy, beads_of(policy), exact)


def _columns(variant: dict[str, Any]) -> dict[str, Any]:
    """The settings as a table's columns. Those that take several forms become text."""
    columns = {key: value for key, value in variant.items() if key not in ("variant", "trials", "reinforcement")}
    if isinstance(opponent := variant["opponent"], dict):
        code = opponent["code"]
        columns["opponent"] = f"{code['function']} ({code['copies'][code['path']][-6:]})"
    beads = variant["beads"]
    columns["beads"] = "/".join(map(str, beads if isinstance(beads, list) else [beads]))
    columns["step_size"] = str(variant["step_size"])
    return columns | {f"reinforcement_{result}": gain for result, gain in variant["reinforcement"].items()}
