"""The built-in replies in plain Python. Trees are replayed by these, and the fast matrices are tested against them."""

from collections.abc import Callable, Hashable


def shared(guess: str, secret: str) -> int:
    return sum(min(guess.count(symbol), secret.count(symbol)) for symbol in set(guess))


def pegs(guess: str, secret: str) -> tuple[int, int]:
    in_place = sum(played == wanted for played, wanted in zip(guess, secret, strict=False))
    return in_place, shared(guess, secret) - in_place


REPLIES: dict[str, Callable[[str, str], Hashable]] = {"pegs": pegs, "shared": shared}
