"""Where a file keeps its words, and what the two kinds of detection share."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from guesslab._corpus.cells import SPACES

WORD_NAMES = frozenset(
    {"word", "words", "term", "lemma", "answer", "answers", "guesses", "solution", "solutions"}
    | {"słowo", "słowa", "wyraz", "wort", "mot", "palabra", "parola", "woord", "слово"}
)
TITLE_ROWS = 12  # how far down a header may stand
MOST = 0.6  # the share of lines that must fit a form


@dataclass(frozen=True)
class Layout:
    format: str  # prose, list or counts
    shape: str = "lines"  # or json, hunspell, row or table
    first_line: int = 1  # what stands above it is a title or a header
    delimiter: str = SPACES
    word_column: int = 0
    count_column: int | None = None
    width: int = 1


class Line(NamedTuple):
    number: int
    text: str


def header_name(cell: str) -> str:
    return re.sub(r"\(.*\)|[\W_]+", " ", cell.casefold()).strip()
