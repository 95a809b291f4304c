"""Feed a file's text to the sieve, by its shape."""

import csv
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._corpus.cells import SPACES, Row, rows_of, unguarded
from guesslab._corpus.counts import LARGEST_COUNT, looks_numeric, whole_counts
from guesslab._corpus.decoding import Encoding, lines_of
from guesslab._corpus.hunspell import Affixes, stem_and_flags
from guesslab._corpus.layout import Layout
from guesslab._corpus.structured import json_table, quoted_strings
from guesslab._corpus.words import Sieve, check_distinct

_SEPARATORS = (string.whitespace + string.punctuation.replace("'", "")).encode()
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_FIRST_WORD = {"letters": re.compile(r'[^\s,;:|/=(\[—–"]+(?<!\.)'), "any": re.compile(r"[^\s,]+(?<!:)")}
_TOTALS = frozenset(
    {"total", "totals", "grand total", "sum", "razem", "suma", "ogółem", "łącznie", "summe", "gesamt"}
    | {"gesamtergebnis", "totale", "totaal", "toplam", "итого", "всего"}
)


def read(text: Iterator[str], layout: Layout, sieve: Sieve, suffix: str, affixes: Affixes, encoding: Encoding) -> None:
    if layout.shape == "prose":
        _read_prose(text, sieve)
    elif layout.shape == "code":
        sieve.add_list(quoted_strings(_whole(text), suffix))
    elif layout.shape == "json":
        _read_table(*json_table(_whole(text), sieve.options), sieve)
    elif layout.shape == "own output":
        printed = (Row(number, line, next(csv.reader([line]))) for number, line in enumerate(lines_of(text), 1) if line)
        _read_table(_below_titles(printed, layout, sieve), layout, sieve)
    else:
        rows = _below_titles(rows_of(lines_of(text), layout.delimiter, layout.width), layout, sieve)
        if layout.shape == "table":
            _read_table(rows, layout, sieve)
        elif layout.shape == "hunspell":
            for stem, flags in (stem_and_flags(row.text) for row in rows):
                if reason := affixes.reason_to_drop(flags, encoding):
                    sieve.drop(stem, reason, 1)
                else:
                    sieve.add_list([stem])
        elif layout.shape == "first words":
            first_word = _FIRST_WORD[sieve.options.symbols]
            sieve.add_list(word for row in rows for word in first_word.findall(row.cells[0])[:1])
        else:
            sieve.add_list(unguarded(cell) for row in rows for cell in row.cells)


def _read_prose(text: Iterator[str], sieve: Sieve) -> None:
    """Count the runs between ASCII separators first, and clean only the distinct ones."""
    runs: Counter[bytes] = Counter()
    for piece in text:
        runs.update(piece.encode("utf-8", "replace").translate(_TO_SPACES).split())
        check_distinct(len(runs))
    for run, count in runs.items():
        sieve.add_prose(run.decode(), count)


def _whole(text: Iterator[str]) -> str:
    whole = ""
    for piece in text:
        whole += piece
        if len(whole) > limits.WHOLE_CHARACTERS:
            raise GuesslabError(f"is over the limit of {limits.WHOLE_CHARACTERS:,} characters of JSON or source code")
    return whole


def _below_titles(rows: Iterable[Row], layout: Layout, sieve: Sieve) -> Iterator[Row]:
    for row in rows:
        if row.number < layout.first_line or (
            layout.width > 1 and (row.text.strip(), "title or header") in sieve.dropped
        ):
            sieve.drop(row.text.strip(), "title or header", 1)
        else:
            yield row


def _read_table(rows: Iterable[Row], layout: Layout, sieve: Sieve) -> None:
    place = "item" if layout.shape == "json" else "line"
    counted: Counter[tuple[str, str]] = Counter()  # by entry and count as written, which may still be a fraction
    first_seen: dict[str, str] = {}  # where a count stands beside a word
    for number, text, cells in rows:
        extra = cells[layout.width :]
        entry = unguarded(_cell(cells, layout.word_column))
        count = _cell(cells, layout.count_column or 0)
        if layout.shape == "table":
            entry = entry.removesuffix(":")
        if sieve.options.format == "prose":
            sieve.add_prose(entry, 1)
        elif (
            any(extra) and layout.delimiter == SPACES and not (sieve.options.word_column == 1 and looks_numeric(count))
        ):
            sieve.drop(text.strip(), "several words", 1)
        elif layout.count_column is None:
            sieve.add_list([entry])
        elif layout.delimiter != SPACES and any(map(str.isdecimal, extra)):
            raise GuesslabError(
                f"line {number} has more cells than the others: '{text.strip()[:60]}'. If its count has "
                f"thousands separators, put it in quotes"
            )
        else:
            counted[entry, count] += 1
            check_distinct(len(counted))
            if count not in first_seen and sieve.as_word(entry):
                first_seen[count] = f"{place} {number}: the count of '{entry}'"
    if layout.count_column is not None:
        _add_counts(counted, first_seen, layout, sieve)


def _cell(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _add_counts(counted: Counter[tuple[str, str]], first_seen: dict[str, str], layout: Layout, sieve: Sieve) -> None:
    decimal = sieve.options.decimal or ("." if layout.shape == "json" else None)
    by_cell, sieve.power, doubt = whole_counts(first_seen, decimal, layout.logarithms)
    # A number beside no word, as in a footer, says nothing about the column.
    by_cell |= whole_counts({cell for _, cell in counted} - first_seen.keys(), decimal).by_cell
    sieve.format = "counts"
    if (cell := next((cell for cell in first_seen if cell not in by_cell), None)) is not None:
        expected = f"{'the logarithm of ' if layout.logarithms else ''}a number from {int(layout.logarithms)}"
        raise GuesslabError(
            f"{first_seen[cell]} is '{cell[:30]}', not {expected} to {LARGEST_COUNT:.0e}. "
            f"Mend it, or set {'`decimal` or ' if sieve.options.decimal else ''}`count_column`, "
            f"or `format: list` to ignore counts"
        )
    if layout.logarithms:
        sieve.warnings.append("its Zipf values are logarithms, so a word of value z has the frequency 10^z")
    if doubt and doubt[-4] != layout.delimiter:
        sieve.warnings.append(f'{doubt} was read as {by_cell[doubt]}; `decimal: "{doubt[-4]}"` reads it as a fraction')
    counts = [(entry, by_cell[cell] * times) for (entry, cell), times in counted.items() if cell in by_cell]
    if not layout.counts_named:
        _question_counts([count for _, count in counts], layout, sieve)
    if layout.shape == "table" and counts:
        entry, last = counts[-1]
        if entry.casefold() in _TOTALS and 2 * last == sum(count for _, count in counts):
            sieve.drop(counts.pop()[0], "total row", 1)
    for entry, count in counts + [(entry, None) for entry, cell in counted if cell not in by_cell]:
        sieve.add_entry(entry, count)


def _question_counts(numbers: list[int], layout: Layout, sieve: Sieve) -> None:
    """Nothing names this column as counts, so it may hold serial numbers or some other measure."""
    column = f"column {(layout.count_column or 0) + 1} ({', '.join(map(str, numbers[:3]))}, …)"
    advice = "set `format: list` to ignore it, or `format: counts` or `count_column` to read counts"
    steps = {after - before for before, after in pairwise(numbers)}
    # Counts seldom start at 0, and a short table of them may well fall or rise by ones.
    if steps in ({1}, {-1}) and len(numbers) >= (3 if 0 in numbers else 10 if steps == {1} else 30):
        raise GuesslabError(f"{column} runs like row numbers; {advice}")
    dense = len(set(numbers)) == len(numbers) > 2 and max(numbers) - min(numbers) < 2 * len(numbers)
    if dense or layout.width > 2:
        sieve.warnings.append(f"{column} was read as counts, but may be serial numbers or other data; {advice}")
