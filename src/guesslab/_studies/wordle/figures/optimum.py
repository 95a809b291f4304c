"""What the search proved."""

from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes

from guesslab._charts.figure import Drawing, figure
from guesslab._charts.look import BLUE, GREY, INK, ORANGE, RED, SMALL, TILES
from guesslab._charts.sheet import LETTER, Sheet
from guesslab._charts.tree_top import draw_tree
from guesslab._charts.word_games import draw_nothing
from guesslab._studies.wordle.figures.results import Results

_LABELLED = 16
_VERDICTS = {
    "exact": "solved exactly",
    "pruned": "proven no better",
    "impossible": "cannot keep the cap",
    "budget": "left open by the budget",
}


@figure(
    "wordle_exact",
    "The best openers under perfect play",
    "One panel names the openers whose exact cost is known, and the other shows every opener searched. To prove an "
    "opener no better than the best, the search needs only a lower bound on its cost, so its true cost may be higher "
    "than its dot.",
)
def exact(sheet: Sheet, results: Results) -> Drawing | None:
    if "wordle_optimal" not in results.tables:
        return None
    ranking = results.tables["wordle_openers"]
    entropies = ranking.select("entropy", opener="word")
    table = results.tables["wordle_optimal"].join(entropies, "opener", "left", maintain_order="left")
    if table["entropy"].is_null().all():  # only sequences were searched
        return None
    modes, height = table["mode"].unique(maintain_order=True).to_list(), max(0.34 * sheet.width, 17)
    panels = sheet.grid([height] * 2 * len(modes)) if sheet.narrow else sheet.grid([height] * len(modes), 2)
    room = (sheet.width / (1 if sheet.narrow else 2) - 6, height - 6)
    findings = []
    for mode, costs, verdicts in zip(modes, panels[::2], panels[1::2], strict=True):
        rows = table.filter(mode=mode)
        words = rows.drop_nulls("entropy").with_columns(  # a sequence has no entropy
            mean=pl.col("total") / results.sizes["weight"], bound=pl.col("lower_bound") / results.sizes["weight"]
        )
        _draw_costs(costs, words.filter(status="exact"), room)
        costs.set_title(f"{mode.capitalize()} mode: the exact costs")
        _draw_verdicts(verdicts, words, len(ranking))
        if best := results.best(mode):
            bits = rows.filter(opener=best["opener"])["entropy"][0]
            rank = "" if bits is None else f", number {(ranking['entropy'] > bits + 1e-9).sum() + 1:,} by information"
            findings.append(f"In {mode} mode the {results.standing(mode)} starts with “{best['opener']}”{rank}.")
    return Drawing(table, f"{results.subject}; cap of {results.cap}", " ".join(findings), also=[ranking])


def _draw_costs(axes: Axes, solved: pl.DataFrame, room: tuple[float, float]) -> None:
    """Each word goes on the side of its dot that is furthest from other dots and words. `room` is in ems."""
    if solved.is_empty():
        draw_nothing(axes, "no opener was solved exactly")
        return
    points = solved.select("entropy", "mean").to_numpy()
    axes.plot(*points.T, "o", color=INK)
    axes.margins(x=0.18, y=0.14)
    axes.locator_params(nbins=5)
    axes.set(xlabel="Expected information (bits)", ylabel="Mean guesses")
    scaled = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9) * room / (1.36, 1.28)
    taken = [(place, 0.3) for place in scaled]
    for index, word in enumerate(solved["opener"].head(_LABELLED)):
        half = 0.42 * LETTER * len(word)
        sides = np.array([(half + 0.6, 0), (-half - 0.6, 0), (0, 1.1), (0, -1.1), (half, 1), (-half, -1)])
        others = taken[:index] + taken[index + 1 :]
        clearances = [
            min(
                [
                    1.0,
                    *(np.abs((scaled[index] + side - spot) / (half + wide + 0.2, 0.9)).max() for spot, wide in others),
                ]
            )
            for side in sides
        ]
        side = sides[int(np.argmax(clearances))]
        if index and max(clearances) < 0.7:
            continue
        taken.append((scaled[index] + side, half))
        place: dict[str, Any] = {"textcoords": "offset fontsize", "ha": "center", "va": "center"}
        if any(np.hypot(*(scaled[index] + side - spot)) < half + 1 for spot in np.delete(scaled, index, axis=0)):
            place["arrowprops"] = {"arrowstyle": "-", "color": GREY, "shrinkA": 0, "shrinkB": 0}  # to say whose it is
        axes.annotate(word, tuple(points[index]), tuple(side / 0.833), size=SMALL, in_layout=False, **place)


def _draw_verdicts(axes: Axes, searched: pl.DataFrame, allowed: int) -> None:
    rows = {status: searched.filter(status=status) for status in _VERDICTS}
    many: dict[str, Any] = {"rasterized": True, "alpha": 0.3} if len(searched) > 500 else {}
    for status, colour, marker in (("pruned", BLUE, "."), ("budget", ORANGE, "+")):
        if len(rows[status]):
            axes.plot(rows[status]["entropy"], rows[status]["bound"], marker, color=colour, **many)
            axes.plot([], [], marker, color=colour, label=f"lower bound: {_VERDICTS[status]}")
    if len(exact := rows["exact"]):
        axes.plot(exact["entropy"], exact["mean"], "o", color=INK, label="exact cost")
        axes.axhline(exact["mean"].to_numpy().min(), color=INK, linestyle=":", label="the best opener's cost")
    if len(broken := rows["impossible"]):
        top = np.full(len(broken), 0.95)
        axes.plot(broken["entropy"], top, "|", color=RED, transform=axes.get_xaxis_transform(), **many)
        axes.plot([], [], "|", color=RED, label=_VERDICTS["impossible"])
        low, high = axes.get_ylim()
        axes.set_ylim(low, high + 0.15 * (high - low))
    if len(broken) == len(searched):
        axes.set_yticks([])
    counts = [f"{len(rows[status]):,} {name}" for status, name in _VERDICTS.items() if len(rows[status])]
    counts += [f"{allowed - len(searched):,} not searched"] * (allowed > len(searched))
    title = ", ".join(count.replace(" ", "\N{NO-BREAK SPACE}") for count in counts)
    axes.set(title=title, xlabel="Expected information (bits)", ylabel="Mean guesses, at least")
    axes.locator_params(nbins=5)


@figure(
    "wordle_tree",
    "The first three guesses of the best tree",
    "The largest branches only. After each row of tiles come the word to guess next, the answers left, and their mean "
    "number of guesses from the start.",
)
def tree(sheet: Sheet, results: Results) -> Drawing | None:
    if "tree_top" not in results.tables or (top := results.tables["tree_top"].filter(mode=results.mode)).is_empty():
        return None
    axes = draw_tree(sheet, top, lambda guess, pattern: list(zip(guess, pattern, strict=True)), "guesses")
    for key, meaning in (("G", "in place"), ("Y", "elsewhere"), ("B", "absent")):
        axes.fill([], [], color=TILES[key], label=meaning)
    note = "; these means count each answer once" * results.weighted
    return Drawing(top, f"{results.subject}; {results.mode} mode; {results.standing(results.mode)}{note}")
