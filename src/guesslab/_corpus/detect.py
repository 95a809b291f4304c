"""Tell a file's layout from its name and its first lines."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice, pairwise

from guesslab._base.errors import GuesslabError
from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.hunspell import stem_and_flags
from guesslab._corpus.layout import (
    COUNT_NAMES,
    DELIMITERS,
    INDEX_NAMES,
    MOST,
    SPACES,
    TITLE_ROWS,
    WORD_NAMES,
    YAML_SUFFIXES,
    ZIPF_NAMES,
    Layout,
    Row,
    header_name,
    looks_numeric,
    rows_of,
    unguarded,
    with_columns,
)

_ANY = 1 << 20  # a width that no row reaches
_HEADER_NAMES = WORD_NAMES | COUNT_NAMES | INDEX_NAMES
_TITLE_WORD = re.compile(r"\b(top|frequency|frequencies|counts|words|wordlist|list|corpus|types|tokens|version)\b")
_EXAMINED_ROWS = 1500
_JSON_START = re.compile(r'\s*(\[\s*(\]\s*$|(\[\s*)?("([^"\\]|\\.)*"|\d+)\s*(,|\]\s*$))|(\[\s*)?\{\s*"[^"]*"\s*:)')
_CODE_START = re.compile(r"""\s*(\w+ ){0,2}\w+\s*=\s*\[\s*["']""")
_SENTENCE_MARK = re.compile(r"[.,;:!?…。，]")
_SENTENCE_END = re.compile(r"[.!?…]\W*(\s|$)|[。！？।؟]")
_HEADWORD = re.compile(r"[^\s:]+(:|\t|  | [-–—=] | [(\[])")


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
        if headed and spreadsheet and COUNT_NAMES.intersection(map(header_name, rows[start - 1].cells)):
            found = len(rows) - start  # so that missing counts are an error, and do not make it a list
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


def detect_layout(sample: str, suffix: str, options: CleaningOptions) -> Layout:
    if options.format == "prose" and options.word_column is None:
        return Layout("prose")
    if suffix in (".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".py") or _CODE_START.match(sample):
        return Layout("code")
    if suffix in (".json", *YAML_SUFFIXES) or _JSON_START.match(sample):
        return Layout("json")
    lines = sample.split("\n")
    if _is_own_output(lines) and options.format != "list" and not (options.word_column or options.count_column):
        return Layout("own output", 2, ",", 2, 0, 1)
    rows = list(islice(rows_of(lines), _EXAMINED_ROWS))
    if not rows:
        return Layout("lines")
    spreadsheet = suffix in (".csv", ".tsv")
    if stem_and_flags(rows[0].text)[0].isdecimal() and options.format != "counts":
        stems = [stem for row in rows[1:] if (stem := stem_and_flags(row.text)[0])]
        sized = rows[0].text.strip().isdecimal() and options.symbols != "any" and _is_list(stems, options)
        if suffix == ".dic" or sized:
            return Layout("hunspell", rows[0].number + 1)
    if table := find_table(lines[: rows[-1].number], spreadsheet, options):
        return table
    if options.format == "prose" and (spreadsheet or options.word_column != 1):
        return _one_column(rows, options)
    if options.format == "counts" or options.count_column or options.word_column not in (None, 1, *WORD_NAMES):
        raise GuesslabError(
            "`format: counts` or a column is set, but the lines form no table; `word_column: 1` takes each first word"
        )
    entries = [row.cells[0] for row in rows]
    if options.word_column == 1 and not (spreadsheet and _is_list(entries, options)):
        titles = 0 if options.header is False else rows_set_apart(rows)
        titled = titles and not rows_set_apart(rows[titles:]) and all(" " in entry for entry in entries[:titles])
        return Layout("first words", _first_entry_line(rows[titles if titled else 0 :], spreadsheet, options))
    if (spreadsheet or options.format == "list") and len(rows) == 1 and re.search("[,;\t]", entries[0]):
        return Layout("row", rows[0].number, next(d for d in DELIMITERS if d in entries[0]))
    if spreadsheet and sum(bool(re.search("[,;\t]", entry)) for entry in entries) > MOST * len(entries):
        raise GuesslabError("has several columns of text; set `word_column`, or `format: prose` to read them all")
    if options.format == "list" or spreadsheet or options.header or _is_list(entries, options):
        return Layout("lines", _first_entry_line(rows, spreadsheet, options))
    return Layout("prose")


def _one_column(rows: list[Row], options: CleaningOptions) -> Layout:
    """A table of running text that has no other column."""
    named = header_name(rows[0].cells[0]) == header_name(str(options.word_column))
    if not named and options.word_column != 1:
        raise GuesslabError("`word_column` is set, but the lines form no table; leave it out to read all as prose")
    return Layout("table", rows[0].number + int(named or bool(options.header)), "\t")


def may_be_entries(sample: str) -> bool:
    """Whether text is not plainly prose: its lines end no sentences, or start with sorted or marked headwords."""
    lines = [row.cells[0] for row in rows_of(sample.split("\n")) if row.cells[0]]
    heads = [line.split()[0] for line in lines]
    ending = sum(bool(_SENTENCE_END.search(line)) for line in lines)
    marked = sum(
        bool(_HEADWORD.match(line)) or (len(head) > 1 and head.isupper())
        for line, head in zip(lines, heads, strict=True)
    )
    rising = sum(before.lower() < after.lower() for before, after in pairwise(heads))
    return len(lines) > 1 and (ending < len(lines) / 10 or max(marked, rising) > 0.7 * len(lines))


def _is_own_output(lines: list[str]) -> bool:
    """In it `total` and `#1` are words like any other."""
    words = [unguarded(line.rpartition(",")[0]) for line in lines[1:-1] if not line.startswith('"')]
    regular = all(re.fullmatch(r"[^\s,]+,\d+", line) and line == line.lower() for line in lines[1:] if line)
    return lines[0] == "word,count" and bool(words) and regular and words == sorted(words)


def _is_list(entries: list[str], options: CleaningOptions) -> bool:
    titles = next((index for index, entry in enumerate(entries[:TITLE_ROWS]) if len(entry.split()) == 1), 0)
    single = [entry for entry in entries[titles:] if len(entry.split()) == 1]
    bare = [entry for entry in single if options.symbols == "any" or not _SENTENCE_MARK.search(entry)]
    return len(bare) > max(titles, MOST * (len(entries) - titles))


def _first_entry_line(rows: list[Row], spreadsheet: bool, options: CleaningOptions) -> int:
    if len(rows) > 2 and re.fullmatch("={3,}|-{3,}", rows[1].text.strip()) and options.header is not False:
        return rows[1].number + 1  # an underlined title
    if not (options.header or (spreadsheet and options.header is None)):
        return rows[0].number
    after_gap = None
    for index, row in enumerate(rows[:TITLE_ROWS]):
        set_apart = index > 0 and row.number > rows[index - 1].number + 1
        only_titles_above = not any(above.cells[0].isalpha() for above in rows[:index])
        may_head = only_titles_above or ((set_apart or options.header) and index < 3)
        if may_head and header_name(row.cells[0]) in WORD_NAMES:
            return row.number + 1
        if set_apart and only_titles_above:
            after_gap = row
    return (after_gap or rows[0]).number + 1 if options.header else rows[0].number
