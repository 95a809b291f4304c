"""Statistics of a cost for each word, for either word game."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate

import numpy as np
import polars as pl

from guesslab._base.arrays import Array

HARDEST = 20
_BRANCHES = (6, 3)


def p80(costs: Array, weights: Array | None = None) -> int:
    """The smallest cost that covers at least 80%."""
    covered = np.cumsum(np.bincount(costs, weights))
    return int(np.argmax(5 * covered >= 4 * covered[-1]))


def distribution(costs: Array, unit: str, weights: Array | None = None) -> pl.DataFrame:
    words = np.bincount(costs)
    columns = {unit: np.arange(len(words)), "words": words, "share_solved": np.cumsum(words) / len(costs)}
    if weights is not None:
        covered = np.cumsum(np.bincount(costs, weights))
        columns["weighted_share_solved"] = covered / covered[-1]
    return pl.DataFrame(columns)


def paired(costs: Array, without_heuristic: Array) -> pl.DataFrame:
    change = costs - without_heuristic
    counts = {"better": change < 0, "equal": change == 0, "worse": change > 0}
    row = {name: int(chosen.sum()) for name, chosen in counts.items()}
    return pl.DataFrame([{**row, "mean_difference": int(change.sum()) / len(change)}])


def threshold_curve(plain: int, changes: Mapping[int, int], weight: int) -> pl.DataFrame:
    """A row for threshold 0, and one for each threshold whose total differs from that of the one before."""
    steps = sorted((threshold, change) for threshold, change in changes.items() if change)
    totals = list(accumulate([plain, *(change for _, change in steps)]))
    thresholds = [0, *(threshold for threshold, _ in steps)]
    return pl.DataFrame({"threshold": thresholds, "total": totals, "mean": [total / weight for total in totals]})


def hardest(games: pl.DataFrame, unit: str) -> pl.DataFrame:
    return games.sort(unit, descending=True, maintain_order=True).head(HARDEST).with_row_index("rank", 1)


def tree_top(
    games: Mapping[str, Sequence[str]], reply: Callable[[str, str], str], weights: Mapping[str, int] | None = None
) -> pl.DataFrame:
    """The largest branches of a tree's first levels, from each secret's moves. Size and means go by weight."""
    weight = weights or dict.fromkeys(games, 1)
    rows: list[dict[str, object]] = []

    def weight_of(secrets: list[str]) -> int:
        return sum(weight[secret] for secret in secrets)

    def visit(secrets: list[str], depth: int, parent: int | None, last_reply: str | None) -> None:
        move = games[secrets[0]][depth]
        node = len(rows)
        classes = defaultdict(list)
        for secret in secrets:
            classes[reply(move, secret)].append(secret)
        place = {"node": node, "parent": parent, "depth": depth, "reply": last_reply, "move": move}
        mean_cost = sum(len(games[secret]) * weight[secret] for secret in secrets) / weight_of(secrets)
        rows.append(place | {"candidates": len(secrets), "classes": len(classes), "mean_cost": mean_cost})
        if depth < len(_BRANCHES):
            going_on = [(name, part) for name, part in classes.items() if len(games[part[0]]) > depth + 1]
            for name, part in sorted(going_on, key=lambda item: -weight_of(item[1]))[: _BRANCHES[depth]]:
                visit(part, depth + 1, node, name)

    visit(list(games), 0, None, None)
    return pl.DataFrame(rows, schema_overrides={"parent": pl.Int64, "reply": pl.String})


def tree_check(file: str, games: int, total: int) -> pl.DataFrame:
    """The record that the plain checker accepted an exported tree."""
    return pl.DataFrame([{"file": file, "games_replayed": games, "total": total}])
