"""A variant is a row of the summary. These tell its settings from those of others."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the config reads this module, and must not wait for Polars
    from guesslab._framework.tables import Row

SETTINGS = (
    *("learner", "opponent", "noise", "seats", "beads", "symmetry", "empty_box"),
    *("reinforcement_win", "reinforcement_draw", "reinforcement_loss"),
    *("step_size", "exploration", "initial_value", "games", "window", "trials", "checkpoints"),
)
MEASURING = ("window", "trials", "checkpoints")  # these change how a learner is observed, not how it learns
# The rules of the boxes in the classroom protocol, which are the config's defaults.
CLASSROOM_RULES: Row = {
    **{"beads": 3, "symmetry": "none", "empty_box": "keep-last"},
    **{"reinforcement_win": 3, "reinforcement_draw": 1, "reinforcement_loss": -1},
}
MOST_SUBMISSIONS = 3  # in a figure


def varying(variants: list[Row]) -> list[str]:
    return [key for key in SETTINGS if len({row[key] for row in variants}) > 1]


def by_experiment(variants: list[Row]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in variants:
        groups.setdefault(row["experiment"], []).append(row)
    return groups
