"""Find and blank out Project Gutenberg's headers and footers and Wolne Lektury's notices and adverts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_HINTS = ("utenberg", "UTENBERG", "ektur", "EKTUR", "SMALL PRINT", "ISBN", "isbn")
_GUTENBERG_TITLE = re.compile(r"\W*(the )?project gutenberg")
_GUTENBERG_START = re.compile(r"\W*start of (the |this )?(\w+ )?project gutenberg")
_GUTENBERG_END = re.compile(r"\W*end of (the |this )?(\w+ )?project gutenberg")
_NAMES_PROJECT = re.compile(r"project gutenberg|gutenberg(-tm|™|\.org|\.net| literary| license| trademark)")
_SMALL_PRINT_END = re.compile(r"\W*end\W+the small print")
_CREDIT = re.compile(r"(produced|transcribed|e-?text prepared|this e-?(book|text) was (produced|prepared)) (by|from)")
_NOTICE_START = re.compile(r"ta lektura, podobnie jak")
_NOTICE_LINE = re.compile(
    r"(wersja lektury|utwór opracowany został|ten utwór (nie )?jest|tekst opracowany na podstawie|wydawca:"
    r"|publikacja zrealizowana|opracowanie redakcyjne|okładka na podstawie|wszystkie zasoby wolnych|źródło:"
    r"|wesprzyj wolne|wolne lektury to projekt)"
)
_NAMES_LIBRARY = re.compile(r"\bW(?i:oln(e|ych|ymi?))\s+L(?i:ektur)|(?i:wolnelektury\.pl)")
_PARAGRAPH = re.compile(r"(?:^.*\S.*\n?)+", re.MULTILINE)
_ISBN = re.compile(r"isbn[\d\s:x-]+$")
_HEADER_LINES = 600  # the longest old header, small print included
_UNTITLED_HEADER_LINES = 60
_FOOTER_GAP = 120  # the licence never goes this many lines without naming the project
_NOTICE_GAP = 12
_ADVERT_LINES = 8


@dataclass
class Removal:
    first_line: int
    last_line: int
    kind: str
    tokens: int = 0


class _Scanner:
    """Reads lower-cased lines in order. `expecting` says what may extend the last removal."""

    def __init__(self) -> None:
        self.removals: list[Removal] = []
        self.isbn_lines: list[int] = []
        self.expecting = ""
        self._title = -_HEADER_LINES
        self._previous = ""

    def read(self, number: int, line: str) -> None:
        if not (self.expecting and self._extend(self.removals[-1], number, line)):
            self.expecting = ""
            self._look_for_start(number, line)
        self._previous = line

    def _begin(self, first: int, last: int, kind: str, expecting: str) -> None:
        self.removals.append(Removal(first, last, kind))
        self.expecting, self._title = expecting, -_HEADER_LINES

    def _look_for_start(self, number: int, line: str) -> None:
        titled = number - self._title < _HEADER_LINES
        if _GUTENBERG_START.match(line) or _SMALL_PRINT_END.match(line):
            reach = _UNTITLED_HEADER_LINES if _GUTENBERG_START.match(line) else _HEADER_LINES
            at_top = number < reach and not self.removals
            first = self._title if titled else 1 if at_top else number
            self._begin(first, number, "Project Gutenberg header", "credit")
        elif _GUTENBERG_END.match(line):
            self._begin(number, number, "Project Gutenberg footer", "licence")
        elif _NOTICE_START.match(line):
            self._begin(number, number, "Wolne Lektury notice", "notice")
        elif _GUTENBERG_TITLE.match(line) and not titled:
            self._title = number
        elif _ISBN.match(line):
            self.isbn_lines.append(number)

    def _extend(self, removal: Removal, number: int, line: str) -> bool:
        """Whether the removal may still go on after this line."""
        gap = number - removal.last_line
        if self.expecting == "licence":
            if _GUTENBERG_START.match(line):  # the next book, with no end to the licence in between
                if self._title > 0:
                    self._title = removal.last_line + 1
                return False
            if _GUTENBERG_TITLE.match(line):
                self._title = number
            closing = "hear about new ebooks" in line or _SMALL_PRINT_END.match(line)
            if closing or _NAMES_PROJECT.search(f"{self._previous[-7:]} {line}"):
                removal.last_line = number
            self.expecting = "" if closing else "licence"
            if closing or gap >= _FOOTER_GAP:  # the licence's own headings look like titles
                self._title = -_HEADER_LINES
            return gap < _FOOTER_GAP
        if self.expecting == "notice":
            if _NOTICE_START.match(line) or _GUTENBERG_TITLE.match(line):
                return False
            wrapped = gap == 1 and line and not self._previous.endswith((".", "!", "?")) and len(self._previous) > 55
            if _ISBN.match(line) or _NOTICE_LINE.match(line) or wrapped:
                removal.last_line = number
            self.expecting = "" if _ISBN.match(line) else "notice"
            return gap < _NOTICE_GAP
        if self.expecting == "credit" and (_CREDIT.match(line) or (gap == 1 and line.endswith("***"))):
            removal.last_line = number
            self.expecting = "rest of credit" if _CREDIT.match(line) else "credit"
            return True
        if self.expecting == "rest of credit" and line:
            removal.last_line = number
            return True
        return self.expecting == "credit" and not line


def _adverts(piece: str, number: int, removals: list[Removal]) -> Iterator[Removal]:
    """Paragraphs that name the library. Where no blank lines mark one off, only the lines that do."""
    for paragraph in _PARAGRAPH.finditer(piece):
        if _NAMES_LIBRARY.search(paragraph[0]):
            lines = dict(enumerate(paragraph[0].rstrip().split("\n"), number + piece.count("\n", 0, paragraph.start())))
            left = [line for line in lines if not any(r.first_line <= line <= r.last_line for r in removals)]
            if len(left) == len(lines) <= _ADVERT_LINES and paragraph[0].strip() != piece.strip():
                yield Removal(left[0], left[-1], "Wolne Lektury advert")
            else:
                yield from (Removal(n, n, "Wolne Lektury advert") for n in left if _NAMES_LIBRARY.search(lines[n]))


def find_boilerplate(text: Iterable[str]) -> list[Removal]:
    scanner, adverts, number = _Scanner(), list[Removal](), 1
    for piece in text:
        if piece and (scanner.expecting or any(hint in piece for hint in _HINTS)):
            for offset, line in enumerate(piece.removesuffix("\n").lower().split("\n")):
                scanner.read(number + offset, line.strip().lstrip("\ufeff"))
            adverts += _adverts(piece, number, scanner.removals)
        number += piece.count("\n")
    if scanner.expecting == "licence":
        scanner.removals[-1].last_line = number
    removals = scanner.removals + adverts
    if any(removal.kind.startswith("Wolne") for removal in removals):
        removals += [Removal(line, line, "Wolne Lektury ISBN") for line in scanner.isbn_lines]
    return sorted(removals, key=lambda removal: removal.first_line)


def without(text: Iterable[str], removals: list[Removal]) -> Iterator[str]:
    """The text with the removed lines left blank, so that line numbers hold. Counts each removal's tokens."""
    number, waiting = 1, list(removals)
    for removal in removals:
        removal.tokens = 0
    for piece in text:
        last = number + piece.count("\n") if waiting else number
        if waiting and waiting[0].first_line <= last:
            lines = piece.split("\n")
            for removal in waiting:
                for index in range(max(removal.first_line, number) - number, min(removal.last_line, last) + 1 - number):
                    removal.tokens += len(lines[index].split())
                    lines[index] = ""
            piece, waiting = "\n".join(lines), [removal for removal in waiting if removal.last_line >= last]
        yield piece
        number = last
