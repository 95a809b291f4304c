"""Q-learning and afterstate TD(0), after Sutton and Barto's "Reinforcement Learning"."""

import math
from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.draws import STEP, below
from guesslab._base.jit import as_int, inlined, kernel
from guesslab._base.lanes import first_lane, lane_count, prefetch
from guesslab._studies.menace.game.board import canonical, positions
from guesslab._studies.menace.game.boxes import COLOURS, TOTAL, layout

# Exploration is held as a whole number of these parts, so that the exact policy is the one played.
PARTS = 2**30


class Learner(NamedTuple):
    """The learners differ in what owns a value, and in the value that the previous move moves towards."""

    owner: Array  # [box, colour]: the index of its value
    colours: Array  # [box]
    values: Array  # [trial, owner]
    visits: Array
    follows_choice: bool  # TD learns from the move played, Q-learning from the best one
    exploration: int
    step_size: float
    decay: int  # 0: constant; 1: divided by the square root of the visits; 2: by the visits


def value_owners(symmetry: str, afterstates: bool) -> Array:
    boxes = layout(symmetry)
    if not afterstates:
        return np.arange(boxes.squares.size, dtype=np.int32).reshape(-1, COLOURS)
    numbers = positions()
    owners = boxes.successors[[numbers[board] for board in boxes.boards]]
    if symmetry == "none":
        return owners
    merged: Array = np.array([numbers[canonical(board)[0]] for board in numbers], np.int32)[owners]
    return merged


@inlined
def _best(learner: Learner, trial: int, box: int) -> tuple[float, int]:
    """The highest value in a box, and a bit for each colour that has it. No branch depends on the values."""
    best = -math.inf
    tied = 0
    for colour in range(learner.colours[np.uint64(box)]):
        value = learner.values[np.uint64(trial), np.uint32(learner.owner[np.uint64(box), colour])]
        tied = tied * (value <= best) | (value >= best) << colour
        best = max(best, value)
    return best, tied


@inlined
def fetch_box(learner: Learner, trial: int, box: int) -> None:
    """So that the trials wait for their values together."""
    for owner in learner.owner[np.uint64(box), : learner.colours[np.uint64(box)]]:
        prefetch(learner.values[trial], owner)


@inlined
def move_towards(learner: Learner, trial: int, owner: int, target: float) -> None:
    cell = np.uint64(trial), np.uint64(owner)
    learner.visits[cell] += 1
    visits = learner.visits[cell]
    divisor = 1.0 if learner.decay == 0 else math.sqrt(visits) if learner.decay == 1 else visits
    learner.values[cell] += learner.step_size / divisor * (target - learner.values[cell])


@inlined
def choose_and_learn(learner: Learner, trial: int, box: int, previous: int, state: np.uint64) -> tuple[int, int]:
    """The colour and its owner. Takes two draws after `state`: one to decide on exploring, one to pick among equals."""
    best, tied = _best(learner, trial, box)
    if below(state + STEP, PARTS) < learner.exploration:
        colour = below(state + STEP + STEP, as_int(learner.colours[box]))
    else:
        for _ in range(below(state + STEP + STEP, lane_count(tied))):
            tied &= tied - 1
        colour = first_lane(tied)
    owner = as_int(learner.owner[np.uint64(box), np.uint64(colour)])
    prefetch(learner.visits[trial], owner)
    if previous >= 0:
        move_towards(learner, trial, previous, learner.values[trial, owner] if learner.follows_choice else best)
    return colour, owner


@kernel
def write_policy(learner: Learner, beads: Array) -> None:
    """Each trial's beads, in exactly the proportions in which it now plays, exploration included."""
    for trial in range(len(beads)):
        for box, colours in enumerate(learner.colours):
            _, tied = _best(learner, trial, box)
            ties = lane_count(tied)
            for colour in range(colours):
                greedy = tied >> colour & 1
                beads[trial, box, colour] = (
                    learner.exploration * ties + greedy * (PARTS - learner.exploration) * colours
                )
            beads[trial, box, TOTAL] = PARTS * ties * colours
