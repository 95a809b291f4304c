"""The letter game's results: its arms, what is proven of them, and what each is called."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import polars as pl

from guesslab._base.verdict import Verdict
from guesslab._base.wording import counted, listed, rounded_down, sentences
from guesslab._framework.claims import claim
from guesslab._framework.contest import (
    Contest,
    ContestArm,
    ContestResults,
    Curve,
    thresholds_in_order,
    ties_left_out,
    when_on,
    with_certified,
    with_heuristic,
)
from guesslab._framework.results import Score
from guesslab._framework.tables import Row, Tables
from guesslab._studies.letters.game.strategies import STRATEGIES, Aim

_LABELS = {
    "frequency-hits": "letter frequency, hits only",
    "frequency": "letter frequency",
    "coverage": "likeliest letter",
    "entropy": "most information",
    "optimal": "fewest questions",
    "fewest-misses": "fewest misses",
    "fewest-losses": "fewest losses",
}
_UNITS = {"total": "questions", "misses": "misses", "lost": "lost words"}
ORIGINAL = "frequency-hits"  # the strategy of the study that this one starts from


def _lives(number: int) -> str:
    return "1 life" if number == 1 else f"{number:,} lives"


def verdict_of(row: Row) -> Verdict | None:
    """On a searched strategy's row of the summary or of one length. It speaks of the row's own aim."""
    if not row.get("aim"):
        return None
    return Verdict(row[row["aim"]], row["lower_bound"], certified=bool(row.get("certified")))


@dataclass(frozen=True, eq=False)
class LettersArm(ContestArm):
    KEY = ("corpus", "strategy", "threshold")
    BUILT_IN = STRATEGIES
    LABELS = _LABELS

    corpus: str
    words: int
    p80: int
    misses: int
    lost: int
    lives: int
    aim: Aim | None

    @property
    def verdict(self) -> Verdict | None:
        return verdict_of(self.row)

    @property
    def label(self) -> str:
        if self.verdict:
            return f"{self.strategy_label} ({claim(self.verdict).label})"
        return with_heuristic(self.strategy_label, self.threshold)

    @property
    def its_lives(self) -> str:
        return _lives(self.lives)

    def cost(self, aim: Aim) -> int:
        return int(self.row[aim])


class LettersContest(Contest[LettersArm, "LettersResults"]):
    """The arms that played one corpus."""

    UNIT = "questions"
    EACH = "word"

    @property
    def corpus(self) -> str:
        return self.arms[0].corpus

    @property
    def words(self) -> int:
        return self.arms[0].words

    @property
    def subject(self) -> str:
        return f"{self.corpus}, {counted(self.words, 'word')}"

    @property
    def title(self) -> str:
        return self.corpus

    @property
    def weight(self) -> int:
        return self.words

    @property
    def best(self) -> LettersArm | None:
        return next((arm for arm in self.arms if arm.aim == "total"), None)

    @property
    def verdict(self) -> Verdict | None:
        return self.best.verdict if self.best else None

    @property
    def finding(self) -> str:
        if not (self.best and self.verdict):
            return ""
        words = claim(self.verdict)
        text = (
            f"The {words.play} takes {self.best.mean:.3f} questions a word, or {self.best.total:,} in all. "
            + words.proof
        )
        if not self.verdict.proven:
            text += f" No play takes fewer than {rounded_down(self.verdict.lower_bound or 0, self.words)} a word."
        return text

    @property
    def on_ladder(self) -> list[LettersArm]:
        return [arm for arm in self.arms if arm.aim in (None, "total")]

    def details(self, arm: LettersArm) -> Row:
        proof = claim(arm.verdict).standing if arm.verdict else None
        if arm.aim and arm.verdict and not arm.verdict.proven:
            proof = f"{proof}; at least {arm.verdict.lower_bound:,} {_UNITS[arm.aim]}"
        misses = arm.misses / arm.words
        return {"For 80% of words": arm.p80, "Mean misses": misses, "Words lost": arm.lost, "Proof": proof}

    @property
    def first_with_heuristic(self) -> str | None:
        """The original study's strategy, if it played."""
        return next((strategy for strategy, _ in self.curves), None)

    @property
    def simple(self) -> list[LettersArm]:
        """Those that need no search."""
        return [arm for arm in self.arms if not arm.aim]

    def searched(self, aim: Aim) -> tuple[LettersArm, Verdict] | None:
        return next(((arm, arm.verdict) for arm in self.arms if arm.aim == aim and arm.verdict), None)

    def ranked(self, aim: Aim) -> list[LettersArm]:
        """Best first. Among equals, the search for that aim leads."""
        return sorted(self.arms, key=lambda arm: (arm.cost(aim), arm.aim != aim))

    @property
    def by_lives(self) -> pl.DataFrame | None:
        """The fewest losses of each length with each number of lives, if they were searched for."""
        searched = self.searched("lost")
        return (
            self.results.rows("letters_lives", searched[:1])
            if searched and "letters_lives" in self.results.tables
            else None
        )

    @property
    def ceiling(self) -> pl.DataFrame | None:
        """By misses, a share of the words that no play can exceed: up to `lives`, and on while it is proven."""
        if (rows := self.by_lives) is None:
            return None
        lives = pl.col("lives")
        unsettled = rows.group_by("length").agg(lives.max(), pl.col("lost").min()).filter(pl.col("lost") > 0)
        sums = rows.filter((lives <= unsettled["lives"].min()) if len(unsettled) else True).group_by("lives")
        table = sums.agg(pl.col("lower_bound").sum(), pl.col("proven").all()).sort("lives")
        table = table.filter((lives <= self.arms[0].lives) | pl.col("proven").cum_min())
        return table.select(
            misses=lives - 1, ceiling=(self.words - pl.col("lower_bound")) / self.words, reached="proven"
        )

    @property
    def lives_needed(self) -> str:
        """A sentence on the lives with which no word is lost, as far as that is proven."""
        if (rows := self.by_lives) is None:
            return ""
        lengths = self.results.rows("letters_by_length", [arm for arm in self.arms if arm.aim == "lost"])
        longest_open = max(lengths.filter(pl.col("lives_needed").is_null())["length"], default=0)
        settled = lengths.filter(pl.col("length") > longest_open)
        too_few = rows.filter(pl.col("length") <= longest_open, pl.col("lower_bound") > 0)["lives"]
        start = f"To win every game on {self.corpus}, even against a setter who changes the word as you play, it takes"
        at_least = f"at least {_lives(max(too_few) + 1)}" if len(too_few) else ""
        if settled.is_empty():
            return at_least and f"{start} {at_least}; the work ran out before the number was settled."
        text = f"{start} {_lives(max(settled['lives_needed']))}"
        if longest_open:
            text += f" for words of {settled['length'][0]} letters or more"
            text += at_least and f", and {at_least} for the shorter ones, where the work ran out"
        return f"{text}."

    @property
    def uncertified(self) -> str:
        """Sentences on the lengths that a certificate covers and leaves out, unless it covers them all."""
        if "letters_certificates" not in self.results.tables:
            return ""
        claims = self.results.tables["letters_certificates"].filter(corpus=self.corpus)
        if claims["reason"].is_null().all():
            return ""
        parts = []
        for reason, lengths in claims.group_by("reason", maintain_order=True).agg("length").iter_rows():
            named = f"{'Lengths' if len(lengths) > 1 else 'Length'} {listed(list(map(str, lengths)), len(lengths))}"
            verb = "are" if len(lengths) > 1 else "is"
            parts.append(f"{named} {verb} not certified: {reason}." if reason else f"{named} {verb} certified.")
        return sentences(*parts)

    def ties_below(self, arm: LettersArm, hardest: pl.DataFrame, unit: str) -> str:
        """A sentence on the words that tie with the last of the hardest by `questions` or `misses`, if any do."""
        counts = self.results.rows("letters_distribution" if unit == "questions" else "letters_misses", [arm])
        return ties_left_out(hardest[unit], counts.select(unit, "words"), "word")


class LettersResults(ContestResults[LettersArm, LettersContest]):
    STUDY = "letters"
    CONTEST = LettersContest
    SUMMARY = "letters_summary"
    ARM = LettersArm
    COMPARED = ("total", "p80", "misses", "lost", "lower_bound")
    DRAWN: ClassVar = {"mean": "Mean questions a word", "p80": "Questions that solve 80% of words"}
    MEASURE = "questions in total"

    @property
    def across_corpora(self) -> str:
        """A sentence on whether the heuristic's gain holds on every corpus, if there are several."""
        contests = [contest for contest in self.contests if contest.curves]
        if len(contests) < 2:
            return ""
        strategy = contests[0].first_with_heuristic or ORIGINAL
        curves = [contest.curves[strategy, None] for contest in contests]
        helped = sum(curve.helps for curve in curves)
        where = f"all {helped}" if helped == len(curves) else f"{helped} of the {len(curves)}"
        if helped == len(curves) == 2:
            where = "both"
        text = f"The heuristic helps “{_LABELS.get(strategy, strategy)}” on {where} corpora."
        text += f" At its best threshold it saves {_savings(curves, [curve.best['total'] for curve in curves])}"
        text += " of the questions"
        if featured := [arm.total for contest in contests if (arm := contest.featured(strategy))]:
            text += f", and {when_on(self.featured_threshold)} it saves {_savings(curves, featured)}"
        return f"{text}."

    def finished(self) -> Tables:
        """`gap` is an arm's total above the best tree found, and `gap_at_most` that above the lower bound."""
        if not self.arms:
            return self.tables
        fewest = pl.col("aim") == "total"
        tables = self.tables | _with_lives(self.tables)
        summary = tables[self.SUMMARY].with_columns(
            gap=pl.col("total") - pl.col("total").filter(fewest).min().over("corpus"),
            gap_at_most=pl.col("total") - pl.col("lower_bound").filter(fewest).min().over("corpus"),
        )
        claims = self.tables.get("letters_certificates")
        finished = {
            self.SUMMARY: with_certified(summary, claims, ["corpus"], fewest, pl.col("at_least").fill_null(-1).sum()),
            "letters_by_length": with_certified(
                tables["letters_by_length"], claims, ["corpus", "length"], fewest, pl.col("at_least").first()
            ),
        }
        return thresholds_in_order(tables | finished, "corpus", "strategy")

    def scores(self) -> Iterator[Score]:
        for arm in self.arms:
            if not arm.threshold:
                verdict = arm.verdict if arm.aim == "total" else None
                message = f"the {claim(verdict).play}, not a proven optimum" if verdict and not verdict.proven else ""
                yield Score(arm.corpus, arm.strategy, arm.total, message=message, bound=bool(verdict))


def _with_lives(tables: Tables) -> Tables:
    """The tables that the fewest losses for each number of lives add to.

    A word with k misses is lost with each of 1 to k lives, so their sum bounds the misses.
    """
    lengths = tables["letters_by_length"]
    if "letters_lives" not in tables:
        return {"letters_by_length": lengths.with_columns(lives_needed=pl.lit(None, pl.Int64))}
    key, lives, careful = ["corpus", "length"], pl.col("lives"), pl.col("aim") == "misses"
    enough, not_refuted = (lives.filter(pl.col(column) == 0).min() for column in ("lost", "lower_bound"))
    by_length = tables["letters_lives"].group_by(key)
    sums = by_length.agg(lives_needed=pl.when(enough == not_refuted).then(enough), floor=pl.col("lower_bound").sum())

    def raised(table: pl.DataFrame) -> pl.DataFrame:
        bound = pl.max_horizontal("lower_bound", "floor")
        return table.with_columns(
            lower_bound=pl.when(careful).then(bound).otherwise("lower_bound"),
            proven=pl.when(careful).then(bound == pl.col("misses")).otherwise("proven"),
        ).drop("floor")

    lengths = raised(lengths.join(sums, key, "left", maintain_order="left"))
    lengths = lengths.with_columns(lives_needed=pl.when(pl.col("aim") == "lost").then("lives_needed"))
    floors = lengths.filter(careful).group_by("corpus").agg(floor=pl.col("lower_bound").sum())
    changed = {
        "letters_by_length": lengths,
        "letters_summary": raised(tables["letters_summary"].join(floors, "corpus", "left", maintain_order="left")),
    }
    if (firsts := tables.get("letters_first_letters")) is not None:
        key = [*LettersArm.KEY, "length"]
        changed["letters_first_letters"] = firsts.update(lengths.select(*key, "proven"), key)
    return changed


def _savings(curves: list[Curve], totals: list[int]) -> str:
    shares = [1 - total / curve.plain["total"] if total else 0 for curve, total in zip(curves, totals, strict=True)]
    return " to ".join(dict.fromkeys(f"{share:.0%}" for share in (min(shares), max(shares))))


RESULTS = LettersResults
