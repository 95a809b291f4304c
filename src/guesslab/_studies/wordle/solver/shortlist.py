"""How many openers a search looks at, and in how many groups."""

from typing import Literal

Shortlist = int | Literal["all", "auto"]

# The leading openers get exact costs. The others need only be proven no better than the best of those.
SOLVED_EXACTLY = 10
# The work that `auto` gives to those others, in one list and mode.
AUTO_WORK = 20_000_000_000
_SMALLEST_SHARD = 8


def size_of(shortlist: Shortlist) -> int | None:
    """None for every opener."""
    return None if isinstance(shortlist, str) else shortlist


def allowance_of(shortlist: Shortlist, shards: int) -> int | None:
    """The work of one shard."""
    return AUTO_WORK // shards if shortlist == "auto" else None


def shard_count(shortlist: Shortlist, most: int) -> int:
    if isinstance(shortlist, str):
        return most
    return min(most, -(-max(shortlist - SOLVED_EXACTLY, 0) // _SMALLEST_SHARD))
