"""The original study's question: what does the small-candidate-set heuristic gain?"""

from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes

from guesslab._base.wording import counted
from guesslab._charts.figure import Drawing, figure
from guesslab._charts.look import BLUE, GREY, INK, ORANGE, RED, plain_numbers, whole_numbers
from guesslab._charts.sheet import Sheet
from guesslab._studies.letters.figures.arms import draw_share_solved, look_of, shown_arms
from guesslab._studies.letters.results import Contest
from guesslab._study.word_games import when_on, with_heuristic


@figure(
    "letters_attempts",
    "Words guessed within a number of attempts",
    "Attempts are counted as in the original study: the questions, and one more to name the word. The heuristic "
    "asks only letters that occur in a candidate, once few candidates are left. Every word is played, so the curves "
    "are exact. The dotted lines mark 80% of the words.",
    key=True,
)
def attempts(sheet: Sheet, contest: Contest) -> Drawing | None:
    strategy = next(iter(contest.curves), None)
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
def candidates(sheet: Sheet, contest: Contest) -> Drawing | None:
    shown, _ = shown_arms(contest, "total")
    if not shown:
        return None
    strategy = next(iter(contest.curves), shown[0].strategy)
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
    axes.plot(asked, quantiles[2], color=INK, label="median")
    axes.plot(asked, left[repetition[last]], ".--", color=RED, label="longest game")
    return games["word"][last], int(question[last])
