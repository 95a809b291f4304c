"""What a search found out about an opener."""

from collections.abc import Iterable
from typing import NamedTuple

_STATUSES = ("exact", "budget", "pruned", "impossible")


class OpenerResult(NamedTuple):
    opener: str
    total: int | None
    lower_bound: int | None
    status: str
    tree: str | None  # in the leaderboard form


def best_first(findings: Iterable[OpenerResult]) -> list[OpenerResult]:
    def order(finding: OpenerResult) -> tuple[bool, int, int, int, str]:
        status = _STATUSES.index(finding.status)
        return finding.total is None, finding.total or 0, status, finding.lower_bound or 0, finding.opener

    return sorted(findings, key=order)


def best_total(findings: Iterable[OpenerResult]) -> int | None:
    return min((finding.total for finding in findings if finding.total), default=None)
