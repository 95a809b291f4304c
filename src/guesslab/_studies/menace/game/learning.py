"""The learners' games, and MENACE's reinforcement. A choice by beads takes one draw from the stream."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.draws import STEP, below
from guesslab._base.jit import inlined, kernel
from guesslab._studies.menace.game.board import FIRST, LOSS, REWARDS, WIN
from guesslab._studies.menace.game.boxes import COLOURS, TOTAL, Machine
from guesslab._studies.menace.game.values import Learner, choose_and_learn, fetch_box, move_towards

EMPTY_BOX_RULES = ("keep-last", "keep-each", "refill", "resign")
KEEP_LAST, KEEP_EACH, REFILL, RESIGN = range(4)
# A game's record is the box and colour of each of its eight choices, and then these cells.
PLIES, _STEP, _LAST_OWNER = 8, 9, 10
RECORD_CELLS = 11


class Protocol(NamedTuple):
    seats: Array  # the learner's seat in even and in odd games
    window: int
    tallies: Array  # [trial, window, seat, outcome]
    streams: Array  # [trial]: the state


class Reinforcement(NamedTuple):
    gains: Array  # by outcome
    empty_box: int
    initial: Array
    learner_learns: bool
    opponent_learns: bool
    opponent_uniform: bool  # one bead of each colour in every box


@inlined
def draw_colour(beads: Array, box: int, ply: int, state: np.uint64) -> int:
    """Count the colours that the drawn bead lies beyond. No branch depends on the draw."""
    row = np.uint64(box)
    bead = below(state, beads[row, TOTAL])
    colour = 0
    passed = 0
    for index in range(4):
        passed += beads[row, index]
        colour += passed <= bead
    if ply < 4:  # later boxes have five colours at most
        for index in range(4, COLOURS - 1):
            passed += beads[row, index]
            colour += passed <= bead
    return colour


@inlined
def _move_by_beads(machine: Machine, streams: Array, records: Array, ply: int, apart: bool) -> None:
    for trial in range(len(records)):
        step = records[trial, _STEP]
        beads = machine.beads[np.uint64(trial * apart)]
        if step < 0:
            continue
        if beads[np.uint64(step >> 16), TOTAL] == 0:
            records[trial, _STEP] = ~(WIN if ply & 1 else LOSS) << 16
            continue
        streams[trial] += STEP
        colour = draw_colour(beads, step >> 16, ply, streams[trial])
        records[trial, ply], records[trial, PLIES] = step >> 16 << 4 | colour, ply + 1
        records[trial, _STEP] = machine.moves[np.uint16(step), np.uint64(colour)]


@inlined
def _move_at_random(moves: Array, streams: Array, records: Array, ply: int) -> None:
    """What _move_by_beads does for a uniform player, without reading its beads."""
    for trial in range(len(records)):
        step = records[trial, _STEP]
        state = streams[trial] + STEP * np.uint64(step >= 0)
        after = moves[np.uint16(max(step, 0)), np.uint64(below(state, COLOURS - ply))]
        streams[trial] = state
        records[trial, _STEP] = after if step >= 0 else step


@inlined
def _move_by_values(values: Learner, moves: Array, streams: Array, records: Array) -> None:
    for trial in range(len(records)):
        fetch_box(values, trial, max(records[trial, _STEP] >> 16, 0))
    for trial in range(len(records)):
        step, previous = records[trial, _STEP], records[trial, _LAST_OWNER]
        if step >= 0:
            colour, records[trial, _LAST_OWNER] = choose_and_learn(values, trial, step >> 16, previous, streams[trial])
            streams[trial] += STEP + STEP
            records[trial, _STEP] = moves[np.uint16(step), np.uint64(colour)]


@inlined
def reinforce(beads: Array, rules: Reinforcement, record: Array, seat: int, gain: int) -> None:
    ply = seat
    while ply < record[PLIES]:
        box, colour = np.uint64(record[np.uint64(ply)] >> 4), np.uint64(record[np.uint64(ply)] & 15)
        ply += 2
        spare = beads[box, colour] - (rules.empty_box == KEEP_EACH)
        if rules.empty_box == KEEP_LAST:
            spare = min(spare, beads[box, TOTAL] - 1)
        change = max(gain, -spare)
        beads[box, colour] += change
        beads[box, TOTAL] += change
        if rules.empty_box == REFILL and beads[box, TOTAL] == 0:
            for column in range(TOTAL + 1):
                beads[box, column] = rules.initial[box, column]


@kernel
def train(
    learner: Machine,
    values: Learner | None,
    rival: Machine,
    rules: Reinforcement,
    protocol: Protocol,
    records: Array,
    first: int,
    end: int,
) -> None:
    """Play games first to end - 1 in a few trials at once, by their `values`, or without those by their beads.

    A move mostly waits for memory, and the processor overlaps the waits of independent trials. They
    share nothing that changes, so each plays as it would alone. The empty board is position and box 0.
    """
    for game in range(first, end):
        seat = protocol.seats[game & 1]
        window = game // protocol.window
        for trial in range(len(records)):
            records[trial, _STEP] = records[trial, PLIES] = 0
            records[trial, _LAST_OWNER] = -1
        for ply in range(8):
            if ply & 1 == seat:
                if values is None:
                    _move_by_beads(learner, protocol.streams, records, ply, True)
                else:
                    _move_by_values(values, learner.moves, protocol.streams, records)
            elif rules.opponent_uniform:
                _move_at_random(rival.moves, protocol.streams, records, ply)
            else:
                _move_by_beads(rival, protocol.streams, records, ply, rules.opponent_learns)
        for trial in range(len(records)):
            result = ~(records[trial, _STEP] >> 16)
            result = result if seat == FIRST else LOSS - result
            if values is not None and records[trial, _LAST_OWNER] >= 0:
                move_towards(values, trial, records[trial, _LAST_OWNER], float(REWARDS[result]))
            if rules.learner_learns:
                reinforce(learner.beads[trial], rules, records[trial], seat, rules.gains[result])
            if rules.opponent_learns:
                reinforce(rival.beads[trial], rules, records[trial], 1 - seat, rules.gains[LOSS - result])
            protocol.tallies[trial, window, seat, result] += 1
