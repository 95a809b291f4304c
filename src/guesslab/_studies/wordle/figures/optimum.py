"""What the search proved."""

import polars as pl

from guesslab._base.wording import sentences
from guesslab._charts.figure import Drawing, figure
from guesslab._charts.look import GREY, INK, PALE, TILES
from guesslab._charts.sheet import Sheet
from guesslab._charts.tree_top import draw_tree
from guesslab._studies.wordle.results import Contest, WordleResults
from guesslab._study.claims import claim

_MOST_ROWS = 25


@figure(
    "wordle_exact",
    "The best openers under the best play",
    "A dot is an opener's exact mean number of guesses. Beside it stand its total and, in brackets, its rank by "
    "information. Only ranks that are proven are shown.",
)
def exact(sheet: Sheet, results: WordleResults) -> Drawing | None:
    contests = [contest for contest in results.contests if len(contest.ranked)]
    if not contests:
        return None
    information = results.tables["wordle_openers"]
    by_information = information.select("entropy", opener="word", information_rank="rank")
    tables = [
        contest.ranked.head(_MOST_ROWS)
        .with_columns(mean=pl.col("total") / contest.sizes.weight)
        .join(by_information, "opener", "left", maintain_order="left")
        for contest in contests
    ]
    labels = ([f"{rank}. {word}" for rank, word in rows.select("rank", "opener").iter_rows()] for rows in tables)
    panels = sheet.rows(*labels, beside=len(contests) < 3)
    for axes, contest, rows in zip(panels, contests, tables, strict=True):
        low, high = rows["mean"][0], rows["mean"][-1]
        margin = max(high - low, 0.004) / 12
        axes.hlines(range(len(rows)), low - margin, rows["mean"], color=PALE)
        axes.plot(rows["mean"], range(len(rows)), "o", color=INK)
        for place, row in enumerate(rows.iter_rows(named=True)):
            informs = f" ({row['information_rank']:,})" if row["information_rank"] else ""  # a sequence has none
            sheet.note(axes, f" {row['total']:,}{informs}", row["mean"], place, color=GREY)
        axes.set(title=f"{contest.mode.capitalize()} mode,\n{contest.ranked_among}", xlabel="Mean guesses")
        axes.set_xlim(low - margin, high + margin)
        axes.locator_params(axis="x", nbins=4)
        axes.grid(False, axis="y")
    cut = max(len(contest.ranked) for contest in contests) > _MOST_ROWS
    subject = f"{results.subject}; cap of {results.cap}{f'; the first {_MOST_ROWS} rows' if cut else ''}"
    return Drawing(pl.concat(tables), subject, sentences(*(each.finding for each in contests)), also=[information])


@figure(
    "wordle_tree",
    "The first three guesses of the best tree",
    "The largest branches only. After each row of tiles come the word to guess next, the answers left, and their mean "
    "number of guesses from the start.",
)
def tree(sheet: Sheet, contest: Contest) -> Drawing | None:
    if not (contest.best and contest.verdict):
        return None
    top = contest.results.tables["tree_top"].filter(**contest.key)
    axes = draw_tree(sheet, top, lambda guess, pattern: list(zip(guess, pattern, strict=True)), "guesses")
    for key, meaning in (("G", "in place"), ("Y", "elsewhere"), ("B", "absent")):
        if any(key in reply for reply in top["reply"].drop_nulls()):
            axes.fill([], [], color=TILES[key], label=meaning)
    reading = "The means, and which branches are largest, go by weight." if contest.sizes.weighted else ""
    subject = f"{contest.sizes.subject}; {contest.mode} mode; the {claim(contest.verdict).play}"
    return Drawing(top, subject, reading=reading)
