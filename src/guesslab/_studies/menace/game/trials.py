"""Train many independent learners under one set of settings, and evaluate them on the way, over all positions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, kernel
from guesslab._base.splitmix import Stream
from guesslab._base.threads import in_parallel
from guesslab._studies.menace.game.board import FIRST, LOSS, REWARDS, SEATS, WIN, mover
from guesslab._studies.menace.game.boxes import COLOURS, TOTAL, Machine, beads_of, layout
from guesslab._studies.menace.game.learning import EMPTY_BOX_RULES, RECORD_CELLS, Protocol, Reinforcement, train
from guesslab._studies.menace.game.players import perfect_player
from guesslab._studies.menace.game.values import PARTS, Learner, value_owners, write_policy

TOGETHER = 5  # trials that one kernel call interleaves
_OUTCOMES = 3
# What is measured at a checkpoint.
REWARD, LOSS_TO_PERFECT, DIED = range(3)
_STEP_DECAY = {"1/sqrt(n)": 1, "1/n": 2}


def outcome_chances(learners: Machine, rivals: Machine, seat: int) -> Array:
    """[outcome, trial], for the learners. Beads have a leading axis of up to TOGETHER trials, or of one for all."""
    flow = np.zeros((len(learners.moves) + _OUTCOMES, TOGETHER))
    players = (learners, rivals) if seat == FIRST else (rivals, learners)
    _push(*players, flow, np.zeros(len(flow), np.int32), np.zeros(TOGETHER))
    for_first = flow[-_OUTCOMES:, : len(learners.beads)]
    return for_first if seat == FIRST else for_first[::-1]


@kernel
def _push(first: Machine, second: Machine, flow: Array, steps: Array, each: Array) -> None:
    """flow[cell, trial] has a cell for each position, and then one for each of the first player's outcomes.

    Positions are numbered before their successors, so one pass in order pushes all probability from the empty board
    to the games' ends. steps[position] holds its box and, in the low four bits, its ply; or 0 if no game reaches it.
    """
    ends = len(flow) - _OUTCOMES
    flow[0] = 1.0
    for position in range(ends):
        if position and not steps[position]:
            continue
        box, ply = np.uint64(steps[position] >> 4), steps[position] & 15
        beads = second.beads if ply & 1 else first.beads
        moves = second.moves if ply & 1 else first.moves
        last = len(beads) - 1
        for trial in range(TOGETHER):
            total = beads[np.uint64(min(trial, last)), box, TOTAL]
            each[trial] = flow[position, trial] / total if total else 0.0
            if not total:
                flow[ends + (WIN if ply & 1 else LOSS), trial] += flow[position, trial]
        for colour in range(COLOURS - ply):
            step = as_int(moves[position, colour])
            cell = np.uint64(ends + ~(step >> 16) if step < 0 else step & 0xFFFF)
            played = 0
            for trial in range(TOGETHER):
                count = beads[np.uint64(min(trial, last)), box, colour]
                flow[cell, trial] += each[trial] * count
                played |= count
            if played:
                steps[cell] = step >> 16 << 4 | ply + 1


@dataclass(frozen=True)
class TrialSettings:
    learner: str
    seats: str
    beads: int | Sequence[int]
    reinforcement: dict[str, int]
    symmetry: str
    empty_box: str
    games: int
    window: int
    checkpoints: int
    step_size: float | str
    exploration: float
    initial_value: float

    @classmethod
    def of(cls, variant: Mapping[str, Any]) -> Self:
        return cls(**{field.name: variant[field.name] for field in fields(cls)})


class Trials(NamedTuple):
    tallies: Array  # [trial, window, seat, outcome]
    measures: Array  # [trial, checkpoint, measure]
    finals: Array  # [trial, colour]: the last beads, or values, box after box


class Players(NamedTuple):
    """All that changes as a few trials play."""

    learners: Machine
    rivals: Machine
    values: Learner | None  # None for a learner that has only beads
    streams: Array


def checkpoint_games(games: int, checkpoints: int) -> list[int]:
    """0, then evenly spaced on a log scale up to the last game, since most is learnt early."""
    return sorted({0, games, *(round(games ** (index / checkpoints)) for index in range(1, checkpoints))})


@cache
def _perfect_beads() -> Array:
    return beads_of(perfect_player())


class Trainer:
    """`opponent` is a fixed player's beads, or None for a second MENACE with the same settings."""

    def __init__(self, settings: TrialSettings, opponent: Array | None) -> None:
        self.settings = settings
        self.checkpoints = checkpoint_games(settings.games, settings.checkpoints)
        self.learns_values = settings.learner in ("q-learning", "td-afterstate")
        plain, chosen = layout("none"), layout(settings.symmetry)
        uniform = plain.beads([1] * 4)
        fresh = chosen.beads([settings.beads] * 4 if isinstance(settings.beads, int) else settings.beads)
        self.boxes, self.initial = (plain, uniform) if settings.learner == "random" else (chosen, fresh)
        rival_boxes = chosen if opponent is None else plain
        self._moves = self.boxes.moves_against(rival_boxes)
        self._moves_against_perfect = self.boxes.moves_against(plain)
        self._rival = Machine(rival_boxes.moves_against(self.boxes), fresh if opponent is None else opponent)
        self._perfect = Machine(plain.moves_against(self.boxes), _perfect_beads()[None])
        self._seats = SEATS[settings.seats]
        self.openings = [
            box for box, lid in enumerate(self.boxes.boards) if lid.count(".") >= 8 and mover(lid) in self._seats
        ]
        self._rules = Reinforcement(
            np.array([settings.reinforcement[result] for result in ("win", "draw", "loss")], np.int64),
            EMPTY_BOX_RULES.index(settings.empty_box),
            fresh,
            learner_learns=settings.learner == "menace",
            opponent_learns=opponent is None,
            opponent_uniform=opponent is not None and np.array_equal(opponent, uniform),
        )
        self._colours = self.boxes.squares >= 0
        self._owners = value_owners(settings.symmetry, settings.learner == "td-afterstate")

    def run(self, seed: int, numbers: Sequence[int], threads: int = 1) -> Trials:
        """Train the numbered trials."""
        trials = Trials(
            np.zeros((len(numbers), -(-self.settings.games // self.settings.window), 2, 3), np.int32),
            np.empty((len(numbers), len(self.checkpoints), 3)),
            np.empty((len(numbers), self._colours.sum()), float if self.learns_values else np.int64),
        )

        def work(start: int) -> None:
            part = slice(start, start + TOGETHER)
            self._train(seed, numbers[part], Trials(*(array[part] for array in trials)))

        list(in_parallel(work, range(0, len(numbers), TOGETHER), threads))
        return trials

    def _train(self, seed: int, numbers: Sequence[int], out: Trials) -> None:
        players = self.fresh(seed, numbers)
        for index, games in enumerate(pairwise([0, *self.checkpoints])):
            self.play(players, out.tallies, *games)
            out.measures[:, index] = self.measure(players)
        values = players.values
        final = values.values[:, values.owner] if values else players.learners.beads[:, :, :COLOURS]
        out.finals[:] = final[:, self._colours]

    def fresh(self, seed: int, numbers: Sequence[int]) -> Players:
        rivals = np.repeat(self._rival.beads[None], len(numbers) if self._rules.opponent_learns else 1, 0)
        return Players(
            Machine(self._moves, np.repeat(self.initial[None], len(numbers), axis=0)),
            Machine(self._rival.moves, rivals),
            self._new_values(len(numbers)) if self.learns_values else None,
            np.array([Stream(seed, number).state for number in numbers], np.uint64),
        )

    def play(self, players: Players, tallies: Array, first: int, end: int) -> None:
        """Games first to end - 1. A game's number decides only its seat and its window."""
        learners, rivals, values, streams = players
        protocol = Protocol(np.array([self._seats[0], self._seats[-1]]), self.settings.window, tallies, streams)
        records = np.zeros((len(streams), RECORD_CELLS), np.int64)
        train(learners, values, rivals, self._rules, protocol, records, first, end)
        if values:
            write_policy(values, learners.beads)

    def _new_values(self, trials: int) -> Learner:
        settings = self.settings
        size = trials, int(self._owners.max()) + 1
        step = settings.step_size
        return Learner(
            self._owners,
            self._colours.sum(axis=1),
            np.full(size, float(settings.initial_value)),
            np.zeros(size),
            settings.learner == "td-afterstate",
            round(settings.exploration * PARTS),
            *((1.0, _STEP_DECAY[step]) if isinstance(step, str) else (float(step), 0)),
        )

    def measure(self, players: Players) -> Array:
        """[trial, measure]. Seats count equally, as they do over an even number of games."""
        learners, rivals, _, _ = players
        sums = np.zeros((len(learners.beads), 3))
        facing_perfect = Machine(self._moves_against_perfect, learners.beads)
        for seat in self._seats:
            chances = outcome_chances(learners, rivals, seat)
            sums[:, REWARD] += sum(chance * gain for chance, gain in zip(chances, REWARDS, strict=True))
            sums[:, LOSS_TO_PERFECT] += outcome_chances(facing_perfect, self._perfect, seat)[LOSS]
        measures = sums / len(self._seats)
        measures[:, DIED] = ~learners.beads[:, self.openings, TOTAL].all(axis=1)
        return measures
