"""What a search found out about each opener, and what follows from all of them together."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from math import inf
from typing import NamedTuple

from guesslab._base.verdict import Verdict

_STATUSES = ("exact", "budget", "pruned", "impossible")


class OpenerResult(NamedTuple):
    opener: str
    total: int | None
    lower_bound: int | None  # None if it is impossible
    status: str
    tree: str | None = None  # in the leaderboard form; most openers need none

    @property
    def proven(self) -> bool:
        return self.status == "exact"

    @property
    def unsettled(self) -> bool:
        return self.status == "budget"

    @property
    def worst_case(self) -> int | None:
        return max(game.count(",") for game in self.tree.splitlines()) + 1 if self.tree else None


def best_first(results: Iterable[OpenerResult]) -> list[OpenerResult]:
    """By total, and then by worst case. A bound is no estimate, so those without a total go by the alphabet."""

    def order(result: OpenerResult) -> tuple[float, int, float, str]:
        return result.total or inf, _STATUSES.index(result.status), result.worst_case or inf, result.opener

    return sorted(results, key=order)


def verdict_of(results: Collection[OpenerResult], allowed: int, certified: bool = False) -> Verdict:
    """`allowed` is the number of words in the game. A sequence is no further word."""
    words = sum("," not in result.opener for result in results)
    return Verdict(
        total=min((result.total for result in results if result.total), default=None),
        lower_bound=min((result.lower_bound for result in results if result.lower_bound is not None), default=None),
        searched=len(results),
        left_out=allowed - words,
        certified=certified,
    )


def proven_ranks(results: Collection[OpenerResult]) -> dict[str, int]:
    """One more than the number of openers with a smaller total, wherever every opener is known to be smaller or not."""
    totals = sorted(result.total for result in results if result.total)
    ranges = {(result.lower_bound, result.total or inf) for result in results if not result.proven}
    in_doubt = {total for total in set(totals) for low, high in ranges if low is not None and low < total <= high}
    return {
        result.opener: 1 + bisect_left(totals, result.total)
        for result in results
        if result.total and result.proven and result.total not in in_doubt
    }
