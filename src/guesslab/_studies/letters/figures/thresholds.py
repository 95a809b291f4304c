"""The heuristic at every threshold, and on every corpus. Each has a job of its own, so that a change redraws little."""

import polars as pl

from guesslab._base.wording import sentences
from guesslab._charts.figure import SOURCE, Drawing, figure
from guesslab._charts.look import BLUE, GREEN, GREY, INK, ORANGE, PALE
from guesslab._charts.sheet import Sheet
from guesslab._charts.word_games import BAND, ThresholdAxis, draw_optimum
from guesslab._studies.letters.figures.arms import look_of
from guesslab._studies.letters.results import Contest, LettersArm, LettersResults
from guesslab._study.word_games import when_on


@figure(
    "letters_threshold",
    "Questions against the heuristic's threshold",
    "While fewer candidates remain than the threshold, only letters that occur in one of them are asked. A line gives "
    "the exact mean at every threshold, and its markers are the thresholds that the config lists.",
)
def threshold(sheet: Sheet, contest: Contest) -> Drawing | None:
    if not contest.curves:
        return None
    results = contest.results
    listed = results.rows("letters_summary", [arm for arm in contest.arms if arm.strategy in contest.curves])
    whole = pl.concat(curve.rows for curve in contest.curves.values())
    scale = ThresholdAxis(pl.concat([listed["threshold"], whole["threshold"]]))
    (axes,) = sheet.panels()
    findings = []
    for strategy, curve in contest.curves.items():
        arm = next(arm for arm in contest.arms if arm.strategy == strategy)
        look = look_of(contest, arm) | {"label": arm.strategy_label, "linestyle": "-", "markerfacecolor": None}
        scale.draw_curve(axes, curve.rows, listed.filter(strategy=strategy), look)
        findings.append(f"“{arm.strategy_label.capitalize()}”: {curve.finding('questions a word')}")
    parts = [whole.with_columns(mark=pl.lit("curve")), listed.with_columns(mark=pl.lit("listed"))]
    if searched := contest.searched("total"):
        best, verdict = searched
        draw_optimum(axes, best.mean, (verdict.lower_bound or 0) / best.words, best.label)
        parts.append(results.rows("letters_summary", [best]).with_columns(mark=pl.lit("best tree")))
    scale.finish(axes, sheet.width)
    axes.set(xlabel="Threshold (candidates, log scale)", ylabel="Mean questions", ylim=(0, None))
    numbers = pl.concat(parts, how="diagonal_relaxed")
    numbers = numbers.select(*LettersArm.KEY, "mark", "total", "mean", "p80", "lower_bound", SOURCE)
    return Drawing(numbers, contest.subject, sentences(*findings))


@figure(
    "letters_corpora",
    "The heuristic on each corpus",
    "A row is a corpus, of which every word is played once. The heuristic skips the letters that no candidate holds, "
    "once fewer candidates remain than its threshold.",
    key=True,
)
def corpora(sheet: Sheet, results: LettersResults) -> Drawing | None:
    contests = [contest for contest in results.contests if contest.curves]
    if len(contests) < 2:
        return None
    strategy = next(iter(contests[0].curves))
    marks = {
        "without": ("without the heuristic", BLUE, "o"),
        "with": (f"heuristic {when_on(results.featured_threshold)}", ORANGE, "s"),
        "best_threshold": ("heuristic at its best threshold", GREEN, "D"),
        "best_tree": ("best tree found", INK, "|"),
    }
    rows = []
    for contest in contests:
        curve = contest.curves[strategy]
        featured = contest.featured(strategy)
        best, verdict = contest.searched("total") or (None, None)
        row = {
            "corpus": contest.corpus,
            "words": contest.words,
            "strategy": strategy,
            "threshold": results.featured_threshold,
            "without": curve.plain["mean"],
            "with": featured.mean if featured else None,
            "best_threshold": curve.best["mean"],
            "best_tree": best.mean if best else None,
            "lower_bound": (verdict.lower_bound or 0) / contest.words if verdict else None,
            "proven": verdict.proven if verdict else None,
        }
        rows.append(row)
    table = pl.DataFrame(rows, infer_schema_length=None)
    if table["proven"].count() and table["proven"].all():
        marks["best_tree"] = ("best possible play", INK, "|")
    (axes,) = sheet.rows([contest.subject for contest in contests])
    places = range(len(rows))
    ends = table.select(pl.min_horizontal(*marks), high=pl.max_horizontal(*marks))
    axes.hlines(places, *ends, color=PALE, zorder=1)
    for column, (label, colour, marker) in marks.items():
        if table[column].count():
            size = {"markersize": 90 * sheet.em, "markeredgewidth": 14 * sheet.em} if marker == "|" else {}
            axes.plot(table[column], places, marker, color=colour, label=label, **size)
    for place, row in enumerate(table.iter_rows(named=True)):
        if row["proven"] is False:
            axes.barh(place, row["best_tree"] - row["lower_bound"], sheet.bar, left=row["lower_bound"], **BAND)
        saved = 1 - row["best_threshold"] / row["without"] if row["without"] else 0
        sheet.note(axes, f" saves up to {saved:.0%}", row["without"], place, color=GREY)
    axes.set(xlabel="Mean questions a word", xlim=(0, None))
    axes.grid(False, axis="y")
    label = next(arm.strategy_label for arm in contests[0].arms if arm.strategy == strategy)
    return Drawing(table, f"{len(contests)} corpora; {label}", results.across_corpora)
