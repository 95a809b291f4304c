"""From one contest's scores and failures to its rows of the leaderboard."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from guesslab._study.results import Score


class Entrant(NamedTuple):
    stem: str  # its name where no other row has that
    failure: Mapping[str, str] | None


def rank(scores: Sequence[Score], entrants: Mapping[str, Entrant], higher_is_better: bool) -> list[dict[str, Any]]:
    """Best first, and failures last. Built-in players and bounds are marks, which take no entrant's place."""
    sign = -1 if higher_is_better else 1
    field = [score for score in scores if score.name in entrants and not score.bound]
    rows = []
    for score in sorted(scores, key=lambda score: (sign * score.score, not score.bound, score in field, score.name)):
        kind = "entry" if score in field else "bound" if score.bound else "built-in"
        row = {"entry": score.name, "score": score.score, "se": score.se, "message": score.message or None}
        rows.append(row | {"status": "ok", "kind": kind} | (_places(score, field, sign) if kind == "entry" else {}))
    rows += [{"entry": name, "kind": "entry", **failure} for name, (_, failure) in entrants.items() if failure]
    wanted = [entrants[str(row["entry"])].stem if row["kind"] == "entry" else row["entry"] for row in rows]
    claims = Counter(wanted)
    return [row | {"entry": name} if claims[name] == 1 else row for row, name in zip(rows, wanted, strict=True)]


def _places(own: Score, field: Sequence[Score], sign: int) -> dict[str, int]:
    """Ties share a rank. A difference within two of its standard errors leaves the order of two entries open."""
    others = [other for other in field if other is not own]
    leads = [(sign * (own.score - other.score), 2 * math.hypot(own.se or 0, other.se or 0)) for other in others]
    return {
        "rank": 1 + sum(lead > 0 for lead, _ in leads),
        "best_rank": 1 + sum(lead > margin for lead, margin in leads),
        "worst_rank": 1 + sum(lead > 0 or -lead < margin for lead, margin in leads),
    }
