"""One line of a table: its cells, and the counts in them."""

import csv
import re
import unicodedata
from decimal import Decimal

SPACES = " "
DELIMITERS = ("\t", ";", ",", "|", SPACES)
LARGEST_COUNT = 10**15

# `#,Word` is a header, whose first column numbers the rows.
_COMMENT = re.compile(r'^[\s"]*#(?!"?([,;]"?[^\W\d]|\t[^\t]+\t)).*|\s#(\s[^"]*|[^"\s\d][^"]*)?$')
_AFTER_HUNSPELL_WORD = re.compile(r"[/\t]| [A-Za-z]{2}:")
_SPACED_CELL = re.compile(r'"[^"]*"|\d{1,3}(?:[ \u00a0\u202f\u2009]\d{3})+(?!\S)|\S+')
_NUMBER_LIKE = re.compile(r"[-+−(]?\d[\d.,'’ \u00a0\u202f\u2009]*([eE][-+]?\d+)?[-%)]?")
_GROUPED = re.compile(r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,'’ ])\d{3}((?P=mark)\d{3})*)((?!(?P=mark))[.,]0+)?")
_LAKHS = re.compile(r"[1-9]\d?(,\d\d)+,\d{3}")
_PLAIN = re.compile(r"\d+([.,]\d+)?([eE]\+?\d{1,2})?")


def uncommented(line: str) -> str:
    line = line.replace("\ufeff", "").replace("\0", "")  # fixed-width exports pad with NULs
    return _COMMENT.sub("", line) if "#" in line else line


def split_cells(line: str, delimiter: str) -> list[str]:
    """Each line is read alone, so that a stray quote cannot swallow the rows below it."""
    if delimiter == SPACES:
        cells = [cell.strip('"') for cell in _SPACED_CELL.findall(line)]
    elif '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = line.split(delimiter)
    return [cell.strip() for cell in cells]


def sole_cell(line: str) -> str:
    """The entry on a line of a one-column list, without quotes and the separators of empty columns."""
    cell = line.strip().strip(",;\t ")
    if len(cell) > 1 and cell[0] + cell[-1] in ('""', "''", "“”", "‘’"):
        return cell[1:-1].strip()
    return cell


def hunspell_word(line: str) -> str:
    """Without its flags and fields. A line that starts with a tab is a comment."""
    return _AFTER_HUNSPELL_WORD.split(line, maxsplit=1)[0].strip()


def looks_numeric(cell: str) -> bool:
    return bool(_NUMBER_LIKE.fullmatch(cell))


def parse_count(cell: str) -> int | None:
    """Counts are whole, so a mark before exactly three digits can only group thousands."""
    text = unicodedata.normalize("NFKC", cell).removeprefix("+")
    if len(text) > 30:
        return None
    if grouped := _GROUPED.fullmatch(text):
        value = Decimal(grouped["whole"].replace(grouped["mark"], ""))
    elif _LAKHS.fullmatch(text):
        value = Decimal(text.replace(",", ""))
    elif _PLAIN.fullmatch(text):
        value = Decimal(text.replace(",", "."))
    else:
        return None
    return int(value) if value <= LARGEST_COUNT and value == int(value) else None
