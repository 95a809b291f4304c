"""Exact expected rewards against a fixed opponent, as fractions."""

from fractions import Fraction
from functools import cache

from guesslab._studies.menace.game.board import EMPTY, REWARDS, children, for_seat, mover, outcome
from guesslab._studies.menace.game.players import Policy


def expected_reward(player: Policy | None, opponent: Policy, seat: int) -> Fraction:
    """A fixed player's expected reward, or with None the best response's: the ceiling."""

    @cache
    def value(board: str) -> Fraction:
        result = outcome(board)
        if result is not None:
            return Fraction(REWARDS[for_seat(result, seat)])
        policy, after = (player if mover(board) == seat else opponent), children(board)
        if policy is None:
            return max(map(value, after.values()))
        return sum((p * value(after[square]) for square, p in policy[board].items()), Fraction())

    return value(EMPTY)
