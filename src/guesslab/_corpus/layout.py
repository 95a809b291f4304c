"""Where a file keeps its words, and how a table's columns are chosen."""

import re
from dataclasses import dataclass, replace
from statistics import median_high

from guesslab._base.errors import GuesslabError
from guesslab._corpus.counts import looks_numeric
from guesslab._corpus.options import CleaningOptions

WORD_NAMES = frozenset(
    {"word", "words", "term", "lemma", "answer", "answers", "guesses", "solution", "solutions"}
    | {"słowo", "słowa", "wyraz", "wort", "mot", "palabra", "parola", "woord", "слово"}
)
COUNT_NAMES = frozenset(
    {"count", "counts", "frequency", "freq", "n", "occurrences", "liczba", "częstość", "anzahl", "häufigkeit"}
)
ZIPF_NAMES = frozenset({"zipf", "zipf value", "zipf frequency", "zipf freq", "zipf score", "zipfvalue"})
INDEX_NAMES = frozenset(
    {"", "rank", "id", "index", "no", "nr", "lp", "row", "length", "position"}
    | {"day", "date", "year", "puzzle", "game", "wordle"}
)
TITLE_ROWS = 12  # how far down a header may stand
MOST = 0.6  # the share of lines that must fit a form


@dataclass(frozen=True)
class Layout:
    shape: str  # prose, json, code, hunspell, lines, first words, row, table or own output
    first_line: int = 1  # what stands above it is a title or a header
    delimiter: str = ""
    width: int = 1
    word_column: int = 0
    count_column: int | None = None
    counts_named: bool = True  # by the header or a key; else they may be serial numbers
    logarithms: bool = False  # to base 10, in place of the counts


def header_name(cell: str) -> str:
    return re.sub(r"\(.*\)|[\W_]+", " ", cell.casefold()).strip()


def with_columns(layout: Layout, rows: list[list[str]], names: list[str], options: CleaningOptions) -> Layout:
    """The table's layout, with its columns of words and counts chosen."""
    numeric, textual = list[int](), list[int]()
    for column in range(median_high(map(len, rows))):
        cells = [row[column] for row in rows if column < len(row) and row[column]]
        if len(cells) > len(rows) / 2:
            (numeric if sum(map(looks_numeric, cells)) > len(cells) / 2 else textual).append(column)
    width = max(numeric + textual, default=0) + 1

    def pick(kind: str, chosen: str | int | None, known: frozenset[str], possible: list[int], way: str) -> int | None:
        if isinstance(chosen, int):
            if chosen > width:
                raise GuesslabError(f"`{kind}_column` is {chosen}, but there are {width} columns")
            return chosen - 1
        if chosen is not None:
            if header_name(chosen) not in names:
                raise GuesslabError(f"`{kind}_column` is '{chosen}', but the header has: {', '.join(names) or 'none'}")
            return names.index(header_name(chosen))
        named = [column for column, name in enumerate(names) if name in known and len(names) >= width]
        first, *others = named if len(named) == 1 else possible or [-1]
        if others:
            raise GuesslabError(
                f"columns {first + 1} and {others[0] + 1} could each hold the {kind}s; set `{kind}_column`, or {way}"
            )
        return first if first >= 0 else None

    word = pick("word", options.word_column, WORD_NAMES, textual, "`format: prose` for running text")
    if word is None:
        raise GuesslabError("has no column of text, so its words are unclear; set `word_column`")
    if options.format in ("list", "prose"):
        return replace(layout, word_column=word)
    indexes = {column for column, name in enumerate(names) if name in INDEX_NAMES and len(names) >= width}
    possible = [column for column in numeric if column != word and column not in indexes]
    known = COUNT_NAMES if COUNT_NAMES.intersection(names) else ZIPF_NAMES
    count = pick("count", options.count_column, known, possible, "`format: list` to ignore counts")
    if count is None and options.format == "counts":
        raise GuesslabError("`format` is counts, but no column holds counts; set `count_column`")
    name = names[count] if count is not None and count < len(names) else ""
    named = options.format == "counts" or options.count_column is not None or name in known
    return replace(layout, word_column=word, count_column=count, counts_named=named, logarithms=name in ZIPF_NAMES)
