"""What the searches proved, in words that never let a partial verdict read as the whole game's."""

from functools import cache, cached_property

import polars as pl

from guesslab._base.wording import counted
from guesslab._study.chapter import Row, Table, first
from guesslab._study.tables import Tables

_LISTED = 30


class Search:
    """The openers that were searched for one list in one mode, best first."""

    def __init__(self, tables: Tables, openers: pl.DataFrame, cap: int) -> None:
        self.openers, self.cap = openers, cap
        self.list, self.mode = openers["list"][0], openers["mode"][0]
        self.sizes = tables["wordle_lists"].filter(list=self.list).row(0, named=True)
        self.best: Row | None = first(openers.drop_nulls("total"))
        self.title = f"{self.list} list, {self.mode} mode"
        self.unit = "guesses" if self.sizes["weight"] == self.sizes["answers"] else "weighted guesses"

    @cached_property
    def _unsettled(self) -> pl.DataFrame:
        """Those for which the work ran out, and that may yet beat the best."""
        rows = self.openers.filter(status="budget")
        return rows.filter(pl.col("lower_bound").fill_null(0) < self.best["total"]) if self.best else rows

    @property
    def whole(self) -> bool:
        """Whether every allowed word was searched. A sequence is no further word."""
        return bool((~self.openers["opener"].str.contains(",")).sum() == self.sizes["guesses"])

    @property
    def proven(self) -> bool:
        return self.whole and self._unsettled.is_empty()

    @property
    def scope(self) -> str:
        allowed = counted(self.sizes["guesses"], "opener")
        return f"all {allowed}" if self.whole else f"the {len(self.openers):,} searched, out of {allowed}"

    def mean(self, total: int) -> float:
        return float(total / self.sizes["weight"])

    def summary(self) -> str:
        cap, open_cases = counted(self.cap, "guess"), len(self._unsettled)
        if not self.best:
            if open_cases:
                return (
                    f"No way to solve every answer within {cap} was found among {self.scope}. The work ran out for "
                    f"{open_cases:,} of them, so there may be one."
                )
            return f"Solving every answer within {cap} is proven impossible for {self.scope}."
        total = self.best["total"]
        cost = f"{self.mean(total):.4f} guesses a game, or {total:,} {self.unit} in all"
        if open_cases:
            floor = self._unsettled.select(pl.col("lower_bound").fill_null(0).min()).item()
            return (
                f"The best opener found among {self.scope} is {self.best['opener']}: {cost}. The work ran out for "
                f"{open_cases:,} that may yet do better, though not better than {floor:,}."
            )
        rest = (
            "No strategy does better within" if self.whole else "An opener that was not searched may do better within"
        )
        return f"{self.best['opener']} is the best of {self.scope}: {cost}. {rest} the cap of {cap}."

    def verdicts(self) -> pl.DataFrame:
        """Each opener, with a sentence on its cost under the best play."""
        word = cache(self._verdict)
        verdicts = [word(*row) for row in self.openers.select("status", "total", "lower_bound").iter_rows()]
        return self.openers.with_columns(verdict=pl.Series(verdicts))

    def _verdict(self, status: str, total: int | None, bound: int | None) -> str:
        if status == "impossible":
            return f"proven impossible: some answer needs more than {counted(self.cap, 'guess')}"
        if status == "budget" and total is None:
            return f"at least {bound or 0:,} {self.unit}; the work ran out"
        if status == "budget":
            return f"between {bound or 0:,} and {total:,} {self.unit}; the work ran out"
        assert self.best, "only a tree prunes"
        if total is None:
            return f"at least {bound:,} {self.unit}, so no better than {self.best['opener']}"
        behind = total - self.best["total"]
        standing = (
            f"{behind:,} more than {self.best['opener']}" if behind else f"the best{' found' * (not self.proven)}"
        )
        return f"exactly {total:,} {self.unit} ({self.mean(total):.4f} a game), {standing}"

    def table(self) -> Table:
        rows = self.verdicts().select(
            pl.col("opener").alias("Opener"),
            pl.col("total").alias(f"{self.unit.capitalize()} in all"),
            pl.col("verdict").alias("What is known"),
        )
        return Table(f"The best openers: {self.title}", rows, "wordle_optimal", limit=_LISTED)


def searches(tables: Tables, cap: int) -> list[Search]:
    if "wordle_optimal" not in tables:
        return []
    return [Search(tables, rows, cap) for rows in tables["wordle_optimal"].partition_by("list", "mode")]
