"""The results of the two studies that Wordle's chapter starts from, beside the published ones."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from guesslab._base.wording import counted, listed
from guesslab._studies.wordle.results import WordleResults
from guesslab._study.chapter import Block, Heading, Paragraph, Table, beside_published

PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))
_TOP, _BOTTOM = 20, 10  # as Jeffries lists them


def classic_name(results: WordleResults) -> str | None:
    """The name of the list that the publications use, if this run has it."""
    return next(iter(results.tables["wordle_lists"].filter(digest=PUBLISHED["openers"]["digest"])["list"]), None)


def information(results: WordleResults) -> Iterator[Block]:
    yield Heading("Which opener tells you most?")
    yield (
        "Ron Jeffries' article “A Bit of Information” ranks openers by expected information. An opener sorts the "
        "answers into buckets, one for each pattern of colours, and each bit halves the candidates on average."
    )
    for place, openers in enumerate(results.tables["wordle_openers"].partition_by("list")):
        name = openers["list"][0]
        most, least = openers["entropy"][0], openers["entropy"][-1]
        first, last = (listed(openers.filter(entropy=bits)["word"].to_list(), most=4) for bits in (most, least))
        yield Paragraph(
            f"On the {name} list, the most information is {most:.2f} bits, from {first}, and the least is "
            f"{least:.2f}, from {last}.",
            f"wordle_openers-{name}",
            shown=not place,
        )
        ends = openers.filter((pl.col("rank") <= _TOP) | (pl.col("rank") > len(openers) - _BOTTOM))
        rows = ends.select(
            Word="word", Rank="rank", Bits="entropy", Buckets="buckets", Min="min", Mean="mean", Max="max"
        )
        title = f"The most and least informative openers: {name} list"
        yield Table(title, rows, "wordle_openers", "Min, mean and max are bucket sizes.", decimals=2)
    if classic := classic_name(results):
        form = "{}: {:.2f} bits, {} buckets, largest {:,}"
        ours = results.tables["wordle_openers"].filter(list=classic).select("word", "entropy", "buckets", "max")
        compared = [
            (f"Rank {rank:,}", form.format(*ours.row(rank - 1)), form.format(*theirs))
            for rank, *theirs in PUBLISHED["openers"]["rows"]
        ]
        yield beside_published(compared, "wordle_openers", PUBLISHED["openers"]["source"])._replace(shown=False)


def reference_solver(results: WordleResults) -> Iterator[Block]:
    """On a list that allows only its answers, if the run has one."""
    contests = sorted(results.contests, key=lambda contest: contest.sizes.guesses != contest.sizes.answers)
    for contest in (contest for contest in contests if contest.mode == "normal"):
        for arm in (arm for arm in contest.on_curve("entropy", None) if not arm.threshold):
            sizes = contest.sizes
            yield Heading("Always playing the most informative word")
            gap = ""
            if (distance := contest.distance(arm)) and distance > 0:
                gap = f" The best tree found for this same list saves {distance:,} {sizes.unit} in all."
            yield Paragraph(
                "The reference solver of PIG-Demo's Wordle environment, against which agents are scored, always plays "
                "the most informative word of its list. It reports three numbers. For the same rule (entropy in the "
                f"config) on the {sizes.name} list, opening with {arm.opener}, they are a mean of {arm.mean:.3f} "
                f"guesses, a worst case of {arm.max}, and {sizes.answers - (arm.over_cap or 0):,} of "
                f"{counted(sizes.answers, 'answer')} solved within {results.cap}.{gap}",
                f"wordle_guesses-{sizes.name}",
                shown=True,
            )
            return
