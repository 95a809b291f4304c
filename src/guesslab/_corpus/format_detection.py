"""Tell from a file's name and first lines whether it is prose, a list or a table."""

import re
from itertools import islice, pairwise

from guesslab._base.errors import GuesslabError
from guesslab._corpus.cells import DELIMITERS, Row, rows_of, unguarded
from guesslab._corpus.hunspell import stem_and_flags
from guesslab._corpus.layout import MOST, TITLE_ROWS, WORD_NAMES, Layout, header_name
from guesslab._corpus.options import CleaningOptions
from guesslab._corpus.table_detection import find_table, rows_set_apart

_EXAMINED_ROWS = 1500
_JSON_START = re.compile(r'\s*(\[\s*(\]\s*$|(\[\s*)?("([^"\\]|\\.)*"|\d+)\s*(,|\]\s*$))|(\[\s*)?\{\s*"[^"]*"\s*:)')
_CODE_START = re.compile(r"""\s*(\w+ ){0,2}\w+\s*=\s*\[\s*["']""")
_SENTENCE_MARK = re.compile(r"[.,;:!?…。，]")
_SENTENCE_END = re.compile(r"[.!?…]\W*(\s|$)|[。！？।؟]")
_HEADWORD = re.compile(r"[^\s:]+(:|\t|  | [-–—=] | [(\[])")


def detect_layout(sample: str, suffix: str, options: CleaningOptions) -> Layout:
    if sample.startswith("{\\rtf"):
        raise GuesslabError("is an RTF document. Save it as plain text")
    if options.format == "prose" and options.word_column is None:
        return Layout("prose")
    if suffix in (".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".py") or _CODE_START.match(sample):
        return Layout("code")
    if suffix == ".json" or _JSON_START.match(sample):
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
