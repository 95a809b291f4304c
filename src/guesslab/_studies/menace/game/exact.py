"""Exact expected rewards against a fixed opponent, as fractions."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache

from guesslab._studies.menace.game.board import EMPTY, REWARDS, children, for_seat, mover, outcome
from guesslab._studies.menace.game.players import Policy


def expected_reward(player: Policy | None, opponent: Policy, seat: int) -> Fraction:
    """A fixed player's expected reward, or with None the best response's: the ceiling."""
    return _values(player, opponent, seat)(EMPTY)


def best_squares(opponent: Policy, board: str) -> list[int]:
    """The moves with the highest expected reward against this opponent, with the best play afterwards."""
    value = _values(None, opponent, mover(board))
    return [square for square, child in children(board).items() if value(child) == value(board)]


def _values(player: Policy | None, opponent: Policy, seat: int) -> Callable[[str], Fraction]:
    @cache
    def value(board: str) -> Fraction:
        result = outcome(board)
        if result is not None:
            return Fraction(REWARDS[for_seat(result, seat)])
        policy = player if mover(board) == seat else opponent
        after = children(board)
        if policy is None:
            return max(map(value, after.values()))
        # Over one denominator, since Fraction would reduce after every product and sum.
        pairs = [(chance, value(after[square])) for square, chance in policy[board].items()]
        terms = [(p.numerator * v.numerator, p.denominator * v.denominator) for p, v in pairs]
        common = math.lcm(*(below for _, below in terms))
        return Fraction(sum(above * (common // below) for above, below in terms), common)

    return value
