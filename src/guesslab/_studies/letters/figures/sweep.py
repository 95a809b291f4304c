"""The one figure that shows every threshold. It has a job of its own, so that a further threshold redraws little."""

import polars as pl

from guesslab._charts.figure import SOURCE, Drawing, figure
from guesslab._charts.look import whole_numbers
from guesslab._charts.sheet import Sheet
from guesslab._charts.word_games import draw_optimum, threshold_axis
from guesslab._studies.letters.figures.results import ARM, Results, label


@figure(
    "letters_threshold",
    "Questions against the heuristic's threshold",
    "While fewer candidates remain than the threshold, only letters that occur in one of them are asked. The "
    "thresholds tried stand at equal steps.",
)
def threshold(sheet: Sheet, results: Results) -> Drawing | None:
    if not results.with_thresholds:
        return None
    table = results.summary.filter(pl.col("strategy").is_in(results.with_thresholds) | (pl.col("aim") == "total"))
    played = table.filter(pl.col("aim").is_null())
    tried, findings = played["threshold"].unique().sort().to_list(), []
    mean, p80 = sheet.panels(2, shape=0.38)
    for arm, _, look in results.curves(played, played.unique("strategy", keep="last", maintain_order=True)):
        rows, name = played.filter(strategy=arm["strategy"]), label(arm | {"threshold": 0})
        look["label"] = name
        for axes, column in ((mean, "mean"), (p80, "p80")):
            axes.plot([tried.index(value) for value in rows["threshold"]], rows[column], **look)
        best = rows.sort("total", "threshold").row(0, named=True)
        edge = ", the largest tried" if best["threshold"] == tried[-1] else ""
        findings.append(f"For “{name}” the mean is lowest, {best['mean']:.2f}, at threshold {best['threshold']}{edge}.")
    if optimum := results.optimum("total"):
        draw_optimum(mean, optimum["mean"], optimum["lower_bound"] / optimum["words"], label(optimum))
    for axes, title in ((mean, "Mean"), (p80, "Enough for 80% of words")):
        axes.set(title=title, ylabel="Questions", ylim=(0, 1.08 * axes.get_ylim()[1] + 0.01))
        threshold_axis(sheet, axes, tried)
    whole_numbers(p80.yaxis)
    numbers = table.sort(ARM).select("corpus", *ARM, "words", "mean", "p80", "lower_bound", SOURCE)
    return Drawing(numbers, results.subject, " ".join(findings))
