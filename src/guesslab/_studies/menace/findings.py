"""The study's findings, in sentences filled from its tables, and published figures beside ours."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from guesslab._base.wording import counted
from guesslab._kit.chapter import Chapter, Comparison
from guesslab._kit.tables import Tables

_PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))
_MOST_DEATHS = 4


def with_error(value: float, error: float | None, form: str = ".3f") -> str:
    return f"{value:{form}}" + ("" if error is None else f" ± {error:{form}}")


def _findings(tables: Tables, config: dict[str, Any]) -> Iterator[str]:
    for (name,), rows in tables["menace_summary"].group_by("experiment", maintain_order=True):
        row, reward = rows.row(0, named=True), ("final_reward", "final_reward_se")
        lead = f"{name}: after {counted(row['games'], 'game')} against {row['opponent']}, {row['learner']} expects"
        if len(rows) > 1:
            best = tables["menace_best"].filter(experiment=name).row(0, named=True)
            row = rows.filter(variant=best["variant"]).row(0, named=True) | best
            uneven = " (their ceilings differ)" if rows["ceiling"].n_unique() > 1 else ""
            tied = len(rows.filter(final_reward=row["final_reward"])) > 1
            lead = f"{name}: of {len(rows)} settings{uneven}, {row['variant']} "
            lead += f"{'ties for' if tied else 'has'} the highest score. On fresh seeds it expects"
            reward = ("fresh_reward", "fresh_reward_se")
        text = f"{lead} {with_error(*(row[key] for key in reward))} a game"
        if row["ceiling"] is not None:
            text += f", where no learning gives {row['baseline']:.3f} and the ceiling is {row['ceiling']:.3f}"
        loss = "under 0.1%" if 0 < row["loss_to_perfect"] < 0.001 else f"{row['loss_to_perfect']:.1%}"
        text += "." if len(rows) > 1 else f". It would lose {loss} of games to a perfect player."
        mortal = rows.filter(pl.col("died") > 0).sort("died", descending=True, maintain_order=True)
        for dead in mortal.head(_MOST_DEATHS).iter_rows(named=True):
            which = f" with {dead['variant']}" if len(rows) > 1 else ""
            text += f" It dies in {with_error(dead['died'], dead['died_se'], '.1%')} of trials{which}."
        yield text + f" In all, {len(mortal)} settings can die." * (len(mortal) > _MOST_DEATHS)


def _comparisons(tables: Tables, config: dict[str, Any]) -> Iterator[Comparison]:
    summary = tables["menace_summary"]
    notebook = _PUBLISHED["notebook"]
    for baseline in summary.filter(opponent="random", seats="alternate")["baseline"].head(1):
        yield Comparison("Reward without learning", f"{baseline:.3f}", notebook["baseline"], notebook["source"])
    michie = summary.filter(
        pl.col("games") >= 200,  # deaths come early, so any longer run estimates the same share
        learner="menace",
        opponent="perfect",
        seats="first",
        symmetry="moves",
        empty_box="resign",
        reinforcement_win=3,
        reinforcement_draw=1,
        reinforcement_loss=-1,
    )
    for boxes in michie["boxes"].head(1):
        yield Comparison(
            "Matchboxes for the first player, with symmetry", str(boxes), notebook["boxes"], notebook["source"]
        )
    for beads, theirs in _PUBLISHED["deaths"]["by_beads"].items():
        for died, error in michie.filter(beads=beads).select("died", "died_se").head(1).iter_rows():
            what = f"Machines that die against perfect play, beads {beads}"
            yield Comparison(what, with_error(died, error, ".1%"), theirs, _PUBLISHED["deaths"]["source"])


CHAPTER = Chapter(
    "menace",
    "MENACE",
    {"menace_summary": "Every variant", "menace_best": "Best settings on fresh seeds", "menace_exact": "Exact values"},
    _findings,
    _comparisons,
)
