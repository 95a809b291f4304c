"""What a reader can look up: any opener, and the best trees."""

from collections.abc import Iterator

import polars as pl

from guesslab._checker.wordle import score
from guesslab._studies.wordle.chapter.optimum import Search
from guesslab._study.chapter import Lookup, Tree
from guesslab._study.tables import Tables


def any_opener(tables: Tables, searches: list[Search]) -> Lookup:
    found = {}
    for openers in tables["wordle_openers"].partition_by("list"):
        name = openers["list"][0]
        rows = openers.select(
            pl.col("word").alias("opener"),
            pl.col("rank").alias(f"Rank of {len(openers):,} by information"),
            pl.col("entropy").round(3).alias("Information (bits)"),
            pl.col("buckets").alias("Patterns it can get"),
            pl.col("max").alias("Most answers left"),
        )
        own = {f"Best play, {search.mode} mode": search for search in searches if search.list == name}
        for column, search in own.items():  # a sequence has a verdict and no rank
            verdicts = search.verdicts().select("opener", pl.col("verdict").alias(column))
            rows = rows.join(verdicts, "opener", "full", coalesce=True, maintain_order="left_right")
        found[f"{name} list"] = rows.with_columns(pl.col(*own).fill_null("not searched")) if own else rows
    sources = ["wordle_openers", *["wordle_optimal"] * bool(searches)]
    return Lookup("Look up any opener", found, "This list does not allow that word.", sources)


def best_trees(tables: Tables, searches: list[Search]) -> Iterator[Tree]:
    games = {}
    for search in searches:
        if search.best:
            opener = search.best["opener"]
            paths = tables["wordle_paths"].filter(list=search.list, mode=search.mode, strategy="optimal", opener=opener)
            title = f"{search.title}, from {opener}" + " (best found)" * (not search.best["proven"])
            games[title] = [
                [(guess, score(guess, answer)) for guess in path.split(" ")]
                for answer, path in paths.select("answer", "path")
                .unique("answer", keep="first", maintain_order=True)
                .rows()
            ]
    if games:
        prompt = "Follow the best play: press each letter until it has the colour that your game shows"
        yield Tree(prompt, games, {"B": "grey", "Y": "yellow", "G": "green"}, "wordle_paths")
