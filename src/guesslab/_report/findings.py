"""Each study's findings, in sentences filled from its tables."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from guesslab._base.wording import counted
from guesslab._kit.tables import Tables

Row = dict[str, Any]
_MOST_DEATHS = 4


def _first(table: pl.DataFrame) -> Row | None:
    return table.row(0, named=True) if len(table) else None


def _featured(table: pl.DataFrame, wanted: int) -> Row | None:
    """The first row whose threshold is nearest to the one that the figures show."""
    heuristic = table.filter(pl.col("threshold") > 0)
    return _first(heuristic.sort((pl.col("threshold") - wanted).abs(), "threshold", maintain_order=True))


def _paired(pairs: pl.DataFrame, thing: str, **arm: Any) -> str:
    row = pairs.filter(**arm).row(0, named=True)
    return f"it helps {counted(row['better'], thing)}, hurts {row['worse']:,} and leaves {row['equal']:,} as they were"


def letters(tables: Tables, config: dict[str, Any]) -> Iterator[str]:
    for (corpus,), rows in tables["letters_summary"].group_by("corpus", maintain_order=True):
        on = _featured(rows, config["letters"]["featured_threshold"])
        if on and (off := _first(rows.filter(strategy=on["strategy"], threshold=0))):
            arm = {key: on[key] for key in ("corpus", "strategy", "threshold")}
            yield (
                f"On {corpus} ({counted(on['words'], 'word')}), {on['strategy']} solves 80% of words within "
                f"{counted(off['p80'], 'question')}, and within {on['p80']} with the heuristic below "
                f"{on['threshold']} candidates: {_paired(tables['letters_paired'], 'word', **arm)}."
            )
        if best := _first(rows.filter(strategy="optimal")):
            bound = best["lower_bound"] / best["words"]
            yield (
                f"The proven optimum for {corpus} is {best['total']:,} questions, or {best['mean']:.3f} a word."
                if best["proven"]
                else f"The optimum for {corpus} is not proven within the work budget: it lies between {bound:.3f} "
                f"questions a word and the best tree's {best['mean']:.3f}."
            )
        if rival := _first(rows.filter(pl.col("strategy") != "optimal").sort("total", maintain_order=True)):
            gap = f" ({rival['gap']:+,} in total against that tree)" if best else ""
            heuristic = f" with threshold {rival['threshold']}" if rival["threshold"] else ""
            yield f"The best heuristic on {corpus} is {rival['strategy']}{heuristic}, at {rival['mean']:.3f}{gap}."


def wordle(tables: Tables, config: dict[str, Any]) -> Iterator[str]:
    cap = config["wordle"]["max_guesses"]
    for (name,), arms in tables["wordle_summary"].group_by("list", maintain_order=True):
        top = tables["wordle_openers"].filter(list=name).row(0, named=True)
        yield f"On the {name} list, the most informative opener is {top['word']}, with {top['entropy']:.2f} bits."
        for (mode,), rows in arms.group_by("mode", maintain_order=True):
            searched = tables["wordle_optimal"].filter(list=name, mode=mode) if "wordle_optimal" in tables else None
            sentences = [] if searched is None else [_wordle_optimum(searched, rows, cap)]
            greedy = rows.filter(pl.col("strategy") != "optimal")
            if rival := _first(greedy.filter(over_cap=0).sort("total", maintain_order=True)):
                gap = "" if rival["gap"] is None else f" ({rival['gap']:+,})"
                heuristic = f" with threshold {rival['threshold']}" if rival["threshold"] else ""
                sentences.append(
                    f"The best heuristic that keeps the cap is {rival['strategy']}{heuristic} from {rival['opener']}, "
                    f"with {rival['total']:,}{gap}."
                )
            elif len(greedy):
                sentences.append(f"Every heuristic breaks the cap of {counted(cap, 'guess')}.")
            yield f"{name}, {mode} mode. {' '.join(sentences)}"
        if on := _featured(arms, config["wordle"]["featured_threshold"]):
            arm = {key: on[key] for key in ("list", "mode", "strategy", "opener", "auto", "threshold")}
            yield (
                f"{name}, {on['mode']} mode. The heuristic below {on['threshold']} candidates, for "
                f"{on['strategy']} from {on['opener']}: {_paired(tables['wordle_paired'], 'answer', **arm)}."
            )


def _wordle_optimum(searched: pl.DataFrame, arms: pl.DataFrame, cap: int) -> str:
    best, arm = searched.row(0, named=True), arms.filter(strategy="optimal").row(0, named=True)
    scope = f"{len(searched):,} of {arm['openers_allowed']:,} openers searched"
    if len(searched) == arm["openers_allowed"]:
        scope = f"all {len(searched):,} openers"
    open_cases = len(searched.filter(status="budget"))
    caveat = f" The work budget ran out for {open_cases:,} of them." if open_cases else ""
    if best["total"] is None:
        verdict = "no tree was found within" if open_cases else "none can solve every answer within"
        return f"With {scope}, {verdict} {counted(cap, 'guess')}.{caveat}"
    return (
        f"With {scope}, the best is {best['opener']}: {best['total']:,} guesses, or "
        f"{best['total'] / arm['answers']:.4f} a game, {'proven' if best['proven'] else 'not proven'} optimal for "
        f"that opener.{caveat}"
    )


def with_error(value: float, error: float | None, form: str = ".3f") -> str:
    return f"{value:{form}}" + ("" if error is None else f" ± {error:{form}}")


def menace(tables: Tables, config: dict[str, Any]) -> Iterator[str]:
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
