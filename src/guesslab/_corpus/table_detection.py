"""Find a table's delimiter and its first row."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from guesslab._base.errors import GuesslabError
from guesslab._corpus.cells import DELIMITERS, SPACES, Row, rows_of
from guesslab._corpus.counts import looks_numeric
from guesslab._corpus.layout import (
    COUNT_NAMES,
    INDEX_NAMES,
    MOST,
    TITLE_ROWS,
    WORD_NAMES,
    ZIPF_NAMES,
    Layout,
    header_name,
    with_columns,
)
from guesslab._corpus.options import CleaningOptions

_ANY = 1 << 20  # a width that no row reaches
_HEADER_NAMES = WORD_NAMES | COUNT_NAMES | INDEX_NAMES
_TITLE_WORD = re.compile(r"\b(top|frequency|frequencies|counts|words|wordlist|list|corpus|types|tokens|version)\b")


def find_table(lines: list[str], spreadsheet: bool, options: CleaningOptions) -> Layout | None:
    best: tuple[int, int, str, list[Row]] | None = None
    for delimiter in DELIMITERS:
        # A comment may hold delimiters, so rows are no wider than the widest that has none.
        widest = max(
            (line.count(delimiter) + 1 for line in lines if delimiter in line and "#" not in line), default=_ANY
        )
        width = min(_usual_width(rows_of(lines, delimiter, _ANY)), widest)
        rows = list(rows_of(lines, delimiter, width))
        header = _header_row([row.cells for row in rows], delimiter, options)
        headed = header is not None
        records = [_is_record(row.cells, delimiter, width, headed, spreadsheet, options) for row in rows]
        if header is not None:
            start = header + 1
        elif any(records[:TITLE_ROWS]):
            start = records.index(True)
            start += start == 0 and bool(options.header)
            start += 0 if options.header is False else _numbered_titles(rows[start:])
        else:
            continue
        last = set(map(header_name, rows[-1].cells))
        only_names = headed and start == len(rows) and (last <= _HEADER_NAMES or (spreadsheet and last & COUNT_NAMES))
        if only_names and not rows[-1].text.rstrip().endswith((".", "!", "?")):
            raise GuesslabError("has a header but no words")
        found = sum(records[start:])
        plausible = headed or found > start or options.format == "counts" or spreadsheet
        # A later delimiter must explain more than the titles that an earlier one left out, such as `Top 100`.
        if plausible and found > MOST * (len(rows) - start) and (best is None or found > best[0] + best[1]):
            best = (found, start, delimiter, rows)
            if headed and spreadsheet:
                break
    if best is None:
        return None
    _, start, delimiter, rows = best
    names = _names(rows[start - 1].cells, rows[start].cells, delimiter) if start else []
    body = [row.cells for row in rows[start:]]
    layout = with_columns(
        Layout("table", rows[start].number, delimiter, _usual_width(rows[start:])), body, names, options
    )
    count = layout.count_column
    if count is not None and all(re.fullmatch(r"\d+[.)]", "".join(cells[count:][:1])) for cells in body):
        return replace(layout, count_column=None)  # a numbered list
    return layout


def _usual_width(rows: Iterable[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=widths.__getitem__, default=1)


def _is_record(
    cells: list[str], delimiter: str, width: int, headed: bool, spreadsheet: bool, options: CleaningOptions
) -> bool:
    filled = [cell for cell in cells if cell]
    words = [cell for cell in filled if not looks_numeric(cell)]
    numbered = len(words) < len(filled)
    if options.format == "prose":
        return len(filled) > 1 and delimiter != SPACES
    if options.word_column == 1 and not headed:  # else a definition's spaces or commas would make a table
        regular = numbered and (len(cells) == width or bool(options.count_column)) and "(" not in "".join(cells)
        return len(filled) > 1 and (regular if delimiter == SPACES else len(cells[0].split()) <= 1 + numbered)
    if options.word_column or (options.count_column and numbered) or (headed and (spreadsheet or delimiter == "\t")):
        return len(filled) > 1
    if headed or not numbered:
        return numbered
    if not words:
        return len(filled) > 1 and options.symbols == "any"
    phrases = sum(len(word.split()) > 1 for word in words)
    if delimiter in ",;" and phrases > 1:  # a sentence with a number in it
        return False
    return len(words) == 1 if delimiter == SPACES else phrases < len(words)


def _header_row(rows: list[list[str]], delimiter: str, options: CleaningOptions) -> int | None:
    """The first row near the top that names a column of words, for choice one of counts too."""
    names = WORD_NAMES | ({header_name(options.word_column)} if isinstance(options.word_column, str) else set())
    found = None
    for index, cells in enumerate(rows[:TITLE_ROWS] if options.header is not False else []):
        named = {header_name(cell) for cell in cells}
        fits = 1 < len(cells) <= (4 if delimiter == SPACES else 50)
        defines = fits and options.word_column == 1 and " " in cells[0] and not named & COUNT_NAMES
        if not fits or defines or not named & names or any(map(looks_numeric, cells)):
            continue
        # A title such as `Word counts` splits at spaces too, but no count follows it at once.
        over_counts = all(any(map(looks_numeric, below)) for below in rows[index + 1 : index + 2])
        if named & (COUNT_NAMES | ZIPF_NAMES) and (
            delimiter != SPACES or (len(cells) == len(rows[-1]) and over_counts)
        ):
            return index
        if found is None and delimiter != SPACES and sum(map(bool, cells)) > 1:
            found = index
    return found


def _names(above: list[str], first: list[str], delimiter: str) -> list[str]:
    """The columns' names, or none if the row above the first is a title."""
    names = [header_name(cell) for cell in above]
    if not any(names[1:]):  # a title that a spreadsheet padded with empty cells, or an underline
        return []
    misfit = len(names) != len(first) or any(
        name in WORD_NAMES and looks_numeric(cell) for name, cell in zip(names, first, strict=True)
    )
    return [] if misfit and delimiter == SPACES else names


def rows_set_apart(rows: list[Row]) -> int:
    """How many first rows, up to three, stand above a blank line."""
    return next((size for size in range(1, min(4, len(rows) - 1)) if rows[size].number > rows[size - 1].number + 1), 0)


def _numbered_titles(rows: list[Row]) -> int:
    """Titles such as `Top 100` read as counts, but are worded as titles or alone have capitals."""
    size = rows_set_apart(rows)
    capitals = [any(map(str.isupper, row.text)) for row in rows]
    worded = all(_TITLE_WORD.search(header_name(row.text)) for row in rows[:size])
    return size if worded or (size == 1 and capitals[0] and not any(capitals[1:])) else 0
