"""The original study's question: what does the small-candidate-set heuristic gain?"""

from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes

from guesslab._base.wording import counted
from guesslab._charts.contest import BAND
from guesslab._charts.figure import Drawing, figure
from guesslab._charts.look import BLUE, GREEN, GREY, INK, ORANGE, RED, curve, dots, plain_numbers, whole_numbers
from guesslab._charts.sheet import Sheet
from guesslab._framework.contest import when_on, with_heuristic
from guesslab._studies.letters.figures.arms import draw_share_solved, look_of, shown_arms
from guesslab._studies.letters.results import ORIGINAL, LettersContest, LettersResults


@figure(
    "letters_attempts",
    "Words guessed within a number of attempts",
    "Attempts are counted as in the original study: the questions, and one more to name the word. The heuristic "
    "asks only letters that occur in a candidate, once few candidates are left. Every word is played, so the curves "
    "are exact. The dotted lines mark 80% of the words.",
    key=True,
)
def attempts(sheet: Sheet, contest: LettersContest) -> Drawing | None:
    strategy = contest.first_with_heuristic
    if not strategy or not contest.featured(strategy):
        return None
    arms = [arm for arm in contest.arms if arm.strategy == strategy]
    table = contest.results.rows("letters_distribution", arms).with_columns(attempts=pl.col("questions") + 1)
    (axes,) = sheet.panels()
    axes.axhline(0.8, color=GREY, linestyle=":")
    findings = []
    for arm in arms:
        rows = table.filter(**arm.key)
        helped = bool(arm.threshold)
        needed = arm.p80 + 1
        name = f"with the heuristic {when_on(arm.threshold)}" if helped else "without the heuristic"
        look = look_of(contest, arm) | {"color": ORANGE if helped else BLUE, "label": name}
        draw_share_solved(axes, rows, "attempts", look)
        axes.plot([needed, needed], [0, 0.8], color=look["color"], linestyle=":")
        side: dict[str, Any] = {"xytext": (-0.4, 0.4), "ha": "right"} if helped else {"xytext": (0.4, -1.3)}
        axes.annotate(str(needed), (needed, 0.8), textcoords="offset fontsize", size="large", weight="bold", **side)
        findings.append(f"{counted(needed, 'attempt')} {name}")
    axes.set(xlabel="Attempts (questions + 1 to name the word)", xlim=(0, None))
    finding = f"80% of the words are guessed within {', and within '.join(findings)}."
    return Drawing(table, f"{contest.subject}; {arms[0].strategy_label}", finding)


@figure(
    "letters_candidates",
    "Candidates left after each question",
    "The same secrets, drawn at random, are played throughout, and a finished game counts as one candidate. A long "
    "flat tail is a straggler: few candidates are left, and the letters asked do not tell them apart.",
)
def candidates(sheet: Sheet, contest: LettersContest) -> Drawing | None:
    shown, _ = shown_arms(contest, "total")
    if not shown:
        return None
    strategy = contest.first_with_heuristic or shown[0].strategy
    arms = [arm for arm in shown if arm.strategy == strategy]
    table = contest.results.rows("letters_reductions", arms)
    longest = []
    panels = sheet.panels(len(arms), shape=0.4, sharex=True, sharey=True)
    for axes, arm in zip(panels, arms, strict=True):
        word, questions = _draw_spread(axes, table.filter(**arm.key))
        name = "with the heuristic" if arm.threshold else "without the heuristic" if len(arms) > 1 else ""
        axes.set(title=f"{name}\nthe longest of these games: “{word}”".strip(), xlabel="Questions asked", yscale="log")
        longest.append(f"{counted(questions, 'question')} {name}".strip())
        if sheet.narrow or axes is panels[0]:
            axes.set_ylabel("Candidates (log scale)")
    panels[0].set_ylim(0.9, max(2, 1.2 * table["candidates"].to_numpy().max()))
    plain_numbers(panels[0].yaxis)
    whole_numbers(panels[0].xaxis)
    secrets = counted(table["repetition"].n_unique(), "random secret")
    player = with_heuristic(arms[0].strategy_label, arms[-1].threshold)
    finding = f"The longest of these games takes {' and '.join(longest)}."
    return Drawing(table, f"{contest.subject}; {secrets}; {player}", finding)


def _draw_spread(axes: Axes, games: pl.DataFrame) -> tuple[str, int]:
    """Returns the longest game's word and its number of questions."""
    repetition = games["repetition"].to_numpy() - 1
    question = games["question"].to_numpy()
    left = np.ones((repetition.max() + 1, question.max() + 1))
    left[repetition, question] = games["candidates"]
    asked = np.arange(left.shape[1])
    last = int(question.argmax())
    quantiles = np.quantile(left, [0.05, 0.25, 0.5, 0.75, 0.95], axis=0, method="inverted_cdf")
    axes.fill_between(asked, quantiles[0], quantiles[4], color="#d3e5f1", linewidth=0, label="90% of games")
    axes.fill_between(asked, quantiles[1], quantiles[3], color="#86b7d8", linewidth=0, label="half of the games")
    curve(axes, asked, quantiles[2], color=INK, label="median")
    curve(axes, asked, left[repetition[last]], marker=".", linestyle="--", color=RED, label="longest game")
    return games["word"][last], int(question[last])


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
    strategy = contests[0].first_with_heuristic or ORIGINAL
    marks = {
        "without": ("without the heuristic", BLUE, "o"),
        "with": (f"heuristic {when_on(results.featured_threshold)}", ORANGE, "s"),
        "best_threshold": ("heuristic at its best threshold", GREEN, "D"),
        "best_tree": ("best tree found", INK, "|"),
    }
    rows = []
    for contest in contests:
        steps = contest.curves[strategy, None]
        featured = contest.featured(strategy)
        best, verdict = contest.searched("total") or (None, None)
        row = {
            "corpus": contest.corpus,
            "words": contest.words,
            "strategy": strategy,
            "threshold": results.featured_threshold,
            "without": steps.plain["mean"],
            "with": featured.mean if featured else None,
            "best_threshold": steps.best["mean"],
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
    axes.hlines(places, table["best_threshold"], table["without"], color=GREY, linestyle=":", linewidth=7 * sheet.em)
    for column, (label, colour, marker) in marks.items():
        if table[column].count():
            size, width = (2.5, 14 * sheet.em) if marker == "|" else (1.15, 0)
            dots(axes, table[column], places, size, marker=marker, color=colour, linewidth=width, label=label)
    for place, row in enumerate(table.iter_rows(named=True)):
        if row["proven"] is False:
            axes.barh(place, row["best_tree"] - row["lower_bound"], sheet.bar, left=row["lower_bound"], **BAND)
        saved = 1 - row["best_threshold"] / row["without"] if row["without"] else 0
        sheet.note(axes, f" saves up to {saved:.0%}", row["without"], place, color=GREY)
    axes.set(xlabel="Mean questions a word", xlim=(0, None))
    axes.grid(False, axis="y")
    label = next(arm.strategy_label for arm in contests[0].arms if arm.strategy == strategy)
    return Drawing(table, f"{len(contests)} corpora; {label}", results.across_corpora)
