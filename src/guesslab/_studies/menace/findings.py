"""MENACE's chapter of the report, in sentences filled from its tables."""

import math
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from guesslab._base.wording import counted
from guesslab._studies.menace.figures.selection import by_experiment, varying
from guesslab._studies.menace.figures.wording import changed_rules, difference, full_name, setting
from guesslab._study.chapter import Block, Chapter, Heading, Paragraph, Row, Table, beside_published, first
from guesslab._study.tables import Tables

_PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))
_NOTEBOOK = {"learner": "menace", "opponent": "random", "seats": "alternate", "symmetry": "none"}
_MICHIE = {"learner": "menace", "opponent": "perfect", "seats": "first", "symmetry": "moves", "empty_box": "resign"}
_MICHIE_BEADS = {"reinforcement_win": 3, "reinforcement_draw": 1, "reinforcement_loss": -1}
_MOST_DEATHS = 4
_GAME = (
    "MENACE is Donald Michie's machine of matchboxes that learns tic-tac-toe (noughts and crosses). Each position has "
    "a box of beads, a colour for each move, and a bead drawn at random picks the move. After a game, the moves played "
    "gain or lose beads by the result. The reward is +3 for a win, +1 for a draw and −1 for a loss. A trial trains "
    "one fresh machine, and a ± is one standard error across trials."
)


def _with_error(value: float, error: float | None, form: str = ".3f") -> str:
    return f"{value:{form}}" + ("" if error is None else f" ± {error:{form}}")


def _figure(row: Row) -> str:
    """An experiment's first figure, of whichever kind."""
    return f"menace_[a-z]+-{row['experiment']}"


def _headline(tables: Tables, config: dict[str, Any]) -> str | Paragraph:
    if "menace_summary" not in tables:
        return "Every learner failed; the leaderboard says why."
    summary = tables["menace_summary"]
    row = first(summary.filter(learner="menace")) or summary.row(0, named=True)
    variants = summary.filter(experiment=row["experiment"]).to_dicts()
    which = difference(row, [key for key in varying(variants) if key not in ("learner", "opponent", "games")])
    learner = "a machine of matchboxes and beads" if row["learner"] == "menace" else setting(row, "learner")
    text = (
        f"After {counted(row['games'], 'game')} of tic-tac-toe {setting(row, 'opponent')}, {learner}"
        f"{f' ({which})' * bool(which)} scores {row['final_reward']:.2f} a game, where a win is 3 and a loss −1."
    )
    if row["ceiling"] is not None:
        text += f" Random moves score {row['baseline']:z.2f}, and the best possible play {row['ceiling']:.2f}."
    return Paragraph(text, _figure(row))


def _body(tables: Tables, config: dict[str, Any]) -> Iterator[Block]:
    if "menace_summary" not in tables:
        return
    summary = tables["menace_summary"]
    experiments = by_experiment(summary.to_dicts())
    alone = summary.filter(pl.len().over("experiment") == 1)
    if row := first(alone.filter(**_NOTEBOOK)):
        yield Heading("The classroom result")
        yield Paragraph(
            "A homework notebook of the course COMPSCI 389 has students build MENACE, train it against a random player "
            f"and plot its learning curve, which should climb above a line at 1.0. {_alone(tables, row)}"
            f"{_limits([row])}",
            _figure(row),
            shown=True,
        )
        yield from _notebook(summary)
        del experiments[row["experiment"]]
    if experiments:
        yield Heading("Further experiments" if row else "The experiments")
    said = {_limits([row])} if row else set()  # many experiments share their limits
    for place, (name, variants) in enumerate(experiments.items()):
        text = _alone(tables, variants[0]) if len(variants) == 1 else _sweep(tables, variants)
        text += _deaths(variants) + _limits(variants) * (_limits(variants) not in said)
        said.add(_limits(variants))
        shown = "learner" in varying(variants) or not (row or place)
        yield Paragraph(f"Experiment “{name}”. {text}", _figure(variants[0]), shown)
    yield _michie(summary)
    yield _every_variant(summary.to_dicts())


def _conditions(variants: list[Row]) -> str:
    """What they share, where it is not the classroom protocol's."""
    row, differing = variants[0], varying(variants)
    seats = ["seats"] * (row["seats"] != "alternate" and "seats" not in differing)
    rules = difference(row, seats + changed_rules(variants))
    games = "training" if "games" in differing else counted(row["games"], "game")
    opponent = "" if "opponent" in differing else f" {setting(row, 'opponent')}"
    return f"{games}{opponent}" + f" ({rules})" * bool(rules)


def _limits(variants: list[Row]) -> str:
    row = variants[0]
    if row["ceiling"] is None or any(other["ceiling"] != row["ceiling"] for other in variants):
        return ""
    return f" Here random moves score {row['baseline']:z.3f}, and no play can beat {row['ceiling']:.3f}, the ceiling."


def _alone(tables: Tables, row: Row) -> str:
    reward = _with_error(row["final_reward"], row["final_reward_se"])
    text = f"After {_conditions([row])}, {setting(row, 'learner')} scores {reward} a game."
    if (loss := row["loss_to_perfect"]) is None:
        return f"{text} That score is the mean of its last games, and not exact."
    points = tables["menace_checkpoints"].filter(experiment=row["experiment"]).tail(2).to_dicts()
    before, last = points[0], points[-1]
    if last["reward_se"] and last["reward"] - before["reward"] > 2 * math.hypot(before["reward_se"], last["reward_se"]):
        text += f" It was still improving: at {counted(before['games'], 'game')} it scored {before['reward']:.3f}."
    return f"{text} It would lose {'under 0.1%' if 0 < loss < 0.001 else f'{loss:.1%}'} of games to a perfect player."


def _sweep(tables: Tables, variants: list[Row]) -> str:
    keys, ranked = varying(variants), sorted(variants, key=lambda row: -row["final_reward"])
    best, worst = ranked[0], ranked[-1]
    if "menace_best" in tables and (fresh := first(tables["menace_best"].filter(experiment=best["experiment"]))):
        best = next(row for row in variants if row["variant"] == fresh["variant"]) | fresh
    shared = "" if "learner" in keys else f" of {setting(best, 'learner')}"
    tied = "ties for" if ranked[1]["final_reward"] == best["final_reward"] else "has"
    text = (
        f"Of {len(variants):,} variants{shared}, after {_conditions(variants)}, “{difference(best, keys)}” {tied} the "
        f"highest score, {_with_error(best['final_reward'], best['final_reward_se'])} a game"
    )
    if "fresh_reward" in best:
        text += f" ({_with_error(best['fresh_reward'], best['fresh_reward_se'])} when trained again on fresh seeds)"
    if worst["final_reward"] < best["final_reward"]:
        lowest = _with_error(worst["final_reward"], worst["final_reward_se"])
        text += f", and “{difference(worst, keys)}” the lowest, {lowest}"
    uneven = len({row["ceiling"] for row in variants}) > 1
    return f"{text}." + " Their ceilings differ, so they do not play the same game." * uneven


def _deaths(variants: list[Row]) -> str:
    mortal = sorted((row for row in variants if row["died"]), key=lambda row: -row["died"])
    shares = [
        f"{_with_error(row['died'], row['died_se'], '.1%')} of trials"
        + f" with {difference(row, varying(variants))}" * (len(variants) > 1)
        for row in mortal[:_MOST_DEATHS]
    ]
    more = f" In all, {len(mortal)} variants can die." * (len(mortal) > _MOST_DEATHS)
    return f" The machine dies, its first box empty, in {', and in '.join(shares)}.{more}" * bool(mortal)


def _notebook(summary: pl.DataFrame) -> Iterator[Table]:
    notebook = _PUBLISHED["notebook"]
    rows = [("Reward without learning", f"{summary.filter(**_NOTEBOOK)['baseline'][0]:.3f}", notebook["baseline"])]
    for boxes in summary.filter(learner="menace", seats="first", symmetry="moves")["boxes"].head(1):
        rows.append(("Matchboxes for the first player, with symmetry", str(boxes), notebook["boxes"]))
    yield beside_published(rows, "menace_summary", notebook["source"])


def _michie(summary: pl.DataFrame) -> Table:
    # Deaths come early, so any longer run estimates the same share.
    machines = [
        row for row in summary.to_dicts() if row["games"] >= 200 and (_MICHIE | _MICHIE_BEADS).items() <= row.items()
    ]
    by_beads = {row["beads"]: _with_error(row["died"], row["died_se"], ".1%") for row in reversed(machines)}
    rows = [
        (f"Machines that die against perfect play, with {beads} beads", by_beads[beads], theirs)
        for beads, theirs in _PUBLISHED["deaths"]["by_beads"].items()
        if beads in by_beads
    ]
    return beside_published(rows, "menace_summary", _PUBLISHED["deaths"]["source"])


def _every_variant(variants: list[Row]) -> Table:
    rows = [
        {
            "Variant": full_name(row, variants),
            "Final reward": row["final_reward"],
            "Standard error": row["final_reward_se"],
            "Ceiling": row["ceiling"],
            "Games": row["games"],
            "Trials": row["trials"],
            "Share that died": row["died"],
            "Share of games lost to perfect play": row["loss_to_perfect"],
        }
        for row in variants
    ]
    return Table("Every variant", pl.DataFrame(rows, infer_schema_length=None), "menace_summary")


CHAPTER = Chapter("MENACE", _headline, _GAME, _body)
