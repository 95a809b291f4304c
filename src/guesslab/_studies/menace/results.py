"""MENACE's results: its variants, and what a comparison of them may claim."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import ClassVar

import polars as pl

from guesslab._base.wording import counted, listed, sentences
from guesslab._framework.means import is_clear, mean_and_error
from guesslab._framework.results import Arm, Results, Score
from guesslab._framework.tables import Row, Tables
from guesslab._studies.menace.variants import MEASURING, by_experiment, varying
from guesslab._studies.menace.wording import changed_rules, difference, key_in_words, with_error

_PAIRED = {"experiment": str, "variant": str, "best": str, "difference": float, "se": float}
_CLASSROOM = {"learner": "menace", "opponent": "random", "seats": "alternate"}
# No grid can go beyond these.
_LIMITS = {("beads", 1), *product(("noise", "exploration"), (0, 1)), ("step_size", 1)}


@dataclass(frozen=True, eq=False)
class MenaceArm(Arm):
    KEY = ("experiment", "variant")


class MenaceResults(Results[MenaceArm]):
    SUMMARY = "menace_summary"
    ARM = MenaceArm
    COMPARED = ("final_reward", "died")
    DRAWN: ClassVar = {"final_reward": "Final reward a game"}
    MEASURE = "reward a game in the last window"
    HIGHER_IS_BETTER = True
    ALSO_READS = ("trials",)

    @property
    def variants(self) -> list[Row]:
        return [arm.row for arm in self.arms]

    @property
    def classroom(self) -> Row | None:
        """The first experiment without a sweep that follows the classroom protocol."""
        alone = (rows[0] for rows in by_experiment(self.variants).values() if len(rows) == 1)
        return next((row for row in alone if _CLASSROOM.items() <= row.items() and not changed_rules([row])), None)

    def finished(self) -> Tables:
        """Each artefact tests its own best variant afresh. Only a test of the whole experiment's best is kept."""
        tables = dict(self.tables)
        if self.arms:
            sweeps = [rows for rows in by_experiment(self.variants).values() if len(rows) > 1]
            tables["menace_paired"] = pl.DataFrame([row for rows in sweeps for row in self.paired(rows)], _PAIRED)
        if "menace_best" in tables:
            highest = tables[self.SUMMARY].group_by("experiment").agg(selection_reward=pl.col("final_reward").max())
            best = tables["menace_best"].join(highest, on=highest.columns, how="semi", maintain_order="left")
            tables["menace_best"] = best.unique("experiment", keep="first", maintain_order=True)
        return tables

    def paired(self, variants: list[Row]) -> list[Row]:
        """Each variant's final reward less the best one's, over the trials that both have."""

        def rewards(row: Row) -> pl.Series:
            return self.rows("trials", [MenaceArm.of(row)])["final_reward"]

        best = max(variants, key=lambda row: row["final_reward"])
        highest = rewards(best)
        rows = []
        for row in variants:
            differences = [[own - other] for own, other in zip(rewards(row), highest, strict=False)]
            mean, error = (value and round(value, 12) for value in mean_and_error(differences))
            rows.append(MenaceArm.of(row).key | {"best": best["variant"], "difference": mean, "se": error})
        return rows

    def comparison(self, variants: list[Row]) -> str:
        """Sentences on the variant with the highest final reward. It wins only with a lead beyond the error."""
        keys = varying(variants)
        best = max(variants, key=lambda row: row["final_reward"])
        score = f"{with_error(best['final_reward'], best['final_reward_se'])} a game"
        if "trials" in self.tables:
            pairs = self.paired(variants)
        else:  # the report has only the published tables
            pairs = self.rows("menace_paired", map(MenaceArm.of, variants)).to_dicts()
        rivals = [
            f"“{difference(row, keys)}”"
            for row, pair in zip(variants, pairs, strict=True)
            if row is not best and not is_clear(-pair["difference"], pair["se"])
        ]
        name = f"“{difference(best, keys)}”"
        if any(pair["se"] is None for pair in pairs):
            return f"The highest score is {score}, for {name}, but one trial cannot show that it is better."
        if rivals:
            text = (
                f"There is no clear winner. The highest score is {score}, for {name}, but its lead over "
                f"{listed(rivals, most=4)} is within two standard errors, paired by trial."
            )
        else:
            text = f"The best is {name}, with {score}; its lead is beyond two standard errors, paired by trial."
        return sentences(text, _at_the_edge(best, variants))

    def scores(self) -> Iterator[Score]:
        """A user's learner shows no policy to evaluate, so every learner is scored by the games of its last window."""
        for arm in self.arms:
            row = arm.row
            last = self.rows("menace_curves", [arm]).row(-1, named=True)
            message = f"{counted(row['illegal_moves'], 'game')} lost by an illegal move" if row["illegal_moves"] else ""
            yield Score(row["contest"], row["learner"], last["mean"], last["se"], message)
        ceilings = {row["contest"]: row["ceiling"] for row in self.variants if row["ceiling"] is not None}
        yield from (Score(contest, "ceiling", ceiling, bound=True) for contest, ceiling in ceilings.items())


def _at_the_edge(best: Row, variants: list[Row]) -> str:
    edges = []
    for key in (key for key in varying(variants) if key not in MEASURING):
        try:
            values = [float(row[key]) for row in variants]
        except ValueError:
            continue  # its values have no order
        if (own := float(best[key])) in (min(values), max(values)) and (key, own) not in _LIMITS:
            edges.append(key_in_words(key))
    return f"It lies at the edge of the grid in {listed(edges)}, so a value beyond it may do better." if edges else ""


RESULTS = MenaceResults
