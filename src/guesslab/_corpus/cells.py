"""From lines to rows of cells, without blank lines and comments."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from guesslab._corpus.counts import looks_numeric

SPACES = " "
DELIMITERS = ("\t", ";", ",", "|", SPACES)

_FIELD_LINES = 200  # how far a quoted field may run
# `#,Word` is a header, whose first column numbers the rows. A spreadsheet may quote and pad a comment.
_NO_ROW = re.compile(r'\s*#(?![,;]"?[^\W\d]|\t[^\t]+\t).*|[\s,;"]*|\s*"#([^"]|"")*"[\s,;"]*|"?sep=."?')
_COMMENT = re.compile(r'\s#(\s[^"]*|[^"\s\d][^"]*)?$')
_SPACED_CELL = re.compile(r'"[^"]*"|\d{1,3}(?:[ \u00a0\u202f\u2009]\d{3})+(?!\S)|\S+')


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
