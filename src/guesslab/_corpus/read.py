"""Read a file of a known layout: prose, a list, a table, JSON, YAML or source code."""

import csv
import json
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from guesslab._base.errors import GuesslabError
from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.decoding import Encoding, lines_of, whole
from guesslab._corpus.hunspell import Affixes, stem_and_flags
from guesslab._corpus.layout import (
    LARGEST_COUNT,
    SPACES,
    YAML_SUFFIXES,
    Layout,
    Row,
    header_name,
    looks_numeric,
    rows_of,
    unguarded,
    whole_counts,
    with_columns,
)
from guesslab._corpus.words import Sieve, check_distinct
from guesslab._framework.yaml import read_texts

_STRING = r"""(?P<quote>"{3}|'{3}|`)(?P<long>(?s:.*?))(?P=quote)|(?P<mark>["'])(?P<short>(?:\\.|[^\\\n])*?)(?P=mark)"""
_JS_PATTERN = r"[=(,:]\s*/(?![*/])(?:\\.|[^/\\\n])+/"  # a regular expression, whose quotes start no string
_ESCAPE = re.compile(r"""\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[nt'"\\])""")
_SEPARATORS = (string.whitespace + string.punctuation.replace("'", "")).encode()
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_FIRST_WORD = {"letters": re.compile(r'[^\s,;:|/=(\[—–"]+(?<!\.)'), "any": re.compile(r"[^\s,]+(?<!:)")}
_TOTALS = frozenset(
    {"total", "totals", "grand total", "sum", "razem", "suma", "ogółem", "łącznie", "summe", "gesamt"}
    | {"gesamtergebnis", "totale", "totaal", "toplam", "итого", "всего"}
)


def quoted_strings(code: str, suffix: str) -> Iterator[str]:
    """Those outside comments. A string that the code splits gives its parts."""
    comment = "#.*" if suffix == ".py" else rf"//.*|/\*(?s:.*?)\*/|{_JS_PATTERN}"
    for found in re.finditer(rf"{comment}|(?:{_STRING})(?P<split>(?:\s*\.(?:trim|strip)\(\))?\s*\.split\()?", code):
        text = _ESCAPE.sub(
            lambda escape: escape[0].encode().decode("unicode_escape"), found["long"] or found["short"] or ""
        )
        yield from re.split(r"[\s,;|]+", text) if found["split"] else [text]


def _loaded(text: str, suffix: str) -> Any:
    """With numbers as text, and in YAML such words as `no` and `null` too."""
    if suffix in YAML_SUFFIXES:
        return read_texts(text)
    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
    except (ValueError, RecursionError) as error:
        raise GuesslabError(f"is not valid JSON ({error}); for running text set `format: prose`") from None


def json_table(data: Any, options: CleaningOptions) -> tuple[list[Row], Layout]:
    """An array of words, pairs or records, or an object from words to counts, as the rows of a table."""
    while isinstance(data := _merged(data), dict):
        inner = [key for key, value in data.items() if isinstance(value, dict | list)]
        numbers = sum(isinstance(value, str) and looks_numeric(value) for value in data.values())
        column = options.word_column
        if str(column) in inner and column not in (1, 2):
            data, column = data[str(column)], None
        elif column == 2 and options.count_column == 1:
            data = list(data.items())
        elif column == 2:
            data = [item for value in data.values() for item in (value if isinstance(value, list) else [value])]
            column = None
        elif numbers > len(data) / 2 and not inner:
            data, column = list(data.items()), 1
            options = options.model_copy(update={"count_column": 2})
        elif column == 1:
            data = list(data)
        elif len(inner) == 1:  # as in {"words": [...]}
            data = data[inner[0]]
        else:
            choice = f", or to the key that holds the words ({', '.join(inner[:5])})" if inner else ""
            raise GuesslabError(
                f"maps its keys to no counts; set `word_column` to 1 for its keys, to 2 for its values{choice}"
            )
        options = options.model_copy(update={"word_column": column})
    if not isinstance(data, list):
        raise GuesslabError("holds no array or object; for running text set `format: prose`")
    # Only a key of most records can be a column, which also keeps the table no larger than the file.
    keys = Counter(key for item in data if isinstance(item, dict) for key in item)
    names = [key for key, records in keys.items() if 2 * records > len(data)]
    if keys and not names:
        raise GuesslabError("its records have no key in common, so none holds the words")
    rows = [Row(number, "", _cells(item, names)) for number, item in enumerate(data, 1)]
    if not any(isinstance(item, dict | list | tuple) for item in data):
        return rows, Layout("json")
    layout = Layout("json", width=max(len(row.cells) for row in rows))
    return rows, with_columns(layout, [row.cells for row in rows[:1000]], list(map(header_name, names)), options)


def _merged(data: Any) -> Any:
    """An array such as [{"river": 120}, {"stone": 45}] is one object in pieces."""
    if isinstance(data, list) and len(data) > 1 and all(isinstance(item, dict) and len(item) == 1 for item in data):
        merged = {key: value for item in data for key, value in item.items()}
        if len(merged) == len(data):
            return merged
    return data


def _cells(item: Any, names: list[str]) -> list[str]:
    values = map(item.get, names) if isinstance(item, dict) else item if isinstance(item, list | tuple) else [item]
    return [value if isinstance(value, str) else "" for value in values]


def read(text: Iterator[str], layout: Layout, sieve: Sieve, suffix: str, affixes: Affixes, encoding: Encoding) -> None:
    if layout.shape == "prose":
        _read_prose(text, sieve)
    elif layout.shape == "code":
        sieve.add_list(quoted_strings(whole(text), suffix))
    elif layout.shape == "json":
        _read_table(*json_table(_loaded(whole(text), suffix), sieve.options), sieve)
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
    by_cell, sieve.power, doubt = whole_counts(first_seen, decimal, layout.logarithms, layout.delimiter)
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
    if doubt:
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
