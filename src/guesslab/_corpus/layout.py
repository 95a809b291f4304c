"""How a file's words and counts are laid out: its cells, its numbers and its shape."""

import csv
import re
import unicodedata
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Context, Decimal
from itertools import islice
from statistics import median_high
from typing import NamedTuple

from guesslab._base.errors import GuesslabError
from guesslab._corpus.config import CleaningOptions

SPACES = " "
DELIMITERS = ("\t", ";", ",", "|", SPACES)
YAML_SUFFIXES = (".yaml", ".yml")

_FIELD_LINES = 200  # how far a quoted field may run
# `#,Word` is a header, whose first column numbers the rows. A spreadsheet may quote and pad a comment.
_NO_ROW = re.compile(r'\s*#(?![,;]"?[^\W\d]|\t[^\t]+\t).*|[\s,;"]*|\s*"#([^"]|"")*"[\s,;"]*|"?sep=."?')
_COMMENT = re.compile(r'\s#(\s[^"]*|[^"\s\d][^"]*)?$')
_SPACED_CELL = re.compile(r'"[^"]*"|\d{1,3}(?:[ \u00a0\u202f\u2009]\d{3})+(?!\S)|\S+')
LARGEST_COUNT = 10**15
_LARGEST_LOGARITHM = 15
_FREQUENCY = Context(prec=5)  # finer than a logarithm with four decimals
_SCALED_DIGITS = 14  # frequencies are rounded so that their sum has no more, and weighted totals stay exact

_NUMBER_LIKE = re.compile(r"[-+−(]?[.,]?\d[\d.,'’ \u00a0\u202f\u2009]*([eE][-+]?\d+)?[-%)]?")
_GROUPED = r"[1-9]\d{0,2}(?P<group>[.,'’ ])\d{3}(?:(?P=group)\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}"  # the second in lakhs
_NUMBER = re.compile(
    rf"(?P<whole>{_GROUPED}|\d*)(?:(?!(?P=group))(?P<mark>[.,])(?P<part>\d+))?(?P<power>e[-+]?\d{{1,3}})?"
)
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
WORD_NAMES = frozenset(
    {"word", "words", "term", "lemma", "answer", "answers", "guesses", "solution", "solutions"}
    | {"słowo", "słowa", "wyraz", "wort", "mot", "palabra", "parola", "woord", "слово"}
)
COUNT_NAMES = frozenset(
    {"count", "counts", "frequency", "freq", "n", "occurrences", "liczba", "częstość", "anzahl", "häufigkeit"}
)
ZIPF_NAMES = frozenset({"zipf", "zipf value", "zipf frequency", "zipf freq", "zipf score", "zipfvalue"})
INDEX_NAMES = frozenset(
    {"", "rank", "id", "index", "no", "nr", "lp", "row", "length", "position"}
    | {"day", "date", "year", "puzzle", "game", "wordle"}
)
TITLE_ROWS = 12  # how far down a header may stand
MOST = 0.6  # the share of lines that must fit a form


class Row(NamedTuple):
    number: int  # of its first line
    text: str
    cells: list[str]


def rows_of(lines: Iterable[str], delimiter: str = "", width: int = 1) -> Iterator[Row]:
    """With no delimiter a line is one cell. A `#` before the last of `width` cells starts no comment."""
    lines = (line.replace("\ufeff", "").replace("\0", "") for line in lines)  # fixed-width exports pad with NULs
    ahead = deque(islice(lines, _FIELD_LINES))
    number = 1
    while ahead:
        line = ahead[0]
        used = 1
        if not _NO_ROW.fullmatch(line):
            if delimiter in ("", SPACES):
                line = _COMMENT.sub("", line)
                cells = [cell.strip('"') for cell in _SPACED_CELL.findall(line)] if delimiter else [_sole_cell(line)]
            else:
                cells, used = _fields(ahead, delimiter) if '"' in line else (line.split(delimiter), 1)
                if "#" in line and len(cells) >= width:
                    cells[width - 1 :] = _COMMENT.sub("", "\0".join(cells[width - 1 :])).split("\0")
            yield Row(number, line, [cell.strip() for cell in cells])
        for _ in range(used):
            ahead.popleft()
        ahead.extend(islice(lines, used))
        number += used


def _fields(lines: deque[str], delimiter: str) -> tuple[list[str], int]:
    """The first record by RFC 4180, and how many lines it takes. A stray quote must not swallow rows of counts."""
    with suppress(csv.Error):
        reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True)
        cells = next(reader)
        spanned = list(islice(lines, reader.line_num))
        shape = _numeric_cells(cells)
        whole_rows = sum(any(shape) and _numeric_cells(line.split(delimiter)) == shape for line in spanned)
        if whole_rows < 0.75 * len(spanned):
            return cells, reader.line_num
    if lines[0].count('"') == 1:
        return lines[0].split(delimiter), 1
    return next(csv.reader([lines[0][: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True)), 1


def _numeric_cells(cells: list[str]) -> list[bool]:
    return [looks_numeric(cell.strip()) for cell in cells]


def _sole_cell(line: str) -> str:
    """The entry on a line of a one-column list, without quotes and the separators of empty columns."""
    cell = line.strip().strip(",;\t ")
    return cell[1:-1] if len(cell) > 1 and cell[0] + cell[-1] in ('""', "''", "“”", "‘’") else cell


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it as a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


class Counts(NamedTuple):
    by_cell: dict[str, int]  # without the cells that hold no count
    power: int  # of ten, by which all were multiplied
    doubt: str | None  # a cell such as 1.234 that was read as thousands, though nothing said so


def looks_numeric(cell: str) -> bool:
    return bool(_NUMBER_LIKE.fullmatch(cell))


def _parse(cell: str, decimal: Collection[str]) -> tuple[Decimal, str] | None:
    """The value and its decimal mark. A mark before just three digits groups thousands unless it is in `decimal`."""
    text = unicodedata.normalize("NFKC", cell).lower().removeprefix("+").removesuffix("%").strip()
    number = _NUMBER.fullmatch(text) if looks_numeric(text) else None
    if number is None:
        return None
    if _TWO_WAYS.fullmatch(number["whole"]) and not number["mark"] and (number["group"] in decimal or number["power"]):
        return Decimal(text.replace(",", ".")), number["group"]
    digits = re.sub(r"\D", "", number["whole"])
    return Decimal(f"{digits}.{number['part'] or 0}{number['power'] or ''}"), number["mark"] or ""


def whole_counts(cells: Collection[str], decimal: str | None, logarithms: bool = False, delimiter: str = "") -> Counts:
    """Without a declared `decimal`, a cell such as 0.25 or 1.234.567 shows what the mark means in the whole column."""
    marks = {decimal} if decimal else {found[1] for cell in cells if (found := _parse(cell, ""))} - {""}
    if logarithms:  # none is in the thousands
        marks = {".", ","}
    elif delimiter == "," and not marks and all(cell.count(".") < 2 for cell in cells):
        marks = {"."}  # those who group thousands by points do not separate cells by commas
    parsed = {cell: found for cell in cells if (found := _parse(cell, marks))}
    values = {cell: value for cell, (value, mark) in parsed.items() if value <= LARGEST_COUNT and mark in {"", *marks}}
    if logarithms:
        values = {cell: _FREQUENCY.power(10, value) for cell, value in values.items() if value <= _LARGEST_LOGARITHM}
    power = max((-int(value.normalize().as_tuple().exponent) for value in values.values()), default=0)
    power = max(0, min(power, _SCALED_DIGITS - 1 - sum(values.values(), Decimal()).adjusted()))
    by_cell = {cell: max(round(value.scaleb(power)), int(value > 0)) for cell, value in values.items()}
    return Counts(by_cell, power, None if marks else next(filter(_TWO_WAYS.fullmatch, cells), None))


@dataclass(frozen=True)
class Layout:
    shape: str  # prose, json (or YAML), code, hunspell, lines, first words, row, table or own output
    first_line: int = 1  # what stands above it is a title or a header
    delimiter: str = ""
    width: int = 1
    word_column: int = 0
    count_column: int | None = None
    counts_named: bool = True  # by the header or a key; else they may be serial numbers
    logarithms: bool = False  # to base 10, in place of the counts


def header_name(cell: str) -> str:
    return re.sub(r"\(.*\)|[\W_]+", " ", cell.casefold()).strip()


def with_columns(layout: Layout, rows: list[list[str]], names: list[str], options: CleaningOptions) -> Layout:
    """The table's layout, with its columns of words and counts chosen."""
    numeric, textual = list[int](), list[int]()
    for column in range(median_high(map(len, rows))):
        cells = [row[column] for row in rows if column < len(row) and row[column]]
        if len(cells) > len(rows) / 2:
            (numeric if sum(map(looks_numeric, cells)) > len(cells) / 2 else textual).append(column)
    width = max(numeric + textual, default=0) + 1

    def pick(kind: str, chosen: str | int | None, known: frozenset[str], possible: list[int], way: str) -> int | None:
        if isinstance(chosen, int):
            if chosen > width:
                raise GuesslabError(f"`{kind}_column` is {chosen}, but there are {width} columns")
            return chosen - 1
        if chosen is not None:
            if header_name(chosen) not in names:
                raise GuesslabError(f"`{kind}_column` is '{chosen}', but the header has: {', '.join(names) or 'none'}")
            return names.index(header_name(chosen))
        named = [column for column, name in enumerate(names) if name in known and len(names) >= width]
        first, *others = named if len(named) == 1 else possible or [-1]
        if others:
            raise GuesslabError(
                f"columns {first + 1} and {others[0] + 1} could each hold the {kind}s; set `{kind}_column`, or {way}"
            )
        return first if first >= 0 else None

    word = pick("word", options.word_column, WORD_NAMES, textual, "`format: prose` for running text")
    if word is None:
        raise GuesslabError("has no column of text, so its words are unclear; set `word_column`")
    if options.format in ("list", "prose"):
        return replace(layout, word_column=word)
    indexes = {column for column, name in enumerate(names) if name in INDEX_NAMES and len(names) >= width}
    possible = [column for column in numeric if column != word and column not in indexes]
    known = COUNT_NAMES if COUNT_NAMES.intersection(names) else ZIPF_NAMES
    count = pick("count", options.count_column, known, possible, "`format: list` to ignore counts")
    if count is None and options.format == "counts":
        raise GuesslabError("`format` is counts, but no column holds counts; set `count_column`")
    name = names[count] if count is not None and count < len(names) else ""
    named = options.format == "counts" or options.count_column is not None or name in known
    return replace(layout, word_column=word, count_column=count, counts_named=named, logarithms=name in ZIPF_NAMES)
