"""The top of a tree, with each reply as tiles. The panel's coordinates are ems."""

import warnings
from collections.abc import Callable
from typing import Any

import polars as pl
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from guesslab._base.wording import counted
from guesslab._charts.look import GREY, SMALL, TILE_TEXT, TILES
from guesslab._charts.sheet import Sheet

Node = dict[str, Any]
Tiles = list[tuple[str, str]]  # each a letter and a key of TILES

_TILE, _LINE, _INDENT, _GAP = 1.25, 1.6, 1.3, 2.2
_SMALL_LETTER = 0.47


def draw_tree(sheet: Sheet, top: pl.DataFrame, tiles_of: Callable[[str, str], Tiles], unit: str) -> Axes:
    """`tiles_of` shows the reply to a move. Levels stand side by side if they fit, and else as an indented list."""
    nodes = top.to_dicts()
    width = sheet.width - 1.6
    for node in nodes:
        node["tiles"] = tiles_of(nodes[node["parent"]]["move"], node["reply"]) if node["depth"] else []
        node["next"] = f"→ {node['move']}" if node["depth"] else node["move"]
        node["facts"] = f"{counted(node['candidates'], 'word')}, {node['mean_cost']:.2f} {unit}"
        node["children"] = [child for child in nodes if child["parent"] == node["node"]]
    move = max(_bold_width(node["next"]) for node in nodes) + 1
    count = max(len(node["tiles"]) for node in nodes)
    tile = min(_TILE, max(width - 2 * _INDENT - move, 4) / max(count, 1))
    facts = _SMALL_LETTER * max(len(node["facts"]) for node in nodes)
    head = tile * count + move
    second, third = facts + _GAP, facts + max(head, facts) + 2 * _GAP
    if third + head + facts <= width:
        spare = min((width - third - head - facts) / 3, 5)
        height = _place_side_by_side(nodes, (spare / 2, second + 1.5 * spare, third + 2.5 * spare))
    else:
        height = _place_indented(nodes, facts_below=2 * _INDENT + head + facts > width)
    (axes,) = sheet.grid([height + 1.5])
    axes.set(xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    _draw_nodes(sheet, axes, nodes, tile, head)
    return axes


def _bold_width(text: str) -> float:
    """In ems. An m is three times as wide as an l, so the letters cannot just be counted."""
    with warnings.catch_warnings(action="ignore"):  # a missing letter is reported when the figure is saved
        return float(text_to_path.get_text_width_height_descent(text, FontProperties(weight="bold", size=1), False)[0])


def _place_side_by_side(nodes: list[Node], lefts: tuple[float, ...]) -> float:
    height = 0.0
    for node in nodes:
        node |= {"x": lefts[node["depth"]], "facts_below": node["depth"] < 2}
        if node["depth"] == 1:
            height += 0.6
        if not node["children"]:
            alone = node["depth"] < 2 or len(nodes[node["parent"]]["children"]) == 1
            node["y"], height = height + _LINE / 2, height + _LINE * (2 if alone else 1)
    for node in reversed(nodes):
        if children := node["children"]:
            node["y"] = (children[0]["y"] + children[-1]["y"]) / 2
    return height + 0.5


def _place_indented(nodes: list[Node], facts_below: bool) -> float:
    height = 0.0
    for node in nodes:
        height += 0.4 * (node["depth"] == 1)
        node |= {"x": _INDENT * node["depth"], "y": height + _LINE / 2, "facts_below": facts_below, "indented": True}
        height += _LINE + 1.1 * facts_below
    return height


def _draw_nodes(sheet: Sheet, axes: Axes, nodes: list[Node], tile: float, head: float) -> None:
    squares, colours, branches = [], [], []
    text: dict[str, Any] = {"va": "center_baseline", "in_layout": False}
    for node in nodes:
        x, y = node["x"], node["y"]
        for index, (letter, colour) in enumerate(node["tiles"]):
            left = x + index * tile
            right = x + (index + 0.9) * tile
            half = 0.47 * _TILE
            squares.append([(left, y - half), (right, y - half), (right, y + half), (left, y + half)])
            colours.append(TILES[colour])
            if letter:
                size = 72 * sheet.em * min(0.9, tile)
                axes.text((left + right) / 2, y, letter, ha="center", size=size, color=TILE_TEXT[colour], **text)
        start = x + tile * len(node["tiles"]) + 0.2
        axes.text(start, y, node["next"], weight="bold", **text)
        end = start + _bold_width(node["next"]) + 0.7
        place = (x + 0.2, y + 1.25) if node["facts_below"] else (x + head, y)
        axes.text(*place, node["facts"], size=SMALL, color=GREY, **text)
        for child in node["children"]:
            bend = child["x"] - 0.8
            stem = [(bend, y + 0.8 + 1.1 * node["facts_below"])] if "indented" in node else [(end, y), (bend, y)]
            branches.append([*stem, (bend, child["y"]), (child["x"] - 0.15, child["y"])])
    axes.add_collection(PolyCollection(squares, facecolors=colours, linewidths=0), autolim=False)
    axes.add_collection(LineCollection(branches, colors=GREY, linewidths=5 * sheet.em), autolim=False)
