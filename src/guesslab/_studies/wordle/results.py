"""Wordle's results: its arms, what is proven in each contest, and what each is called."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import polars as pl

from guesslab._base.verdict import Verdict
from guesslab._base.wording import counted, listed
from guesslab._studies.wordle.agents.pairs import agent_pairs
from guesslab._studies.wordle.game.strategies import OPTIMAL, STRATEGIES
from guesslab._studies.wordle.solver.opener_result import OpenerResult, verdict_of
from guesslab._study.claims import claim
from guesslab._study.results import Score
from guesslab._study.tables import Row, Tables
from guesslab._study.word_games import (
    Curve,
    WordGameArm,
    WordGameResults,
    thresholds_in_order,
    tied_for_least,
    when_on,
    with_certified,
    with_heuristic,
)

# A strategy that is not here goes by its name.
_LABELS = {
    "entropy": "most information",
    "expected-size": "fewest left on average",
    "minimax": "smallest worst case",
    "most-parts": "most patterns",
}


@dataclass(frozen=True, eq=False)
class WordleArm(WordGameArm):
    KEY = ("list", "mode", "strategy", "opener", "auto", "threshold")
    BUILT_IN = STRATEGIES

    list: str
    mode: str
    opener: str
    auto: bool
    weight: int
    total: int | None  # None where a search found no tree
    over_cap: int | None

    @property
    def searched(self) -> bool:
        return self.strategy == OPTIMAL

    @property
    def verdict(self) -> Verdict | None:
        """On a searched arm's own opener."""
        if not self.searched:
            return None
        return Verdict(self.total, self.row["lower_bound"], left_out=1, certified=bool(self.row.get("certified")))

    @property
    def strategy_label(self) -> str:
        return _LABELS.get(self.strategy, self.strategy)

    @property
    def label(self) -> str:
        name = claim(self.verdict).label if self.verdict and self.total else self.strategy_label
        return with_heuristic(f"{name} from {self.opener}", self.threshold)

    @property
    def full_label(self) -> str:
        return f"{self.list}, {self.mode}: {self.label}"


@dataclass(frozen=True)
class Sizes:
    """Of one list."""

    name: str
    answers: int
    guesses: int
    weight: int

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


@dataclass(frozen=True)
class Contest:
    """The arms that played one list in one mode."""

    results: "WordleResults"
    arms: list[WordleArm]

    @property
    def key(self) -> Row:
        return {"list": self.arms[0].list, "mode": self.mode}

    @property
    def mode(self) -> str:
        return self.arms[0].mode

    @property
    def sizes(self) -> Sizes:
        return self.results.lists[self.arms[0].list]

    @property
    def title(self) -> str:
        return f"{self.arms[0].list} list, {self.mode} mode"

    @cached_property
    def distinct_arms(self) -> list[WordleArm]:
        """An opener that is both named and the strategy's own choice stands once."""
        distinct: dict[tuple[object, ...], WordleArm] = {}
        for arm in self.arms:
            distinct.setdefault((arm.strategy, arm.opener, arm.threshold, arm.total), arm)
        return list(distinct.values())

    @cached_property
    def openers(self) -> pl.DataFrame:
        """Those that were searched, best first."""
        tables = self.results.tables
        return tables["wordle_optimal"].filter(**self.key) if "wordle_optimal" in tables else pl.DataFrame()

    @property
    def ranked(self) -> pl.DataFrame:
        """The best openers, as far as their order is proven."""
        return (
            self.openers.filter(pl.col("rank") <= self.results.settings["ranked"])
            if len(self.openers)
            else self.openers
        )

    @cached_property
    def opener_results(self) -> list[OpenerResult]:
        rows = self.openers.select("opener", "total", "lower_bound", "status").iter_rows() if len(self.openers) else ()
        return [OpenerResult(*row) for row in rows]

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
    def best(self) -> WordleArm | None:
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
    def finding(self) -> str:
        """What the search found, and how far that is proven."""
        if not self.verdict:
            return ""
        words = claim(self.verdict)
        if not self.best:
            return f"In {self.mode} mode, with a cap of {counted(self.results.cap, 'guess')}: {words.proof}"
        first, *others = self.best_openers
        tied = f" (tied with {listed(others, most=4)})" if others else ""
        cost = f"{self.best.mean:.4f} guesses a game, or {self.best.total:,} {self.sizes.unit} in all"
        return f"In {self.mode} mode the {words.play} opens with “{first}”{tied}, and takes {cost}. {words.proof}"

    @property
    def uncertified(self) -> str:
        """A sentence on why a certificate was asked for and does not reach the total, if so."""
        if "wordle_certificates" not in self.results.tables or not self.verdict or self.verdict.certified:
            return ""
        reasons = self.results.tables["wordle_certificates"].filter(**self.key)["reason"].drop_nulls()
        return f"It is not certified: {reasons[0]}." if len(reasons) else ""

    @property
    def simple(self) -> list[WordleArm]:
        """The arms that need no search, without the heuristic if they were played so, and from their own openers."""
        arms = [arm for arm in self.arms if not arm.searched]
        arms = [arm for arm in arms if not arm.threshold] or arms
        return [arm for arm in arms if arm.auto] or arms

    @property
    def quickest_simple(self) -> list[WordleArm]:
        """Of those that keep the cap, if any does."""
        return tied_for_least(self.simple, lambda arm: (bool(arm.over_cap), arm.total))

    def distance(self, arm: WordleArm) -> int | None:
        """Its total above the best tree's. Unlike the tables' `gap`, an arm that breaks the cap has one."""
        return arm.total - self.best.total if arm.total and self.best and self.best.total else None

    @cached_property
    def curves(self) -> dict[tuple[str, str | None], Curve]:
        """By strategy and by the opener that was named, if one was."""
        if "wordle_thresholds" not in self.results.tables:
            return {}
        rows = self.results.tables["wordle_thresholds"].filter(**self.key)
        groups = rows.group_by("strategy", pl.when(~pl.col("auto")).then("opener").alias("named"), maintain_order=True)
        return {(strategy, named): Curve(curve) for (strategy, named), curve in groups}

    def on_curve(self, strategy: str, named: str | None) -> list[WordleArm]:
        return [arm for arm in self.arms if (arm.strategy, None if arm.auto else arm.opener) == (strategy, named)]


class WordleResults(WordGameResults[WordleArm]):
    SUMMARY = "wordle_summary"
    ARM = WordleArm
    COMPARED = ("total", "over_cap", "status")
    DRAWN: ClassVar = {"mean": "Mean guesses a game"}
    MEASURE = "guesses in total"

    @property
    def cap(self) -> int:
        return int(self.settings["max_guesses"])

    @cached_property
    def lists(self) -> dict[str, Sizes]:
        rows = self.tables["wordle_lists"].select("list", "answers", "guesses", "weight")
        return {row[0]: Sizes(*row) for row in rows.iter_rows()}

    @cached_property
    def contests(self) -> list[Contest]:
        keys = dict.fromkeys((arm.list, arm.mode) for arm in self.arms)
        return [Contest(self, [arm for arm in self.arms if (arm.list, arm.mode) == key]) for key in keys]

    @property
    def subject(self) -> str:
        """For the figures, each of which draws one list."""
        return next(iter(self.lists.values())).subject

    def role(self, arm: WordleArm) -> dict[str, str]:
        return super().role(arm) | ({"opener": "own opener"} if arm.auto else {})

    def finished(self) -> Tables:
        """The gaps are to the best of the openers searched, and an arm that breaks the cap has none."""
        tables = dict(self.tables)
        if self.arms:
            contest = ("list", "mode")
            best = pl.col("total").filter(pl.col("strategy") == OPTIMAL).min().over(contest)
            keeps_cap = pl.col("over_cap") == 0
            summary = tables[self.SUMMARY].with_columns(
                gap=pl.when(keeps_cap).then(pl.col("total") - best),
                gap_at_most=pl.when(keeps_cap).then(pl.col("total") - pl.min("searched_lower_bound").over(contest)),
            )
            tables[self.SUMMARY] = with_certified(
                summary,
                tables.get("wordle_certificates"),
                [*contest, "opener", "auto"],
                pl.col("strategy") == OPTIMAL,
                pl.col("at_least").fill_null(0).min(),
            )
        if "wordle_agent_games" in tables:
            tables["wordle_agent_pairs"] = agent_pairs(tables["wordle_agent_games"])
        return thresholds_in_order(tables, "list", "mode", "strategy", pl.when(~pl.col("auto")).then("opener"))

    def reproducible(self) -> Tables:
        """Another search may prove other bounds, and return another of the equally good trees."""
        tables = {name: table for name, table in self.tables.items() if name != "tree_top"}
        for name, table in tables.items():
            if name == "wordle_optimal":
                tables[name] = table.group_by("list", "mode", maintain_order=True).agg(pl.min("total"))
            elif name == self.SUMMARY:
                of_tree = pl.when(pl.col("strategy") != OPTIMAL).then(pl.col("max"))
                of_search = pl.when((pl.col("strategy") != OPTIMAL) | ~pl.col("auto")).then(pl.col("opener"))
                tables[name] = table.with_columns(of_tree, of_search)
            elif "strategy" in table.columns:
                tables[name] = table.filter(pl.col("strategy") != OPTIMAL)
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


def _remarks(arm: WordleArm) -> Iterator[str]:
    if not arm.auto:
        yield f"opening with {arm.opener}"
    if arm.threshold:
        yield f"with the heuristic {when_on(arm.threshold)}"
    if arm.over_cap:
        yield f"{counted(arm.over_cap, 'game')} over the cap"


RESULTS = WordleResults
