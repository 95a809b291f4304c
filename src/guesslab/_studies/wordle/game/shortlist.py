"""Which openers a search looks at, and in which groups."""

from collections.abc import Sequence

# The leading openers get exact costs. The others need only be proven no better than the best of those.
SOLVED_EXACTLY = 10
SHARDS = 16
_SMALLEST_SHARD = 8


def shard_count(shortlist: int | str, most: int = SHARDS) -> int:
    if isinstance(shortlist, str):
        return most
    return min(most, -(-max(shortlist - SOLVED_EXACTLY, 0) // _SMALLEST_SHARD))


def shard_of(ranked: Sequence[int], words: Sequence[str], shortlist: int | str, shard: int, shards: int) -> list[int]:
    """One share of the shortlist beyond its leaders, in order of rank.

    Openers with the same letters make many of the same classes, so they share a shard and its memo.
    """
    rest = list(ranked[SOLVED_EXACTLY : shortlist if isinstance(shortlist, int) else None])
    alike = sorted(rest, key=lambda guess: (sorted(words[guess]), guess))
    chosen = set(alike[len(alike) * shard // shards : len(alike) * (shard + 1) // shards])
    return [guess for guess in rest if guess in chosen]
