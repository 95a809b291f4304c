"""Whole numbers for the replies to every pair of words, equal where the replies are equal.

A user's process imports this, so it loads little.
"""

import numbers
from array import array
from collections import Counter
from collections.abc import Callable, Hashable, MutableSequence, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from guesslab._base import limits
from guesslab._base.arrays import Array
from guesslab._base.errors import GuesslabError
from guesslab._engine.lists import WordLists
from guesslab._usercode.messages import FaultError, shortened

if TYPE_CHECKING:
    from guesslab._usercode.host import Host

Rows = Callable[[Sequence[str], Sequence[str]], Array]  # from guesses and secrets to numbers as [guess, secret]
_PAIRS_AT_ONCE = 250_000


def check_size(lists: WordLists, built_in: bool) -> None:
    pairs = len(lists.guesses) * len(lists.answers)
    most = limits.BUILT_IN_REPLY_PAIRS if built_in else limits.REPLY_FUNCTION_PAIRS
    if pairs > most or len(lists.answers) > limits.ANSWERS:
        raise GuesslabError(
            f"{len(lists.guesses):,} guesses × {len(lists.answers):,} answers are {pairs:,} pairs; the limit for "
            f"{'a built-in reply' if built_in else 'a reply function'} is {most:,}"
        )


def all_rows(lists: WordLists, rows: Rows, progress: Callable[[float, str], None]) -> Array:
    step = max(_PAIRS_AT_ONCE // len(lists.answers), 1)
    parts = []
    for start in range(0, len(lists.guesses), step):
        progress(start / len(lists.guesses), "replies")
        part = rows(lists.guesses[start : start + step], lists.answers)
        parts.append(part.astype(np.min_scalar_type(part.max())))
    return np.concatenate(parts)


def built_in_rows(name: str, lists: WordLists) -> Rows:
    """A word is a set of tokens: each symbol with its place, and each with the number of its copies before it."""
    in_place = _common_tokens(lists, enumerate)
    shared = _common_tokens(lists, lambda word: [(s, copy) for s, n in Counter(word).items() for copy in range(n)])

    def rows(guesses: Sequence[str], _: Sequence[str]) -> Array:
        both = shared(guesses)
        return both if name == "shared" else both * (both + 1) // 2 + in_place(guesses)

    return rows


def _common_tokens(lists: WordLists, tokens_of: Callable[[str], Any]) -> Callable[[Sequence[str]], Array]:
    """A function that counts, as [guess, answer], the tokens that both have."""
    known: dict[Hashable, int] = {}
    longest = max(map(len, lists.guesses))
    tokens = np.full((len(lists.guesses), longest), -1, np.int32)
    for row, word in zip(tokens, lists.guesses, strict=True):
        row[: len(word)] = [known.setdefault(token, len(known)) for token in tokens_of(word)]
    tokens = tokens.astype(np.min_scalar_type(-len(known) - 2))
    secrets = np.ascontiguousarray(tokens[[lists.numbers[word] for word in lists.answers]].T)
    secrets[secrets < 0] = -2

    def count(guesses: Sequence[str]) -> Array:
        common = np.zeros((len(guesses), len(lists.answers)), np.min_scalar_type(longest * (longest + 1)))
        for ours in tokens[[lists.numbers[word] for word in guesses]].T:
            for theirs in secrets:
                common += ours[:, None] == theirs
        return common

    return count


class ReplyFunction:
    """Checks what a user's function returns. `pair[0]` counts the pairs of a call of `rows`, to place a fault."""

    def __init__(self, function: Callable[[str, str], Any], pair: MutableSequence[int] | memoryview) -> None:
        self._function = function
        self._pair = pair
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, guess: str, secret: str) -> Hashable:
        return _plain(self._function(guess, secret), guess, secret)

    def rows(self, guesses: Sequence[str], secrets: Sequence[str]) -> bytes:
        """Each pair is asked twice, the second time after its guess's other pairs."""
        function, pair, known = self._function, self._pair, self._numbers
        found = array("i")
        for guess in guesses:
            if len(known) > limits.ANSWERS:  # only one guess's numbers are ever compared
                known.clear()
            start = len(found)
            for again in (False, True):
                for place, secret in enumerate(secrets, start):
                    pair[0] = place
                    reply = function(guess, secret)
                    try:
                        number = known[reply]
                    except (KeyError, TypeError):
                        number = known.setdefault(_plain(reply, guess, secret), len(known))
                    if not again:
                        found.append(number)
                    elif number != found[place]:
                        first, second = (shortened(repr(each)) for each in (list(known)[found[place]], reply))
                        raise FaultError(f"returned first {first} and then {second} {for_pair(guess, secret)}")
        return found.tobytes()


def for_pair(guess: str, secret: str) -> str:
    return f"for the guess {guess!r} and the secret {secret!r}"


def pair_at(place: int, guesses: Sequence[str], secrets: Sequence[str]) -> str:
    return for_pair(guesses[place // len(secrets)], secrets[place % len(secrets)])


def _plain(reply: Any, guess: str, secret: str) -> Hashable:
    if reply is None:
        return None
    if isinstance(reply, bool | np.bool_):
        return bool(reply)
    if isinstance(reply, numbers.Integral):
        return int(reply)
    if isinstance(reply, str):
        return str.__str__(reply)
    if isinstance(reply, tuple):
        return tuple(_plain(part, guess, secret) for part in reply)
    raise FaultError(
        f"returned the {type(reply).__name__} {shortened(repr(reply))} {for_pair(guess, secret)}. "
        "A reply is None, a boolean, an integer, a string or a tuple of those"
    )


def load_function(host: "Host") -> None:
    """This and the next two run in the user's process. The rules of a game do not depend on the run's seed."""
    host.load(0)
    host.target = ReplyFunction(host.target, host.heartbeat)


def ask_rows(host: "Host", guesses: Sequence[str], secrets: Sequence[str]) -> bytes:
    return bytes(host.target.rows(guesses, secrets))


def ask_one(host: "Host", guess: str, secret: str) -> Any:
    return host.target(guess, secret)
