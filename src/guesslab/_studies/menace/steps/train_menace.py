"""One MENACE experiment: every point of its grid, and a fresh test of the best."""

import json
from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from guesslab._base.arrays import Array
from guesslab._kit.stored import save_tables
from guesslab._kit.tables import Tables, labelled, stacked
from guesslab._kit.users.loading import load_user_code
from guesslab._store.job import Job
from guesslab._studies.menace.game.boxes import beads_of
from guesslab._studies.menace.game.exact import expected_reward
from guesslab._studies.menace.game.players import Policy, noisy_player, perfect_player, random_player, tabulate
from guesslab._studies.menace.game.trials import REWARD, Laboratory, Settings
from guesslab._studies.menace.tables import (
    ExactValues,
    describe_boxes,
    describe_openings,
    describe_trials,
    mean_and_error,
    window_means,
)

# Trials whose final boxes are in memory together. Fixed, since it decides the files' contents.
_BATCH = 100
# The trials that test a chosen setting have numbers that no sweep reaches.
_FRESH = 2**32


class _Opponent(NamedTuple):
    beads: Array | None
    exact: ExactValues


def run(job: Job, *, experiment: str, variants: list[dict[str, Any]]) -> None:
    opponents, parts = dict[str, _Opponent](), []

    def laboratory(variant: dict[str, Any]) -> tuple[Laboratory, ExactValues]:
        key = json.dumps([variant["opponent"], variant["noise"]])
        if key not in opponents:
            opponents[key] = _prepare(_policy(job, variant))
        settings = Settings(**{field.name: variant[field.name] for field in fields(Settings)})
        return Laboratory(settings, opponents[key].beads), opponents[key].exact

    for index, variant in enumerate(variants):
        parts.append(labelled(_train(job, index, variant, *laboratory(variant)), variant=variant["variant"]))
        job.log(f"{variant['variant']}: final reward {parts[-1]['menace_summary']['final_reward'][0]:.4f}")
    tables = stacked(parts)
    if len(variants) > 1:
        # The winner of a comparison is flattered by the luck that made it win.
        index = int(tables["menace_summary"]["final_reward"].to_numpy().argmax())
        lab, _ = laboratory(variants[index])
        batches = _batches(_FRESH, variants[index]["trials"])
        fresh = np.concatenate([lab.run(job.seed, batch, job.threads).measures[:, -1, REWARD] for batch in batches])
        chosen = tables["menace_summary"][index].select("variant", "trials", selection_reward="final_reward")
        tables["menace_best"] = chosen.with_columns(**mean_and_error(fresh, "fresh_reward"))
    save_tables(job, labelled(tables, experiment=experiment))


def _batches(first: int, count: int) -> list[range]:
    return [range(first, first + count)[start : start + _BATCH] for start in range(0, count, _BATCH)]


def _policy(job: Job, variant: dict[str, Any]) -> Policy | None:
    opponent = variant["opponent"]
    if isinstance(opponent, dict):
        code = load_user_code(job, opponent["code"], opponent, f"opponent '{opponent['function']}'")
        return tabulate(lambda board: code.call(lambda: f"on board '{board}'", board), code.title)
    if opponent == "noisy":
        return noisy_player(variant["noise"])
    return None if opponent == "menace" else perfect_player() if opponent == "perfect" else random_player()


def _prepare(policy: Policy | None) -> _Opponent:
    """A second MENACE changes as it plays, so nothing exact can be said against it."""
    if policy is None:
        return _Opponent(None, {})
    players = {"baseline": random_player(), "minimax": perfect_player(), "ceiling": None}
    exact = {name: (expected_reward(own, policy, 0), expected_reward(own, policy, 1)) for name, own in players.items()}
    return _Opponent(beads_of(policy), exact)


def _train(job: Job, index: int, variant: dict[str, Any], lab: Laboratory, exact: ExactValues) -> Tables:
    tallies, measures, tables = [], [], dict[str, pl.DataFrame]()
    for batch in _batches(0, variant["trials"]):
        trials = lab.run(job.seed, batch, job.threads)
        tallies.append(trials.tallies)
        measures.append(trials.measures)
        save_tables(job, {f"variant-{index}/boxes-{batch.start}": describe_boxes(lab, batch, trials.finals)})
        if batch.start == 0 and variant["learner"] == "menace":
            tables["menace_openings"] = describe_openings(lab, trials.finals[0])
    counts = np.concatenate(tallies)
    np.save(job.path(f"variant-{index}/window_means.npy"), window_means(counts.sum(axis=2)))
    return tables | describe_trials(lab, counts, np.concatenate(measures), exact, _columns(variant))


def _columns(variant: dict[str, Any]) -> dict[str, Any]:
    """The settings as a table's columns. Those that take several forms become text."""
    columns = {key: value for key, value in variant.items() if key not in ("variant", "trials", "reinforcement")}
    if isinstance(opponent := variant["opponent"], dict):
        columns["opponent"] = f"{opponent['function']} ({opponent['code'][-6:]})"
    beads = variant["beads"]
    columns["beads"] = "/".join(map(str, beads if isinstance(beads, list) else [beads]))
    columns["step_size"] = str(variant["step_size"])
    return columns | {f"reinforcement_{result}": gain for result, gain in variant["reinforcement"].items()}
