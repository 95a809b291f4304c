"""Feed a file's text to the sieve, one reader for each shape."""

import json
import re
import string
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from guesslab._base.errors import GuesslabError
from guesslab._corpus.cells import (
    LARGEST_COUNT,
    SPACES,
    hunspell_word,
    parse_count,
    sole_cell,
    split_cells,
    uncommented,
)
from guesslab._corpus.decoding import lines_of
from guesslab._corpus.layout import Layout
from guesslab._corpus.words import Sieve, check_distinct

_SEPARATORS = (string.whitespace + string.punctuation.replace("'", "")).encode()
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_PIECES_WITHOUT_KERNEL = 64  # about 4 MB, so that a novel never waits for Numba to load
_JSON_ITEM = re.compile(r'\s*("(?:[^"\\]|\\.)*"|\d+|null)\s*([,\]])')
_TOTALS = frozenset(
    {"total", "totals", "grand total", "sum", "razem", "suma", "ogółem", "łącznie", "summe", "gesamt"}
    | {"gesamtergebnis", "totale", "totaal", "toplam", "итого", "всего"}
)


def read(text: Iterator[str], layout: Layout, sieve: Sieve) -> None:
    if layout.format == "prose":
        _read_prose(text, sieve)
    elif layout.shape == "json" and layout.format == "counts":
        for word, count in json.loads("".join(text)).items():
            sieve.add_entry(word, count)
    elif layout.shape == "json":
        _read_json(text, sieve)
    elif layout.shape == "table":
        _read_table(_rows(text, layout, sieve), layout, sieve)
    else:
        for _, line in _rows(text, layout, sieve):
            if layout.shape == "hunspell":
                line = hunspell_word(line)
            for entry in split_cells(line, layout.delimiter) if layout.shape == "row" else [sole_cell(line)]:
                if entry:
                    sieve.add_entry(entry, None)


def _read_prose(text: Iterator[str], sieve: Sieve) -> None:
    """Count the runs between ASCII separators first, and clean only the distinct ones."""
    runs: Counter[bytes] = Counter()
    blocks = (piece.encode("utf-8", "replace") for piece in text)
    for block in islice(blocks, _PIECES_WITHOUT_KERNEL):
        runs.update(block.translate(_TO_SPACES).split())
    if (following := next(blocks, None)) is not None:
        from guesslab._corpus.counting import count_runs

        for part in count_runs(chain([following], blocks), _SEPARATORS):
            runs.update(part)
            check_distinct(len(runs))
    for run, count in runs.items():
        sieve.add_prose(run.decode(), count)


def _read_json(text: Iterator[str], sieve: Sieve) -> None:
    held, opened, closed = "", False, False
    for piece in text:
        held += piece
        if not opened and held.strip():
            opened, held = held.lstrip().startswith("["), held.lstrip().removeprefix("[")
            if not opened:
                break
        end = 0
        while not closed and (item := _JSON_ITEM.match(held, end)):
            try:
                entry = json.loads(item[1], parse_int=str, strict=False)
            except ValueError:
                break
            sieve.add_entry(entry or "", None)
            end, closed = item.end(), item[2] == "]"
        held = held[end:]
        if len(held) > 1 << 20:
            break
    if not opened or held.strip() != ("" if closed else "]"):
        near = repr(held.strip()[:30]) if held.strip() else "its end"
        raise GuesslabError(f"is not a JSON array of words (see {near}); for running text set `format: prose`")


def _rows(text: Iterator[str], layout: Layout, sieve: Sieve) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(lines_of(text), 1):
        line = uncommented(raw)
        if not line.strip(' \t,;"\u00a0'):
            continue
        if number < layout.first_line:
            sieve.drop(line.strip(), "title or header", 1)
        else:
            yield number, line


def _read_table(rows: Iterator[tuple[int, str]], layout: Layout, sieve: Sieve) -> None:
    running_total = 0
    possible_total: tuple[str, int] | None = None
    for number, line in rows:
        cells = split_cells(line, layout.delimiter)
        if any(cells[layout.width :]) and layout.delimiter == SPACES:
            sieve.drop(line.strip(), "several words", 1)
            continue
        cells += [""] * (layout.width + 1)
        entry = cells[layout.word_column].removesuffix(":")
        if layout.count_column is None:
            sieve.add_entry(entry, None)
            continue
        count = parse_count(cells[layout.count_column])
        if any(cell.isdecimal() for cell in cells[layout.width :]):
            raise GuesslabError(
                f"line {number} has more cells than the others: '{line.strip()[:60]}'. If its count has "
                f"thousands separators, put it in quotes"
            )
        if count is None and sieve.as_word(entry) is not None:
            if (line.strip(), "title or header") in sieve.dropped:
                continue
            raise GuesslabError(
                f"line {number}: the count of '{entry}' is '{cells[layout.count_column]}', not a whole number "
                f"from 0 to {LARGEST_COUNT:.0e}. Mend it, or set `count_column`, or `format: list` to ignore counts"
            )
        if possible_total and count is not None:  # not the last count after all
            sieve.add_entry(*possible_total)
            possible_total = None
        if count == running_total and entry.casefold().rstrip(":") in _TOTALS:
            possible_total = (entry, count)
        else:
            sieve.add_entry(entry, count)
        running_total += count or 0
    if possible_total:
        sieve.drop(possible_total[0], "total row", 1)
