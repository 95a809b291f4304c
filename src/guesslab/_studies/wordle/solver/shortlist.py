"""How many openers a search looks at, and with how much work. The config reads this, so it imports no search."""

from typing import Literal

Shortlist = int | Literal["all", "auto"]

# So many leaders by entropy are solved exactly, whatever their totals.
LEADERS = 10
# The work that `auto` gives to the shards, in one list and mode.
AUTO_WORK = 20_000_000_000
# The work that one call of a command or of the API may do by default: a few seconds' worth.
BUDGET = 1_000_000_000
_SMALLEST_SHARD = 8


def size_of(shortlist: Shortlist) -> int | None:
    """None for every opener."""
    return None if isinstance(shortlist, str) else shortlist


def shard_count(shortlist: Shortlist, most: int) -> int:
    if isinstance(shortlist, str):
        return most
    return min(most, -(-max(shortlist - LEADERS, 0) // _SMALLEST_SHARD))
