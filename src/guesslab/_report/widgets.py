"""The cells of tables, and the data that the page's script reads."""

from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from guesslab._study.chapter import Lookup, Tree

_WIDE = 28  # characters; a column with a longer text wraps


def texts(column: pl.Series, decimals: int = 3) -> list[str]:
    if column.dtype == pl.Boolean:
        return ["" if value is None else "yes" if value else "no" for value in column]
    form = f"z,.{decimals}f" if column.dtype.is_float() else "," if column.dtype.is_integer() else ""
    return ["" if value is None else format(value, form) for value in column]


def cells(rows: pl.DataFrame, decimals: int) -> dict[str, Any]:
    """Each column's name and class, and the rows as text. A column with nothing in it is left out."""
    filled = [(column, found) for column in rows if any(found := texts(column, decimals))]
    kinds = [_kind(column, found) for column, found in filled]
    return {
        "columns": [(column.name, kind) for (column, _), kind in zip(filled, kinds, strict=True)],
        "rows": list(zip(*(found for _, found in filled), strict=True)),
    }


def _kind(column: pl.Series, found: list[str]) -> str:
    if column.dtype.is_numeric():
        return "n"
    return "wide" if max(map(len, found)) > _WIDE else ""


def lookup_data(lookup: Lookup) -> dict[str, Any]:
    tables = [
        {"title": title, "keys": rows.to_series().to_list(), "columns": [*map(_packed, rows.get_columns()[1:])]}
        for title, rows in lookup.tables.items()
    ]
    return {"missing": lookup.missing, "tables": tables}


def _packed(column: pl.Series) -> dict[str, Any]:
    """Thousands of rows repeat a few texts, so each is stored once."""
    places: dict[str, int] = {}
    rows = [places.setdefault(text, len(places)) for text in texts(column)]
    return {"name": column.name, "texts": list(places), "rows": rows}


def tree_data(tree: Tree) -> dict[str, Any]:
    roots = [{"title": title, "root": _grown(games)} for title, games in tree.games.items()]
    return {"colours": list(tree.colours.items()), "trees": roots}


def _grown(games: Iterable[Sequence[tuple[str, str]]]) -> Any:
    """A node is its move and, by reply, the nodes that follow. A reply that ends a game leads to 0."""
    top: dict[str, Any] = {}
    for game in games:
        branches = top
        reply = ""
        for move, answered in game:
            branches = branches.setdefault(reply, [move, {}])[1]
            reply = answered
        branches[reply] = 0
    return top[""]
