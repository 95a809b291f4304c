"""The terms of a search of openers, and what it found. The config and the report read this, so it imports no search."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from math import inf
from typing import Any, Literal, NamedTuple, Self

from guesslab._base.verdict import Verdict
from guesslab._engine.lists import Opening

Shortlist = int | Literal["all", "auto"]

# So many leaders by entropy are solved exactly, whatever their totals.
LEADERS = 10
# The work that `auto` gives to the shards, in one game.
AUTO_WORK = 20_000_000_000
# The work that one call of a command or of the API may do by default: a few seconds' worth.
BUDGET = 1_000_000_000
# The work that the pipeline gives to each opener of a shortlist by default.
OPENER_BUDGET = 500_000_000
_SMALLEST_SHARD = 8
COLUMNS = {"opener": str, "total": int, "lower_bound": int, "proven": bool, "status": str, "rank": int}
_STATUSES = ("exact", "budget", "pruned", "impossible")


class Terms(NamedTuple):
    """All that decides a search's results, beside the game."""

    cap: int | None = 6
    shortlist: Shortlist = "auto"
    ranked: int = 1  # so many of the best openers get their exact totals
    budget: int | None = None  # work for each opener
    auto_work: int | None = AUTO_WORK  # for all shards together, if the shortlist is `auto`
    charging: bool = False  # as for `Solver`: the totals are then the values of first moves, and have no trees


def size_of(shortlist: Shortlist) -> int | None:
    """None for every opener."""
    return None if isinstance(shortlist, str) else shortlist


def shard_count(shortlist: Shortlist, most: int) -> int:
    if isinstance(shortlist, str):
        return most
    return min(most, -(-max(shortlist - LEADERS, 0) // _SMALLEST_SHARD))


class OpenerResult(NamedTuple):
    opening: Opening
    total: int | None
    lower_bound: int | None  # None if it is impossible
    status: str
    tree: list[list[str]] | None = None  # each answer's guesses; most openers need none

    @classmethod
    def of(cls, opener: str, *others: Any) -> Self:
        """From the columns of a table."""
        return cls(Opening.of(opener), *others)

    @property
    def opener(self) -> str:
        return str(self.opening)

    @property
    def proven(self) -> bool:
        return self.status == "exact"

    @property
    def unsettled(self) -> bool:
        return self.status == "budget"

    @property
    def worst_case(self) -> int | None:
        return max(map(len, self.tree)) if self.tree else None


def best_first(results: Iterable[OpenerResult]) -> list[OpenerResult]:
    """By total, and then by worst case. A bound is no estimate, so those without a total go by the alphabet."""

    def order(result: OpenerResult) -> tuple[float, int, float, str]:
        return result.total or inf, _STATUSES.index(result.status), result.worst_case or inf, result.opener

    return sorted(results, key=order)


def verdict_of(results: Collection[OpenerResult], allowed: int, certified: bool = False) -> Verdict:
    """`allowed` is the number of words in the game. A sequence is no further word."""
    words = sum(not result.opening.is_sequence for result in results)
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


def rows_of(results: Collection[OpenerResult]) -> list[tuple[object, ...]]:
    """The values of COLUMNS."""
    ranks = proven_ranks(results)
    return [(r.opener, r.total, r.lower_bound, r.proven, r.status, ranks.get(r.opener)) for r in results]
