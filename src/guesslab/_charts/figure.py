"""A figure is one record, made by a decorator on the function that draws it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple

import polars as pl

SOURCE = "artefact"  # the column that tells which input a row was read from
_NARROW = 44  # ems; below this, panels stand above each other


class Drawing(NamedTuple):
    """What a figure's function returns, or None if the results hold no data for it."""

    numbers: pl.DataFrame  # all that it draws, published as its CSV
    subject: str  # the line below the title
    finding: str = ""  # what these data show, which opens the caption
    reading: str = ""  # how to read the marks that only some data have, which ends the caption
    title: str = ""  # in place of the figure's own
    also: Sequence[pl.DataFrame] = ()  # rows that it draws on beyond its numbers, for its lineage


Function = Callable[..., Drawing | None]  # from a Sheet and the study's results


@dataclass(frozen=True)
class Figure:
    name: str  # its files' names start so
    title: str
    caption: str  # how to read it; true whatever the data
    key: bool  # one of the few that the report shows unfolded, so it is drawn for a phone too
    draw: Function


def figure(name: str, title: str, caption: str, *, key: bool = False) -> Callable[[Function], Figure]:
    return lambda function: Figure(name, title, caption, key, function)


def figures_in(*modules: ModuleType) -> list[Figure]:
    """In the order in which they are written, which is the report's."""
    return [value for module in modules for value in vars(module).values() if isinstance(value, Figure)]


def is_narrow(style: Mapping[str, Any]) -> bool:
    return bool(72 * style["width"] / style["font_size"] < _NARROW)
