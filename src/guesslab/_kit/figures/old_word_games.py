"""The pictures that both word games use: the optimum's line, the ladder of gaps and a tree's top."""

from collections.abc import Sequence
from typing import Any

import polars as pl
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from guesslab._base.wording import counted
from guesslab._kit.figures.theme import COLOURS, GREY, INK, Drawing, canvas, strategy_colours


def whole_ticks(axes: Axes) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def draw_nothing(axes: Axes, reason: str) -> None:
    axes.text(0.5, 0.5, reason, color=GREY, style="italic", ha="center", va="center", transform=axes.transAxes)
    axes.tick_params(labelleft=False)
    axes.grid(False)


def draw_optimum(axes: Axes, best: float, bound: float, label: str = "optimum") -> None:
    axes.axhline(best, color=INK, linewidth=1.4, label=label if bound >= best else "best tree found")
    if bound < best:
        axes.axhspan(bound, best, color=GREY, alpha=0.2, linewidth=0, label="the optimum is in this band")


def draw_ladder(axes: Axes, rungs: pl.DataFrame, scale: pl.DataFrame, unit: str) -> None:
    """A rung has a label, a strategy, and its gaps for each word or else a note. The axis fits `scale`."""
    rows = rungs.sort("gap", nulls_last=True, maintain_order=True).to_dicts()
    colours = strategy_colours(rungs["strategy"].to_list())
    for place, row in enumerate(rows):
        gap, at_most = row["gap"], row["gap_at_most"]
        if gap is None:
            _note(axes, row["note"], 0, place, color=GREY, style="italic")
            continue
        axes.barh(place, gap, 0.66, color=colours[row["strategy"]])
        text = f"{gap:+.3f}" if gap else "0"
        if at_most > gap:
            band: dict[str, Any] = {"color": "white", "edgecolor": GREY, "hatch": "///", "linewidth": 0.5}
            axes.barh(place, at_most - gap, 0.66, left=gap, label="unproven: the gap may reach this far", **band)
            text += f" to {at_most:+.3f}"
        _note(axes, text, max(at_most, 0), place)
    if any((row["gap"] or 0) < 0 for row in rows):
        axes.plot([], [], " ", label="below 0: better than any tree that the search found")
    axes.set_yticks(range(len(rows)), [row["label"] for row in rows])
    low, high = (float(value or 0) for value in scale.select(pl.min("gap"), pl.max("gap_at_most")).row(0))
    axes.set(xlim=(min(low, 0), max(high, 0.01) * 1.3), ylim=(len(rows) - 0.4, -0.6))
    axes.set_xlabel(f"Gap to the optimum ({unit})")
    axes.grid(False, axis="y")


def _note(axes: Axes, text: str, x: float, y: float, **style: Any) -> None:
    axes.annotate(text, (x, y), (4, 0), textcoords="offset points", va="center", fontsize=9, **style)


def tree_picture(top: pl.DataFrame, title: str, subject: str, unit: str) -> Drawing:
    nodes = top.to_dicts()
    children: dict[int | None, list[int]] = {}
    for node in nodes:
        children.setdefault(node["parent"], []).append(node["node"])
    height, rows = dict[int, float](), 0.0
    for leaf in (node for node in nodes if node["node"] not in children):
        # The middle column's boxes are taller, so a branch of one row needs more room.
        room = 1.0 if leaf["depth"] == 2 and len(children[leaf["parent"]]) > 1 else 1.8
        height[leaf["node"]], rows = rows + room / 2, rows + room
    for node in reversed(nodes):
        below: Sequence[int] = children.get(node["node"], [])
        if below:
            height[node["node"]] = (height[below[0]] + height[below[-1]]) / 2
    figure, (axes,) = canvas(title, subject, height=max(2.6, 1.2 + 0.34 * rows))
    left = (0.0, 0.24, 0.54)
    for node in nodes:
        depth, y = node["depth"], height[node["node"]]
        move = f"{node['reply']}  →  {node['move']}" if depth else node["move"]
        facts = [
            counted(node["candidates"], "word"),
            f"{node['mean_cost']:.2f} {unit}",
        ]
        if node["node"] in children:
            facts.append(f"{len(children[node['node']])} of {node['classes']} replies shown")
        text = f"{move}   ({', '.join(facts)})" if depth == 2 else "\n".join([move, ", ".join(facts[:2]), *facts[2:]])
        if depth == 0:
            text = "\n".join([move, *facts])
        box = {"boxstyle": "round,pad=0.3", "facecolor": "white", "edgecolor": COLOURS[depth]}
        axes.text(
            left[depth],
            y,
            text,
            va="center",
            fontsize=8.5,
            family="DejaVu Sans Mono",
            bbox=box,
            zorder=3,
            in_layout=False,
        )
        if depth:
            above, bend = height[node["parent"]], left[depth] - 0.025
            axes.plot([left[depth - 1], bend, bend, left[depth]], [above, above, y, y], color=GREY, linewidth=0.8)
    axes.set(xlim=(-0.01, 1), ylim=(rows + 0.2, -0.2))
    axes.set_axis_off()
    return Drawing(figure, top)
