"""What a reader can look up: any opener, and the best trees."""

from collections.abc import Iterator
from functools import cache

import polars as pl

from guesslab._base.wording import counted
from guesslab._checker.wordle import score
from guesslab._studies.wordle.results import Contest, WordleResults
from guesslab._study.chapter import Block, Heading, Lookup, Tree
from guesslab._study.claims import claim


def any_opener(results: WordleResults) -> Lookup:
    found = {}
    for openers in results.tables["wordle_openers"].partition_by("list"):
        name = openers["list"][0]
        rows = openers.select(
            pl.col("word").alias("opener"),
            pl.col("rank").alias(f"Rank of {len(openers):,} by information"),
            pl.col("entropy").round(3).alias("Information (bits)"),
            pl.col("buckets").alias("Patterns it can get"),
            pl.col("max").alias("Most answers left"),
        )
        contests = [contest for contest in results.contests if contest.sizes.name == name and contest.verdict]
        for contest in contests:  # a sequence has a total and no rank by information
            column = f"Best play, {contest.mode} mode"
            standings = contest.openers.select("opener", pl.Series(column, _standings(contest)))
            rows = rows.join(standings, "opener", "full", coalesce=True, maintain_order="left_right")
            rows = rows.with_columns(pl.col(column).fill_null(f"Not searched. {_how_to_solve(contest)}"))
        found[f"{name} list"] = rows
    sources = [table for table in ("wordle_openers", "wordle_optimal") if table in results.tables]
    return Lookup("Look up any opener", found, "This list does not allow that word.", sources)


def _standings(contest: Contest) -> list[str]:
    """What is known of each opener that was searched."""
    sizes = contest.sizes
    ranked = contest.results.settings["ranked"]
    totals = [result.total for result in contest.opener_results if result.total]
    cut = totals[ranked - 1] if len(totals) >= ranked else None

    @cache
    def standing(total: int | None, bound: int | None, rank: int | None) -> str:
        if bound is None:
            return f"Proven impossible: some answer needs more than {counted(contest.results.cap, 'guess')}."
        outside = f"Outside the {ranked} best. " if cut and bound > cut else ""
        if total == bound:
            place = f"Rank {rank} {contest.ranked_among}. " if rank else outside
            return f"{place}Exactly {total:,} {sizes.unit}, or {total / sizes.weight:.4f} a game."
        if total:
            known = f"The work ran out between {bound:,} and {total:,} {sizes.unit}."
        else:
            known = f"At least {bound:,} {sizes.unit}. That is a bound and no estimate: its total may be far higher."
        return f"{outside}{known} {_how_to_solve(contest)}"

    return [standing(*row) for row in contest.openers.select("total", "lower_bound", "rank").iter_rows()]


def _how_to_solve(contest: Contest) -> str:
    results = contest.results
    entry = next(entry for entry in results.settings["lists"] if entry["name"] == contest.sizes.name)
    options = {
        "answers": entry["answers"],
        "guesses": entry["guesses"] or entry["answers"],
        "weights": entry["weights"],
        "length": entry["length"],
        "mode": contest.mode,
        "max-guesses": results.cap,
    }
    usual = {"answers": "wordle-answers", "mode": "normal", "max-guesses": 6}
    if entry["answers"] == usual["answers"]:
        usual["guesses"] = "wordle-guesses"
    flags = "".join(f" --{key} {value}" for key, value in options.items() if value not in (None, usual.get(key)))
    return f"For its exact total, run:\nguesslab wordle optimal --opener {{}}{flags}"


def best_trees(results: WordleResults) -> Iterator[Block]:
    games = {}
    for contest in results.contests:
        if contest.best and contest.verdict:
            paths = results.rows("wordle_paths", [contest.best]).select("answer", "path")
            remark = "" if contest.verdict.proven else f" ({claim(contest.verdict).standing})"
            games[f"{contest.sizes.name}, {contest.mode} mode{remark}"] = [
                [(guess, score(guess, answer)) for guess in path.split(" ")] for answer, path in paths.iter_rows()
            ]
    if games:
        yield Heading("Play the best tree")
        prompt = "Guess the word below in your game. Then press each letter until it has the colour that you got."
        yield Tree(prompt, games, {"B": "grey", "Y": "yellow", "G": "green"}, "wordle_paths")
