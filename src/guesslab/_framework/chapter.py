"""A study's part of the report. Its chapter.py holds one `Chapter`, named CHAPTER. The least is

    CHAPTER = Chapter("Nim", NimResults, lambda results: f"The first player wins {results.wins} games.")

The page adds the study's figures and lists its files. All text is plain, and the page escapes it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import polars as pl

from guesslab._framework.results import Results


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    """A paragraph, linked to the figure that shows it if the run drew that."""

    text: str
    figure: str = ""  # its name, or a regular expression for it
    shown: bool = False  # the figure stands right below, and its caption leaves the finding to this text


class Table(NamedTuple):
    """Sortable. Columns are named for readers, and the first labels the row. It is left out if it has no rows."""

    title: str
    rows: pl.DataFrame
    source: str  # the published table that holds these numbers
    note: str = ""
    shown: bool = False  # rather than folded
    decimals: int = 3
    limit: int | None = 200  # rows


class Lookup(NamedTuple):
    """A box to type in, answered from each of several tables by the row whose first column matches.

    A text's second line is a command, in which {} stands for what was typed.
    """

    prompt: str
    tables: Mapping[str, pl.DataFrame]  # by title
    missing: str  # what it means that a table has no such row
    sources: Sequence[str]  # the published tables that serve a reader without scripts


class PlayableTree(NamedTuple):
    """Decision trees to walk, by giving each letter of a move its colour."""

    prompt: str
    games: Mapping[str, Iterable[Sequence[tuple[str, str]]]]  # by title, every game's moves with their replies
    colours: Mapping[str, str]  # grey, yellow and green, in that order, by a reply's symbol
    source: str  # the published table that serves a reader without scripts


class Fold(NamedTuple):
    """Details that few readers need, behind a line that gives their gist."""

    gist: str
    blocks: Iterable[str | Paragraph | Table]


Block = str | Heading | Paragraph | Table | Lookup | PlayableTree | Fold


class Chapter(NamedTuple):
    """Its functions get the study's results, made from all published tables and its section of the config.

    The body opens with its answer and its best figure. The page puts `game` below them, if no heading comes first.
    """

    title: str
    results: type[Results[Any]]
    headline: Callable[[Any], str | Paragraph]  # opens the page, and ends a run in the terminal
    game: str = ""  # what the game is, for a stranger
    body: Callable[[Any], Iterable[Block]] = lambda results: ()


def table_of(rows: Iterable[Mapping[str, Any]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), infer_schema_length=None)


def beside_published(rows: Iterable[tuple[str, str, str]], source: str, credit: str) -> Table:
    """Each row says what a number is, ours, and theirs. Give only those whose inputs and settings are the same."""
    table = pl.DataFrame(list(rows), dict.fromkeys(("What", "This run", "Published"), str), orient="row")
    return Table("Beside the published values", table, source, f"Published by {credit}.", shown=True)
