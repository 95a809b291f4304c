"""All that is read from one variant's trials. Trials are independent, so every error is across trials."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np
import polars as pl

from guesslab._base.arrays import Array
from guesslab._framework.tables import Tables
from guesslab._studies.menace.game.board import REWARDS, SEATS
from guesslab._studies.menace.game.trials import DIED, LOSS_TO_PERFECT, REWARD, Trainer, TrialSettings

# By policy (baseline, minimax or ceiling), then by seat.
ExactValues = Mapping[str, tuple[Fraction, Fraction]]


def mean_and_error(values: Array, mean: str, error: str | None = None) -> dict[str, pl.Series]:
    """Over the first axis. One trial has no standard error."""
    values = values.reshape(len(values), -1)
    spread = values.std(axis=0, ddof=1) if len(values) > 1 else np.full(values.shape[1], np.nan)
    columns = {mean: values.mean(axis=0), error or f"{mean}_se": spread / np.sqrt(len(values))}
    return {name: pl.Series(column.round(12), nan_to_null=True) for name, column in columns.items()}


def window_means(tallies: Array) -> Array:
    """The mean reward of counts of wins, draws and losses; NaN where there was no game."""
    with np.errstate(invalid="ignore"):
        means: Array = (tallies @ np.array(REWARDS)) / tallies.sum(axis=-1)
    return means


def _for_seating(by_seat: tuple[Fraction, Fraction], seats: str) -> Fraction:
    return sum((by_seat[seat] for seat in SEATS[seats]), Fraction()) / len(SEATS[seats])


def describe_trials(
    settings: TrialSettings, tallies: Array, final: Array, exact: ExactValues, columns: dict[str, Any]
) -> Tables:
    """`final` is [trial, measure], with NaN for what takes the exact policy of a learner that shows none."""
    both = tallies.sum(axis=2)
    first_game = np.arange(tallies.shape[1]) * settings.window + 1
    shares = both.sum(axis=0) / both.sum(axis=(0, 2))[:, None]
    curves = {
        "first_game": first_game,
        "last_game": np.minimum(first_game + settings.window - 1, settings.games),
        **mean_and_error(window_means(both), "mean", "se"),
        **mean_and_error(window_means(tallies[:, :, 0]), "first_seat_mean", "first_seat_se"),
        **mean_and_error(window_means(tallies[:, :, 1]), "second_seat_mean", "second_seat_se"),
        **dict(zip(("win_share", "draw_share", "loss_share"), shares.T, strict=True)),
    }
    values = {name: float(_for_seating(by_seat, settings.seats)) for name, by_seat in exact.items()}
    summary = pl.DataFrame({"trials": [len(final)], **mean_and_error(final[:, REWARD], "final_reward")}).with_columns(
        ceiling=pl.lit(values.get("ceiling"), pl.Float64),
        **mean_and_error(final[:, DIED], "died"),
        **mean_and_error(final[:, LOSS_TO_PERFECT], "loss_to_perfect"),
        baseline=pl.lit(values.get("baseline"), pl.Float64),
        minimax=pl.lit(values.get("minimax"), pl.Float64),
        **{name: pl.lit(value, pl.Int32 if value is None else None) for name, value in columns.items()},
    )
    fractions = [
        (name, seats, str(value), float(value))
        for name, by_seat in exact.items()
        for seats in SEATS
        for value in [_for_seating(by_seat, seats)]
    ]
    trials = {
        "final_reward": final[:, REWARD],
        "loss_to_perfect": pl.Series(final[:, LOSS_TO_PERFECT], nan_to_null=True),
        "died": pl.Series(final[:, DIED], nan_to_null=True) > 0,
    }
    return {
        "menace_summary": summary,
        "menace_curves": pl.DataFrame(curves),
        "menace_exact": pl.DataFrame(
            fractions, {"policy": str, "seats": str, "fraction": str, "value": float}, orient="row"
        ),
        "trials": pl.DataFrame(trials).with_row_index("trial"),
    }


def describe_checkpoints(trainer: Trainer, measures: Array) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "games": trainer.checkpoints,
            **mean_and_error(measures[:, :, REWARD], "reward"),
            **mean_and_error(measures[:, :, LOSS_TO_PERFECT], "loss_to_perfect"),
            **mean_and_error(measures[:, :, LOSS_TO_PERFECT] == 0, "unbeatable"),
            **mean_and_error(1 - measures[:, :, DIED], "alive"),
        }
    )


def count_boxes(trainer: Trainer) -> int:
    return sum(lid.count(".") % 2 != seat for lid in trainer.boxes.boards for seat in SEATS[trainer.settings.seats])


def describe_boxes(trainer: Trainer, numbers: range, finals: Array) -> pl.DataFrame:
    """A row for each colour of each box of each trial."""
    box, colour = np.nonzero(trainer.boxes.squares >= 0)
    return pl.DataFrame(
        {
            "trial": np.repeat(np.array(numbers, np.int32), len(box)),
            "board": pl.Series(trainer.boxes.boards, dtype=pl.Enum(trainer.boxes.boards)).gather(
                np.tile(box, len(numbers))
            ),
            "square": np.tile(trainer.boxes.squares[box, colour].astype(np.int8), len(numbers)),
            "value" if trainer.learns_values else "beads": finals.ravel(),
        }
    )


def describe_openings(trainer: Trainer, final: Array) -> pl.DataFrame:
    """One trial's boxes for its first move, before and after."""
    boxes = describe_boxes(trainer, range(1), final[None]).rename({"beads": "after"})
    before = trainer.initial[:, :-1][trainer.boxes.squares >= 0]
    lids = [trainer.boxes.boards[box] for box in trainer.openings]
    table = boxes.with_columns(pl.col("board").cast(pl.String), before=pl.Series(before))
    return table.filter(pl.col("board").is_in(lids)).select("trial", "board", "square", "before", "after")
