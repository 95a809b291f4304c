"""Tell from a file's first lines whether it is prose, a list or a table."""

import re

from guesslab._base.errors import GuesslabError
from guesslab._corpus.cells import DELIMITERS, hunspell_word, sole_cell, uncommented
from guesslab._corpus.layout import MOST, TITLE_ROWS, WORD_NAMES, Layout, Line, header_name
from guesslab._corpus.reading import Reading
from guesslab._corpus.table_detection import find_table

_JSON_START = re.compile(r'\s*\[\s*(\]\s*$|("([^"\\]|\\.)*"|\d+)\s*(,|\]\s*$))')
_SENTENCE_MARK = re.compile(r"[.,;:!?…。，]")


def detect_layout(sample: str, suffix: str, options: Reading) -> Layout:
    if options.format == "prose":
        return Layout("prose")
    if suffix == ".json" and sample.lstrip().startswith("{"):
        return Layout("counts", "json")
    if suffix == ".json" or _JSON_START.match(sample):
        if options.format == "counts":
            raise GuesslabError("is JSON, which is read as a list; remove `format: counts`")
        return Layout("list", "json")
    numbered = (Line(number, uncommented(text)) for number, text in enumerate(sample.split("\n"), 1))
    lines = [line for line in numbered if line.text.strip(' \t,;"\u00a0') and not re.fullmatch("sep=.", line.text)]
    if not lines:
        return Layout("list")
    spreadsheet = suffix in (".csv", ".tsv")
    if lines[0].text.strip().isdecimal() and options.format != "counts":
        entries = [entry for line in lines[1:] if (entry := hunspell_word(line.text))]
        if suffix == ".dic" or (options.symbols != "any" and _is_list(entries, options)):
            return Layout("list", "hunspell", lines[0].number + 1)
    if table := find_table(lines, spreadsheet, options):
        return table
    if options.format == "counts" or options.count_column or options.word_column not in (None, 1, *WORD_NAMES):
        raise GuesslabError("`format: counts`, `word_column` or `count_column` is set, but the lines form no table")
    entries = [sole_cell(line.text) for line in lines]
    if (spreadsheet or options.format == "list") and len(lines) == 1 and re.search("[,;\t]", entries[0]):
        return Layout("list", "row", lines[0].number, next(d for d in DELIMITERS if d in entries[0]))
    if spreadsheet and sum(bool(re.search("[,;\t]", entry)) for entry in entries) > MOST * len(entries):
        raise GuesslabError("has several columns of text; set `word_column`, or `format: prose` to read them all")
    if options.format == "list" or spreadsheet or options.header or _is_list(entries, options):
        return Layout("list", first_line=_first_entry_line(lines, spreadsheet, options))
    return Layout("prose")


def _is_list(entries: list[str], options: Reading) -> bool:
    titles = next((index for index, entry in enumerate(entries[:TITLE_ROWS]) if len(entry.split()) == 1), 0)
    single = [entry for entry in entries[titles:] if len(entry.split()) == 1]
    bare = [entry for entry in single if options.symbols == "any" or not _SENTENCE_MARK.search(entry)]
    return len(bare) > max(titles, MOST * (len(entries) - titles))


def _first_entry_line(lines: list[Line], spreadsheet: bool, options: Reading) -> int:
    if len(lines) > 2 and re.fullmatch("={3,}|-{3,}", lines[1].text.strip()) and options.header is not False:
        return lines[1].number + 1  # an underlined title
    if not (options.header or (spreadsheet and options.header is None)):
        return lines[0].number
    after_gap = None
    for index, line in enumerate(lines[:TITLE_ROWS]):
        set_apart = index > 0 and line.number > lines[index - 1].number + 1
        only_titles_above = not any(sole_cell(above.text).isalpha() for above in lines[:index])
        if header_name(sole_cell(line.text)) in WORD_NAMES and (
            only_titles_above or ((set_apart or options.header) and index < 3)
        ):
            return line.number + 1
        if set_apart and only_titles_above:
            after_gap = line
    return (after_gap or lines[0]).number + 1 if options.header else lines[0].number
