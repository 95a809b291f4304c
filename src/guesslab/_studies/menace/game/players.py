"""Fixed players, each a table of exact move probabilities, and exact expected rewards against them."""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from guesslab._base.errors import GuesslabError
from guesslab._studies.menace.game.board import EMPTY, REWARDS, children, for_seat, minimax, mover, outcome, positions

Policy = dict[str, dict[int, Fraction]]


def _uniform(squares: list[int]) -> dict[int, Fraction]:
    return dict.fromkeys(squares, Fraction(1, len(squares)))


def _open_boards() -> list[str]:
    return [board for board in positions() if children(board)]


@cache
def random_player() -> Policy:
    return {board: _uniform(list(children(board))) for board in _open_boards()}


@cache
def perfect_player() -> Policy:
    """Uniform among the minimax moves."""
    return {
        board: _uniform([square for square, child in children(board).items() if minimax(child) == minimax(board)])
        for board in _open_boards()
    }


def noisy_player(noise: float) -> Policy:
    slip = Fraction(str(noise))
    perfect = perfect_player()
    return {
        board: {square: slip * p + (1 - slip) * perfect[board].get(square, 0) for square, p in moves.items()}
        for board, moves in random_player().items()
    }


def built_in_opponent(name: str, noise: float) -> Policy | None:
    """None for a second MENACE, which changes as it plays."""
    if name == "menace":
        return None
    if name == "noisy":
        return noisy_player(noise)
    return perfect_player() if name == "perfect" else random_player()


def tabulate(function: Callable[[str], Any], name: str) -> Policy:
    """Ask a user's opponent once about each position that offers a choice."""
    policy = dict(random_player())
    for board in policy:
        if len(children(board)) > 1:
            answer = function(board)
            try:
                policy[board] = _probabilities(answer, board)
            except (TypeError, ValueError, OverflowError) as error:
                raise GuesslabError(f"{name} returned {answer!r} on board '{board}': {error}") from None
    return policy


def _probabilities(answer: Any, board: str) -> dict[int, Fraction]:
    if not isinstance(answer, Mapping):
        listed = list(answer) if isinstance(answer, Iterable) else []
        if len(listed) != 9:
            raise ValueError("expected a mapping from squares 0 to 8 to probabilities, or nine probabilities")
        answer = dict(enumerate(listed))
    # 1/3 written as a float should still give exact thirds.
    chances = {square: Fraction(float(p)).limit_denominator(10**9) for square, p in answer.items() if p}
    for square, chance in chances.items():
        if square not in children(board):
            raise ValueError(f"square {square!r} is not free")
        if chance < 0:
            raise ValueError("a probability is negative")
    total = sum(chances.values())
    if not math.isclose(total, 1, abs_tol=1e-6):
        raise ValueError(f"the probabilities add up to {float(total):g}, not 1")
    return {int(square): chance / total for square, chance in chances.items()}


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
