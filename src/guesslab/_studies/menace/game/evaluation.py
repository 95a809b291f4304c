"""A machine's chances against another, computed over all positions rather than sampled."""

from guesslab._base.arrays import Array
from guesslab._base.jit import kernel
from guesslab._studies.menace.game.board import FIRST, LOSS, WIN
from guesslab._studies.menace.game.boxes import COLOURS, TOTAL, Machine


@kernel
def outcome_chances(learner: Machine, rival: Machine, seat: int, flow: Array, steps: Array, chances: Array) -> None:
    """Write the learner's chances of each outcome. `flow` is zero before and after.

    Positions are numbered before their successors, so one pass in order pushes all probability from
    the empty board to the games' ends. steps[position] holds its box and, in bit 0, whose turn it is.
    """
    chances[:] = 0.0
    flow[0] = 1.0
    steps[0] = FIRST
    for position in range(len(flow)):
        reached = flow[position]
        if reached == 0.0:
            continue
        flow[position] = 0.0
        box = steps[position] >> 1
        turn = steps[position] & 1
        beads = learner.beads if turn == seat else rival.beads
        moves = learner.moves if turn == seat else rival.moves
        if beads[box, TOTAL] == 0:
            chances[LOSS if turn == seat else WIN] += reached
            continue
        each = reached / beads[box, TOTAL]
        for colour in range(COLOURS):
            if beads[box, colour]:
                step = moves[position, colour]
                share = each * beads[box, colour]
                if step < 0:
                    chances[~(step >> 16) if seat == FIRST else LOSS - ~(step >> 16)] += share
                else:
                    flow[step & 0xFFFF] += share
                    steps[step & 0xFFFF] = (step >> 16) * 2 + 1 - turn
