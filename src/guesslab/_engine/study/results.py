"""The results of guessing games: their arms, what is proven in each contest, and what each is called."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from typing import ClassVar

import polars as pl

from guesslab._base.verdict import Verdict
from guesslab._base.wording import counted, listed
from guesslab._engine.outcome import OpenerResult, verdict_of
from guesslab._engine.strategies import OPTIMAL, SMALLEST_CAP, STRATEGIES
from guesslab._framework.claims import claim
from guesslab._framework.contest import (
    Contest,
    ContestArm,
    ContestResults,
    thresholds_in_order,
    tied_for_least,
    when_on,
    with_certified,
    with_heuristic,
)
from guesslab._framework.results import Score
from guesslab._framework.tables import Row, Tables

_MOST_TILES = 12
_LABELS = {
    "entropy": "most information",
    "expected-size": "fewest left on average",
    "minimax": "fewest left at worst",
    "most-parts": "most patterns",
    SMALLEST_CAP: "smallest cap",
}


@dataclass(frozen=True, eq=False)
class GuessingArm(ContestArm):
    KEY: ClassVar[tuple[str, ...]] = ("strategy", "opener", "auto", "threshold")  # a study puts its contest's first
    BUILT_IN = STRATEGIES
    LABELS = _LABELS

    opener: str
    auto: bool
    weight: int

    @property
    def searched(self) -> bool:
        return self.strategy == OPTIMAL

    @property
    def simple(self) -> bool:
        """Whether it needs no search."""
        return self.strategy not in (OPTIMAL, SMALLEST_CAP)

    @property
    def verdict(self) -> Verdict | None:
        """On a searched arm's own opener."""
        if not self.searched:
            return None
        return Verdict(self.total, self.row["lower_bound"], left_out=1, certified=bool(self.row.get("certified")))

    @property
    def label(self) -> str:
        name = claim(self.verdict).label if self.verdict and self.total else self.strategy_label
        return with_heuristic(f"{name} from {self.opener}", self.threshold)


@dataclass(frozen=True)
class Sizes:
    """Of one list of words."""

    noun: str  # what the study calls one
    name: str
    answers: int
    guesses: int
    weight: int

    @property
    def title(self) -> str:
        return f"{self.name} {self.noun}"

    @property
    def weighted(self) -> bool:
        return self.weight != self.answers

    @property
    def unit(self) -> str:
        return "weighted guesses" if self.weighted else "guesses"

    @property
    def counted_answers(self) -> str:
        return counted(self.answers, "weighted answer" if self.weighted else "answer")

    @property
    def subject(self) -> str:
        return f"{self.name}, {self.counted_answers} and {counted(self.guesses, 'allowed word')}"


class GuessingContest(Contest[GuessingArm, "GuessingResults"]):
    UNIT = "guesses"
    EACH = "game"

    @property
    def mode(self) -> str | None:
        return self.key.get("mode")

    @property
    def sizes(self) -> Sizes:
        return self.results.lists[next(iter(self.key.values()))]

    @property
    def panel(self) -> str:
        return f"{self.mode} mode" if self.mode else ""

    @property
    def title(self) -> str:
        return ", ".join(filter(None, (self.sizes.title, self.panel)))

    @property
    def subject(self) -> str:
        cap = self.results.cap
        return self.sizes.subject + (f"; cap of {cap}" if cap else "")

    @property
    def weight(self) -> int:
        return self.sizes.weight

    @property
    def on_ladder(self) -> list[GuessingArm]:
        """Each strategy at its lowest threshold."""
        lowest = {arm.strategy: arm.threshold for arm in sorted(self.arms, key=lambda arm: -arm.threshold)}
        return [arm for arm in self.distinct_arms if arm.threshold == lowest[arm.strategy]]

    def details(self, arm: GuessingArm) -> Row:
        verdict = self.verdict if arm is self.best else arm.verdict
        proof = None
        if verdict:
            proof = claim(verdict).standing if arm.total else f"{claim(verdict).label}: {claim(verdict).standing}"
        elif arm.strategy == SMALLEST_CAP:
            proof = "proven by our search" if arm.row["proven"] else "not proven"
        over = {"Answers over the cap": arm.over_cap} if self.results.cap else {}
        return {"Opener": "its own" if arm.auto else "given", **over, "Proof": proof}

    @cached_property
    def openers(self) -> pl.DataFrame:
        """Those that were searched, best first."""
        table = self.results.tables.get(f"{self.results.STUDY}_optimal")
        return pl.DataFrame() if table is None else table.filter(**self.key)

    @property
    def ranked(self) -> pl.DataFrame:
        """The best openers, as far as their order is proven. One row stands for all that also tell the same."""
        if not len(self.openers):
            return self.openers
        information = self.results.tables[f"{self.results.STUDY}_openers"]
        information = information.filter(pl.col(self.results.ARM.KEY[0]) == self.sizes.name)
        rows = self.openers.filter(pl.col("rank") <= self.results.settings["ranked"]).join(
            information.select("entropy", opener="word", information_rank="rank"),
            "opener",
            "left",
            maintain_order="left",
        )
        alike = ("total", pl.coalesce(pl.col("entropy").cast(str), "opener"))  # a sequence has no entropy
        others = pl.len().over(alike) - 1
        name = pl.when(others > 0).then(pl.format("{} and {} alike", "opener", others)).otherwise("opener")
        return rows.with_columns(name=name).filter(pl.int_range(pl.len()).over(alike) == 0)

    @cached_property
    def opener_results(self) -> list[OpenerResult]:
        rows = self.openers.select("opener", "total", "lower_bound", "status").iter_rows() if len(self.openers) else ()
        return [OpenerResult.of(*row) for row in rows]

    @cached_property
    def verdict(self) -> Verdict | None:
        """On all openers that were searched, if any was."""
        searched = [arm for arm in self.arms if arm.searched]
        if not searched:
            return None
        # The claim of `auto` covers every opener that is no better than its own.
        deciding = [arm for arm in searched if arm.auto or arm is self.best]
        if not any(arm.auto for arm in searched):
            deciding = searched
        certified = all(arm.row.get("certified") for arm in deciding)
        return verdict_of(self.opener_results, searched[0].row["openers_allowed"], certified)

    @cached_property
    def best(self) -> GuessingArm | None:
        """The searched arm with the lowest total."""
        solved = [arm for arm in self.arms if arm.searched and arm.total]
        return min(solved, key=lambda arm: (arm.total, not arm.auto), default=None)

    @cached_property
    def best_openers(self) -> list[str]:
        """All that are known to reach the best total, the best tree's first."""
        tied = [result.opener for result in self.opener_results if self.best and result.total == self.best.total]
        return list(dict.fromkeys([self.best.opener, *tied])) if self.best else []

    @property
    def ranked_among(self) -> str:
        assert self.verdict
        searched = counted(self.verdict.searched, "opener")
        return f"among the {searched} searched" if self.verdict.left_out else f"among all {searched}"

    @property
    def in_mode(self) -> str:
        return f"In {self.mode} mode" if self.mode else ""

    @property
    def finding(self) -> str:
        """What the search found, and how far that is proven."""
        if not self.verdict:
            return ""
        words = claim(self.verdict)
        if not self.best:
            cap = f"with a cap of {self.results.cap}" if self.results.cap else ""
            terms = ", ".join(filter(None, (self.in_mode, cap)))
            return f"{terms[0].upper()}{terms[1:]}: {words.proof}" if terms else words.proof
        first, *others = self.best_openers
        tied = f" (tied with {listed(others, most=4)})" if others else ""
        cost = f"{self.best.mean:.4f} guesses a game, or {self.best.total:,} {self.sizes.unit} in all"
        start = f"{self.in_mode} the" if self.mode else "The"
        return f"{start} {words.play} opens with “{first}”{tied}, and takes {cost}. {words.proof}"

    @property
    def uncertified(self) -> str:
        """A sentence on why a certificate was asked for and does not reach the total, if so."""
        claims = self.results.tables.get(f"{self.results.STUDY}_certificates")
        if claims is None or not self.verdict or self.verdict.certified:
            return ""
        reasons = claims.filter(**self.key)["reason"].drop_nulls()
        return f"It is not certified: {reasons[0]}." if len(reasons) else ""

    @property
    def further_rungs(self) -> list[tuple[str, float]]:
        means = self.results.ordinary(self.sizes.name).sort("mean", maintain_order=True).head(1)
        return [(f"an ordinary player from {opener}", mean) for opener, mean, _ in means.iter_rows()]

    @property
    def simple(self) -> list[GuessingArm]:
        """The arms that need no search, without the heuristic if they were played so, and from their own openers."""
        arms = [arm for arm in self.arms if arm.simple]
        arms = [arm for arm in arms if not arm.threshold] or arms
        return [arm for arm in arms if arm.auto] or arms

    @property
    def quickest_simple(self) -> list[GuessingArm]:
        """Of those that keep the cap, if any does."""
        return tied_for_least(self.simple, lambda arm: (bool(arm.over_cap), arm.total))


class GuessingResults(ContestResults[GuessingArm, GuessingContest]):
    """A study's subclass gives its STUDY and SUMMARY, and an ARM with its KEY."""

    CONTEST = GuessingContest
    COMPARED = ("total", "over_cap", "status")
    DRAWN: ClassVar = {"mean": "Mean guesses a game"}
    MEASURE = "guesses in total"
    TILES: ClassVar[dict[str, str]] = {}  # what the colours of a reply's tiles mean, if they have any

    @staticmethod
    def tiles(guess: str, reply: str) -> list[tuple[str, str]]:
        """A reply as text on tiles of a colour: one for each of its short parts, or else for each character."""
        parts = reply.strip("(,)").replace("'", "").split(", ")
        shown = parts if max(map(len, parts)) <= 2 else " ".join(parts)
        return [(part, "B") for part in (shown if len(shown) <= _MOST_TILES else [*shown[: _MOST_TILES - 1], "…"])]

    @property
    def cap(self) -> int | None:
        cap: int | None = self.settings.get("max_guesses")
        return cap

    @cached_property
    def lists(self) -> dict[str, Sizes]:
        noun = self.ARM.KEY[0]
        rows = self.tables[f"{self.STUDY}_lists"].select(noun, "answers", "guesses", "weight")
        return {row[0]: Sizes(noun, *row) for row in rows.iter_rows()}

    @property
    def subject(self) -> str:
        """For the figures, each of which draws one list."""
        return next(iter(self.lists.values())).subject

    def ordinary(self, name: str) -> pl.DataFrame:
        """On one list, for each opener: the ordinary player's mean guesses and the share of games that it loses."""
        if (table := self.tables.get(f"{self.STUDY}_ordinary")) is None:
            return pl.DataFrame(schema={"opener": str, "mean": float, "lost": float})
        rows = [
            (
                part["opener"][0],
                *(fsum(part[column] * part["weight"]) / self.lists[name].weight for column in ("mean", "lost")),
            )
            for part in table.filter(pl.col(self.ARM.KEY[0]) == name).partition_by("opener", maintain_order=True)
        ]
        return pl.DataFrame(rows, {"opener": str, "mean": float, "lost": float}, orient="row")

    @property
    def _contest_columns(self) -> list[str]:
        return [column for column in self.ARM.KEY if column not in GuessingArm.KEY]

    def role(self, arm: GuessingArm) -> dict[str, str]:
        return super().role(arm) | ({"opener": "own opener"} if arm.auto else {})

    def finished(self) -> Tables:
        """The gaps are to the best of the openers searched, and an arm that breaks the cap has none."""
        tables = dict(self.tables)
        contest = self._contest_columns
        if self.arms:
            best = pl.col("total").filter(pl.col("strategy") == OPTIMAL).min().over(contest)
            keeps_cap = pl.col("over_cap") == 0
            summary = tables[self.SUMMARY].with_columns(
                gap=pl.when(keeps_cap).then(pl.col("total") - best),
                gap_at_most=pl.when(keeps_cap).then(pl.col("total") - pl.min("searched_lower_bound").over(contest)),
            )
            tables[self.SUMMARY] = with_certified(
                summary,
                tables.get(f"{self.STUDY}_certificates"),
                [*contest, "opener", "auto"],
                pl.col("strategy") == OPTIMAL,
                pl.col("at_least").fill_null(0).min(),
            )
        return thresholds_in_order(tables, *contest, "strategy", pl.when(~pl.col("auto")).then("opener"))

    def reproducible(self) -> Tables:
        """Another search may prove other bounds, and return another of the equally good trees."""
        tables = {name: table for name, table in self.tables.items() if name != "tree_top"}
        simple = ~pl.col("strategy").is_in([OPTIMAL, SMALLEST_CAP])
        for name, table in tables.items():
            if name == f"{self.STUDY}_optimal":
                tables[name] = table.group_by(self._contest_columns, maintain_order=True).agg(pl.min("total"))
            elif name == self.SUMMARY:
                of_tree = pl.when(pl.col("strategy") != OPTIMAL).then(pl.col("max"))
                of_search = pl.when(simple | ~pl.col("auto")).then(pl.col("opener"))
                tables[name] = table.with_columns(of_tree, of_search)
            elif "strategy" in table.columns:
                tables[name] = table.filter(simple)
        return tables

    def scores(self) -> Iterator[Score]:
        """A strategy stands by its own opener or, where the list has no `auto`, by the best of the named ones."""
        for contest in self.contests:
            name = " ".join(contest.key.values())
            played = sorted(contest.arms, key=lambda arm: (arm.threshold, not arm.auto, arm.total or 0), reverse=True)
            for arm in {arm.strategy: arm for arm in played if not arm.searched}.values():
                yield Score(name, arm.strategy, arm.total or 0, message="; ".join(_remarks(arm)))
            if (best := contest.best) and best.total and (verdict := contest.verdict):
                message = "" if verdict.proven else f"the {claim(verdict).play}, not a proven optimum"
                yield Score(name, best.strategy, best.total, message=message, bound=True)


def _remarks(arm: GuessingArm) -> Iterator[str]:
    if not arm.auto:
        yield f"opening with {arm.opener}"
    if arm.threshold:
        yield f"with the heuristic {when_on(arm.threshold)}"
    if arm.over_cap:
        yield f"{counted(arm.over_cap, 'game')} over the cap"
