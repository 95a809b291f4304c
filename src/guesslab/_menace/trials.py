"""Train many independent learners under one set of settings, and evaluate them on the way."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.splitmix import Stream
from guesslab._base.threads import in_parallel
from guesslab._menace.board import LOSS, REWARDS, SEATS, mover
from guesslab._menace.boxes import COLOURS, TOTAL, Machine, beads_of, layout
from guesslab._menace.evaluation import outcome_chances
from guesslab._menace.learning import EMPTY_BOX_RULES, RECORD_CELLS, Protocol, Reinforcement, train
from guesslab._menace.players import perfect_player
from guesslab._menace.values import PARTS, Learner, train_values, value_owners, write_policy

# What is measured at a checkpoint.
REWARD, LOSS_TO_PERFECT, DIED = range(3)
_TOGETHER = 5
_STEP_DECAY = {"1/sqrt(n)": 1, "1/n": 2}


@dataclass(frozen=True)
class Settings:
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


class Trials(NamedTuple):
    tallies: Array  # [trial, window, seat, outcome]
    measures: Array  # [trial, checkpoint, measure]


def checkpoint_games(games: int, checkpoints: int) -> list[int]:
    """0, then evenly spaced on a log scale up to the last game, since most is learnt early."""
    return sorted({0, games, *(round(games ** (index / checkpoints)) for index in range(1, checkpoints))})


@cache
def _perfect_beads() -> Array:
    return beads_of(perfect_player())


class Laboratory:
    """`opponent` is a fixed player's beads, or None for a second MENACE with the same settings."""

    def __init__(self, settings: Settings, opponent: Array | None) -> None:
        self.settings = settings
        self.checkpoints = checkpoint_games(settings.games, settings.checkpoints)
        self.boxes = layout("none" if settings.learner == "random" else settings.symmetry)
        self.initial = self.boxes.beads([settings.beads] * 4 if isinstance(settings.beads, int) else settings.beads)
        plain = layout("none")
        self._rival_learns = opponent is None
        self._rival_uniform = opponent is not None and np.array_equal(opponent, plain.beads([1] * 4))
        rival_boxes = self.boxes if opponent is None else plain
        self._learner = self.boxes.machine(self.initial, rival_boxes)
        self._rival = rival_boxes.machine(self.initial if opponent is None else opponent, self.boxes)
        self._examinee = self.boxes.machine(self.initial, plain)
        self._perfect = plain.machine(_perfect_beads(), self.boxes)
        self._seats = SEATS[settings.seats]
        self._openings = [
            box for box, lid in enumerate(self.boxes.boards) if lid.count(".") >= 8 and mover(lid) in self._seats
        ]
        gains = [settings.reinforcement[result] for result in ("win", "draw", "loss")]
        self._gains = np.array([0, 0, 0] if settings.learner == "random" else gains, np.int64)
        self._colours = self.boxes.squares >= 0
        self.learns_values = settings.learner in ("q-learning", "td-afterstate")
        self._owners = value_owners(settings.symmetry, settings.learner == "td-afterstate")

    def run(self, seed: int, numbers: Sequence[int], threads: int = 1, finals: Array | None = None) -> Trials:
        """Train the numbered trials. finals[trial, colour] receives their last beads or values."""
        windows = -(-self.settings.games // self.settings.window)
        trials = Trials(
            np.zeros((len(numbers), windows, 2, 3), np.int32), np.empty((len(numbers), len(self.checkpoints), 3))
        )

        def work(start: int) -> None:
            part = slice(start, start + _TOGETHER)
            final = self._train(seed, numbers[part], Trials(trials.tallies[part], trials.measures[part]))
            if finals is not None:
                finals[part] = final

        list(in_parallel(work, range(0, len(numbers), _TOGETHER), threads))
        return trials

    def _train(self, seed: int, numbers: Sequence[int], out: Trials) -> Array:
        settings, count = self.settings, len(numbers)
        beads = np.repeat(self.initial[None], count, axis=0)
        rival_beads = beads.copy() if self._rival_learns else self._rival.beads[None]
        streams = np.array([Stream(seed, number).state for number in numbers], np.uint64)
        protocol = Protocol(np.array([self._seats[0], self._seats[-1]]), settings.window, out.tallies, streams)
        empty_box = EMPTY_BOX_RULES.index(settings.empty_box)
        rules = Reinforcement(self._gains, empty_box, self.initial, self._rival_learns, self._rival_uniform)
        machines = Machine(self._learner.moves, beads), Machine(self._rival.moves, rival_beads)
        records = np.zeros((count, RECORD_CELLS), np.int64)
        values = [self._new_values() for _ in numbers if self.learns_values]
        for index, (first, end) in enumerate(zip([0, *self.checkpoints], self.checkpoints, strict=False)):
            if not values:
                train(*machines, rules, protocol, records, first, end)
            for trial in range(count):
                if values:
                    train_values(values[trial], self._learner.moves, self._rival, protocol, trial, first, end)
                    write_policy(values[trial], beads[trial])
                if end == 0 and trial > 0:  # untrained learners are all alike
                    out.measures[trial, index] = out.measures[0, index]
                else:
                    rival = Machine(self._rival.moves, rival_beads[trial * self._rival_learns])
                    out.measures[trial, index] = self._measure(Machine(self._learner.moves, beads[trial]), rival)
        final: Array = np.array([v.values[v.owner] for v in values]) if values else beads[:, :, :COLOURS]
        return final[:, self._colours]

    def _new_values(self) -> Learner:
        settings, size = self.settings, int(self._owners.max()) + 1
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

    def _measure(self, learner: Machine, rival: Machine) -> tuple[float, float, float]:
        """Seats count equally, as they do over an even number of games."""
        flow, steps, chances = np.zeros(len(learner.moves)), np.empty(len(learner.moves), np.int32), np.empty(3)
        reward = loss = 0.0
        for seat in self._seats:
            outcome_chances(learner, rival, seat, flow, steps, chances)
            reward += sum(chance * gain for chance, gain in zip(chances.tolist(), REWARDS, strict=True))
            outcome_chances(Machine(self._examinee.moves, learner.beads), self._perfect, seat, flow, steps, chances)
            loss += chances[LOSS]
        died = not learner.beads[self._openings, TOTAL].all()
        return reward / len(self._seats), loss / len(self._seats), died
