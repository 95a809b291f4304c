"""Find a table's delimiter, its first row, and its columns of words and counts."""

import re
from collections import Counter
from itertools import pairwise

from guesslab._base.errors import GuesslabError
from guesslab._corpus.cells import DELIMITERS, SPACES, looks_numeric, split_cells
from guesslab._corpus.layout import MOST, TITLE_ROWS, WORD_NAMES, Layout, Line, header_name
from guesslab._corpus.reading import Reading

_COUNT_NAMES = frozenset(
    {"count", "counts", "frequency", "freq", "n", "occurrences", "liczba", "częstość", "anzahl", "häufigkeit"}
)
_INDEX_NAMES = frozenset(
    {"", "rank", "id", "index", "no", "nr", "lp", "row", "length", "position"}
    | {"day", "date", "year", "puzzle", "game", "wordle"}
)
_TITLE_WORDS = frozenset(
    {"top", "frequency", "frequencies", "counts", "words", "wordlist", "list", "corpus", "types", "tokens", "version"}
)
_HEADER_NAMES = WORD_NAMES | _COUNT_NAMES | _INDEX_NAMES


def _is_record(cells: list[str], delimiter: str, options: Reading) -> bool:
    filled = [cell for cell in cells if cell]
    words = [cell for cell in filled if not looks_numeric(cell)]
    if len(filled) < 2 or len(words) == len(filled):
        return False
    if not words:
        return options.symbols == "any"
    phrases = sum(len(word.split()) > 1 for word in words)
    if delimiter in ",;" and phrases > 1:  # a sentence with a number in it
        return False
    return len(words) == 1 if delimiter == SPACES else phrases < len(words)


def _header_row(rows: list[list[str]], delimiter: str, options: Reading) -> int | None:
    """The first row near the top that names a column of words, for choice one of counts too."""
    names = WORD_NAMES | ({header_name(options.word_column)} if isinstance(options.word_column, str) else set())
    found = None
    for index, cells in enumerate(rows[:TITLE_ROWS] if options.header is not False else []):
        named = {header_name(cell) for cell in cells}
        fits = 1 < len(cells) <= (4 if delimiter == SPACES else 50)
        if not fits or not named & names or any(map(looks_numeric, cells)):
            continue
        # A title such as `Word counts` splits at spaces too, but no count follows it at once.
        over_counts = all(any(map(looks_numeric, below)) for below in rows[index + 1 : index + 2])
        if named & _COUNT_NAMES and (delimiter != SPACES or (len(cells) == len(rows[-1]) and over_counts)):
            return index
        if found is None and delimiter != SPACES and sum(map(bool, cells)) > 1:
            found = index
    return found


def find_table(lines: list[Line], spreadsheet: bool, options: Reading) -> Layout | None:
    best: tuple[int, str, list[list[str]], int, int | None] | None = None
    for delimiter in DELIMITERS:
        rows = [split_cells(line.text, delimiter) for line in lines]
        header = _header_row(rows, delimiter, options)
        if options.word_column is not None or (header is not None and (spreadsheet or delimiter == "\t")):
            records = [sum(map(bool, cells)) > 1 for cells in rows]
        elif header is not None:
            records = [any(map(looks_numeric, cells)) for cells in rows]
        else:
            records = [_is_record(cells, delimiter, options) for cells in rows]
        if header is not None:
            start = header + 1
        elif any(records[:TITLE_ROWS]):
            start = records.index(True)
            start += start == 0 and bool(options.header)
            start += 0 if options.header is False else _numbered_titles(lines[start:])
        else:
            continue
        found = sum(records[start:])
        plausible = header is not None or found > start or options.format == "counts" or spreadsheet
        only_header = header is not None and start == len(rows) and set(map(header_name, rows[-1])) <= _HEADER_NAMES
        if only_header and not lines[-1].text.rstrip().endswith((".", "!", "?")):
            raise GuesslabError("has a header but no words")
        # A later delimiter must explain more than the titles that an earlier one left out, such as `Top 100`.
        if plausible and found > MOST * (len(rows) - start) and (best is None or found > best[0] + best[3]):
            best = (found, delimiter, rows, start, header)
    if best is None:
        return None
    _, delimiter, rows, start, header = best
    names = _names(rows[start - 1], rows[start], delimiter) if start else []
    word, count = _columns(rows[start:], names, options)
    unsure = options.format == "auto" and options.count_column is None
    if unsure and count is not None and not _COUNT_NAMES.intersection(names[count : count + 1]):
        count = _unless_row_numbers(count, [cells[count] for cells in rows[start:] if count < len(cells)])
    width = Counter(map(len, rows[start:])).most_common(1)[0][0]
    return Layout("list" if count is None else "counts", "table", lines[start].number, delimiter, word, count, width)


def _names(above: list[str], first: list[str], delimiter: str) -> list[str]:
    """The columns' names, or none if the row above the first is a title."""
    names = [header_name(cell) for cell in above]
    if not any(names[1:]):  # a title that a spreadsheet padded with empty cells, or an underline
        return []
    misfit = len(names) != len(first) or any(
        name in WORD_NAMES and looks_numeric(cell) for name, cell in zip(names, first, strict=True)
    )
    return [] if misfit and delimiter == SPACES else names


def _numbered_titles(lines: list[Line]) -> int:
    """How many first lines are titles such as `Top 100`, which read as counts.

    A blank line sets them apart, and they start as titles do or alone have capitals.
    """
    size = next(
        (size for size in range(1, min(4, len(lines) - 1)) if lines[size].number > lines[size - 1].number + 1), 0
    )
    capitals = [any(map(str.isupper, line.text)) for line in lines]
    worded = all(_TITLE_WORDS.intersection(header_name(line.text).split()) for line in lines[:size])
    return size if worded or (size == 1 and capitals[0] and not any(capitals[1:])) else 0


def _unless_row_numbers(column: int, cells: list[str]) -> int | None:
    if all(re.fullmatch(r"\d+[.)]", cell) for cell in cells):
        return None
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 20]
    steps = {after - before for before, after in pairwise(numbers)}
    # Counts seldom start at 0, and a short table of them may well fall or rise by ones.
    enough = 3 if 0 in numbers else 10 if steps == {1} else 30
    if steps in ({1}, {-1}) and len(numbers) == len(cells) >= enough:
        raise GuesslabError(
            f"column {column + 1} runs {', '.join(cells[:3])}, … like row numbers; "
            f"set `format: list` to ignore it, or `format: counts` if they are counts"
        )
    return column


def _columns(rows: list[list[str]], names: list[str], options: Reading) -> tuple[int, int | None]:
    numeric, textual = list[int](), list[int]()
    for column in range(max(map(len, rows))):
        cells = [row[column] for row in rows if column < len(row) and row[column]]
        if len(cells) > len(rows) / 2:
            (numeric if sum(map(looks_numeric, cells)) > len(cells) / 2 else textual).append(column)
    width = max(numeric + textual) + 1
    word = _pick("word_column", options.word_column, names, WORD_NAMES, textual, width)
    if word is None:
        raise GuesslabError("has only numbers, so its column of words is unclear; set `word_column`")
    if options.format == "list":
        return word, None
    indexes = {column for column, name in enumerate(names) if name in _INDEX_NAMES and len(names) >= width}
    possible = [column for column in numeric if column != word and column not in indexes]
    count = _pick("count_column", options.count_column, names, _COUNT_NAMES, possible, width)
    if count is None and options.format == "counts":
        raise GuesslabError("`format` is counts, but no column holds counts; set `count_column`")
    return word, count


def _pick(
    key: str,
    chosen: str | int | None,
    names: list[str],
    known: frozenset[str],
    possible: list[int],
    width: int,
) -> int | None:
    if isinstance(chosen, int):
        if chosen > width:
            raise GuesslabError(f"`{key}` is {chosen}, but there are {width} columns")
        return chosen - 1
    if chosen is not None:
        if header_name(chosen) not in names:
            raise GuesslabError(f"`{key}` is '{chosen}', but the header has: {', '.join(names) or 'no names'}")
        return names.index(header_name(chosen))
    named = [column for column, name in enumerate(names) if name in known and len(names) >= width]
    candidates = named if len(named) == 1 else possible
    if len(candidates) > 1:
        first, second = (column + 1 for column in candidates[:2])
        other = "`format: prose` for running text" if key == "word_column" else "`format: list` to ignore counts"
        raise GuesslabError(
            f"columns {first} and {second} could each hold the {key.split('_')[0]}s; set `{key}`, or {other}"
        )
    return candidates[0] if candidates else None
