"""Find and blank out Project Gutenberg's headers and footers and Wolne Lektury's notices and adverts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_HINTS = ("utenberg", "UTENBERG", "ektur", "EKTUR", "SMALL PRINT", "ISBN", "isbn")
_GUTENBERG_TITLE = re.compile(r"\W*(the )?project gutenberg")
_GUTENBERG_START = re.compile(r"\W*start of (the |this )?(\w+ )?project gutenberg")
_GUTENBERG_END = re.compile(r"\W*end of (the |this )?(\w+ )?project gutenberg")
_NAMES_PROJECT = re.compile(r"project gutenberg|gutenberg(-tm|™|\.org|\.net| literary| license| trademark)")
_BOOK_TITLE = re.compile(r"\W*(the )?project gutenberg(['’]s| e-?(book|text)(,| of))")
_FILE_NAME = "this file should be named"  # old headers say it too
_LICENCE_START = re.compile(
    rf"\W*({_FILE_NAME}|updated editions will replace|start: full license|each ebook is in a subdirectory)"
)
_LICENCE_NOTE = re.compile(r".{0,40}\blicen[cs]e\b.{0,40}")
_LICENCE_WORD = re.compile(
    r"gutenberg|licen[cs]e|e-?book|e-?text|edition|copyright|trademark|electronic work|agreement|warrant|refund"
    r"|donat|should be named|\d\.[a-f]\."
)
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
_UNMARKED_LINES = 8  # nor this many, within a paragraph, without one of its words
_FULL_LINE = 55  # a longer line may have been wrapped
_NOTICE_GAP = 12
_ADVERT_LINES = 8


@dataclass
class Removal:
    first_line: int
    last_line: int
    kind: str
    tokens: int = 0


class _Footer:
    """Extends an END line's removal over the licence, if one follows.

    The licence ends with its last sentence or, if it was cut short, before the first paragraph not worded like it.
    """

    def __init__(self, removal: Removal, in_licence: bool) -> None:
        self._removal = removal
        self._in_licence = in_licence
        self._named = removal.last_line  # the last line that named the project
        self._unbroken = True  # all paragraphs so far were the footer's
        self._paragraph_lines = 0
        self._paragraph_fits = in_licence
        self._closed = False

    def read(self, number: int, line: str, previous: str) -> bool:
        """Whether the footer may still go on."""
        starts_anew = _GUTENBERG_END.match(line) or (_LICENCE_START.match(line) and not self._in_licence)
        if self._closed or number - self._named > _FOOTER_GAP or (starts_anew and self._follows_other_text()):
            return False
        if _NAMES_PROJECT.search(f"{previous[-7:]} {line}"):
            self._named = number
        if "hear about new ebooks" in f"{previous} {line}" or _SMALL_PRINT_END.match(line):
            self._removal.last_line = number
            self._closed = True
        elif self._unbroken and line:
            self._read_paragraph_line(number, line, previous)
        elif self._unbroken:
            if self._paragraph_fits:
                self._removal.last_line = number - 1
            self._unbroken = not self._follows_other_text()
            self._paragraph_lines = 0
            self._paragraph_fits = False
        return True

    def _follows_other_text(self) -> bool:
        return not self._unbroken or (self._paragraph_lines > 0 and not self._paragraph_fits)

    def _read_paragraph_line(self, number: int, line: str, previous: str) -> None:
        wrapped = _GUTENBERG_END.match(previous) and len(previous) > _FULL_LINE and not previous.endswith("*")
        note = not self._in_licence and _LICENCE_NOTE.fullmatch(line)
        if self._paragraph_lines == 0 and (_GUTENBERG_END.match(line) or wrapped or note):
            self._removal.last_line = number
            return
        self._paragraph_lines += 1
        self._in_licence |= bool(_LICENCE_START.match(line) or _NAMES_PROJECT.search(line))
        if self._in_licence and (_LICENCE_WORD.search(line) or _CREDIT.match(line)):
            self._removal.last_line = number
            self._paragraph_fits = True
        elif min(self._paragraph_lines, number - self._removal.last_line) > _UNMARKED_LINES:
            self._unbroken = False


class _Scanner:
    """Reads lower-cased lines in order. `expecting` says what may extend the last removal."""

    def __init__(self) -> None:
        self.removals: list[Removal] = []
        self.isbn_lines: list[int] = []
        self.expecting = ""
        self._title = -_HEADER_LINES
        self._previous = ""
        self._footer: _Footer

    def read(self, number: int, line: str) -> None:
        if not (self.expecting and self._extend(self.removals[-1], number, line)):
            self.expecting = ""
            self._look_for_start(number, line)
        self._previous = line

    def _begin(self, first: int, last: int, kind: str, expecting: str) -> None:
        self.removals.append(Removal(first, last, kind))
        self.expecting = expecting
        self._title = -_HEADER_LINES

    def _look_for_start(self, number: int, line: str) -> None:
        titled = number - self._title < _HEADER_LINES
        if _GUTENBERG_START.match(line) or _SMALL_PRINT_END.match(line):
            reach = _UNTITLED_HEADER_LINES if _GUTENBERG_START.match(line) else _HEADER_LINES
            at_top = number < reach and not self.removals
            first = self._title if titled else 1 if at_top else number
            self._begin(first, number, "Project Gutenberg header", "credit")
        elif _GUTENBERG_END.match(line) or (_LICENCE_START.match(line) and not (titled and _FILE_NAME in line)):
            self._begin(number, number, "Project Gutenberg footer", "licence")
            self._footer = _Footer(self.removals[-1], bool(_LICENCE_START.match(line)))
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
            if _GUTENBERG_START.match(line) or (_BOOK_TITLE.match(line) and (gap == 1 or not self._previous)):
                return False
            return self._footer.read(number, line, self._previous)
        if self.expecting == "notice":
            if _NOTICE_START.match(line) or _GUTENBERG_TITLE.match(line):
                return False
            unfinished = len(self._previous) > _FULL_LINE and not self._previous.endswith((".", "!", "?"))
            wrapped = gap == 1 and line and unfinished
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
    scanner = _Scanner()
    adverts: list[Removal] = []
    number = 1
    for piece in text:
        if piece and (scanner.expecting or any(hint in piece for hint in _HINTS)):
            for offset, line in enumerate(piece.removesuffix("\n").lower().split("\n")):
                scanner.read(number + offset, line.strip().lstrip("\ufeff"))
            adverts += _adverts(piece, number, scanner.removals)
        number += piece.count("\n")
    scanner.read(number + 1, "")  # ends the last paragraph
    removals = scanner.removals + adverts
    if any(removal.kind.startswith("Wolne") for removal in removals):
        removals += [Removal(line, line, "Wolne Lektury ISBN") for line in scanner.isbn_lines]
    return sorted(removals, key=lambda removal: removal.first_line)


def outside(text: Iterable[str], removals: list[Removal]) -> Iterator[str]:
    """The text with the removed lines left blank, so that line numbers hold. Counts each removal's tokens."""
    number = 1
    waiting = list(removals)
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
            piece = "\n".join(lines)
            waiting = [removal for removal in waiting if removal.last_line >= last]
        yield piece
        number = last
