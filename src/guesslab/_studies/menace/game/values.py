"""Q-learning and afterstate TD(0), after Sutton and Barto's "Reinforcement Learning"."""

import math
from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.draws import STEP, below
from guesslab._base.jit import as_int, inlined, kernel
from guesslab._studies.menace.game.board import FIRST, LOSS, REWARDS, WIN, canonical, positions
from guesslab._studies.menace.game.boxes import COLOURS, TOTAL, Machine, layout
from guesslab._studies.menace.game.learning import PLIES, Protocol, Reinforcement, draw_colour, reinforce

# Exploration is held as a whole number of these parts, so that the exact policy is the one played.
PARTS = 2**30


class Learner(NamedTuple):
    """The learners differ in what owns a value, and in the value that the previous move moves towards."""

    owner: Array  # [box, colour]: the index of its value
    colours: Array  # [box]
    values: Array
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
def _best(learner: Learner, box: int) -> tuple[float, int]:
    """The highest value in a box and how many colours have it."""
    best = -math.inf
    ties = 0
    for colour in range(learner.colours[box]):
        value = learner.values[learner.owner[box, colour]]
        ties = 1 if value > best else ties + (value == best)
        best = max(best, value)
    return best, ties


@inlined
def _update(learner: Learner, owner: int, target: float) -> None:
    learner.visits[owner] += 1
    visits = learner.visits[owner]
    divisor = 1.0 if learner.decay == 0 else math.sqrt(visits) if learner.decay == 1 else visits
    learner.values[owner] += learner.step_size / divisor * (target - learner.values[owner])


@inlined
def _choose_and_learn(learner: Learner, box: int, previous: int, state: np.uint64) -> int:
    """Takes two draws after `state`: one to decide on exploring, and one to pick among equals."""
    best, ties = _best(learner, box)
    if below(state + STEP, PARTS) < learner.exploration:
        colour = below(state + STEP + STEP, as_int(learner.colours[box]))
    else:
        skip = below(state + STEP + STEP, ties)
        colour = -1
        while skip >= 0:
            colour += 1
            skip -= learner.values[learner.owner[box, colour]] == best
    if previous >= 0:
        _update(learner, previous, learner.values[learner.owner[box, colour]] if learner.follows_choice else best)
    return colour


@kernel
def train_values(
    learner: Learner,
    moves: Array,
    rival: Machine,
    rules: Reinforcement,
    protocol: Protocol,
    record: Array,
    trial: int,
    first: int,
    end: int,
) -> None:
    """Play games first to end - 1 of one trial. The rules and the record serve a rival that learns."""
    state = protocol.streams[trial]
    for game in range(first, end):
        seat = protocol.seats[game & 1]
        step, previous, ply = 0, -1, 0
        while step >= 0:
            box = step >> 16
            if ply & 1 == seat:
                colour = _choose_and_learn(learner, box, previous, state)
                state += STEP + STEP
                previous, step = (
                    as_int(learner.owner[box, colour]),
                    as_int(moves[np.uint16(step), colour]),
                )
            elif rival.beads[box, TOTAL] == 0:
                step = ~(WIN if ply & 1 else LOSS) << 16
                break
            else:
                state += STEP
                colour = draw_colour(rival.beads, box, ply, state)
                record[ply] = box << 4 | colour
                step = as_int(rival.moves[np.uint16(step), colour])
            ply += 1
        result = ~(step >> 16) if seat == FIRST else LOSS - ~(step >> 16)
        if previous >= 0:
            _update(learner, previous, float(REWARDS[result]))
        if rules.opponent_learns:
            record[PLIES] = ply
            reinforce(rival.beads, rules, record, 1 - seat, rules.gains[LOSS - result])
        protocol.tallies[trial, game // protocol.window, seat, result] += 1
    protocol.streams[trial] = state


@kernel
def write_policy(learner: Learner, beads: Array) -> None:
    """Beads in exactly the proportions in which the learner now plays, exploration included."""
    for box in range(len(beads)):
        best, ties = _best(learner, box)
        colours = learner.colours[box]
        for colour in range(colours):
            greedy = learner.values[learner.owner[box, colour]] == best
            beads[box, colour] = learner.exploration * ties + greedy * (PARTS - learner.exploration) * colours
        beads[box, TOTAL] = PARTS * ties * colours
