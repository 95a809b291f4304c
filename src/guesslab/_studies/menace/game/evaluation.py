"""A machine's chances against another, computed over all positions rather than sampled."""

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_int, kernel
from guesslab._studies.menace.game.board import FIRST, LOSS, WIN
from guesslab._studies.menace.game.boxes import COLOURS, TOTAL, Machine

TOGETHER = 5  # trials that one kernel call interleaves
_OUTCOMES = 3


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
