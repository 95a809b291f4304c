"""From a file's bytes to its text, a piece at a time."""

import codecs
import csv
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO, NamedTuple, cast
from zipfile import BadZipFile

from guesslab._base import limits
from guesslab._base.errors import GuesslabError

_PIECE = 1 << 16
_LONGEST_LINE = 1 << 20
_EXAMINED_BYTES = 1 << 26
# chardet's own `prefer_superset` would also read ISO 8859-2 as cp1250, whose letters differ.
_READ_AS = {"ascii": "utf-8", "utf-8-sig": "utf-8", "iso8859-1": "cp1252"}


class Encoding(NamedTuple):
    name: str
    evidence: str  # declared, affix file, workbook, detected, or guessed if it is a legacy one


@contextmanager
def _open_bytes(path: Path) -> Iterator[IO[bytes]]:
    try:
        if path.exists() and not path.is_file():
            raise GuesslabError("is not a plain file")
        _check_size(path.stat().st_size)
        with path.open("rb") as file:
            if is_workbook(path):
                yield io.BytesIO(_first_sheet(file.read()))
            else:
                yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if file.peek(2)[:2] == b"\x1f\x8b" else file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise GuesslabError(f"the gzip data is damaged ({error})") from None
    except OSError as error:
        raise GuesslabError(f"cannot be read: {error.strerror}") from None


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


@lru_cache(maxsize=1)  # a file is read in several passes
def _first_sheet(workbook: bytes) -> bytes:
    """As the CSV file that a spreadsheet would save."""
    import openpyxl

    text = io.StringIO()
    try:
        sheet = openpyxl.load_workbook(io.BytesIO(workbook), read_only=True, data_only=True).worksheets[0]
        sheet.reset_dimensions()  # some programs write a wrong size
        for row in sheet.values:
            csv.writer(text).writerow(row)
            if text.tell() > limits.WHOLE_CHARACTERS:
                raise GuesslabError(f"its first sheet is over the limit of {limits.WHOLE_CHARACTERS:,} characters")
    except (BadZipFile, LookupError, SyntaxError) as error:  # no archive, a part is missing, or its XML is damaged
        raise GuesslabError(f"is not an Excel workbook ({error})") from None
    return text.getvalue().encode()


def _check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise GuesslabError(f"is over the limit of {limits.FILE_BYTES // 2**30} GiB a file")


def codec_name(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise GuesslabError(f"'{name}' is not a known encoding; examples are utf-8, cp1250, latin-1") from None
    return codecs.lookup(name).name


def encoding_of(path: Path, declared: str | None) -> Encoding:
    if is_workbook(path):
        return Encoding("utf-8", "workbook")
    if declared:
        return Encoding(codec_name(declared), "declared")
    import chardet

    with _open_bytes(path) as file:
        data = file.read(_EXAMINED_BYTES + 1)
    found = chardet.detect(
        data, max_bytes=_EXAMINED_BYTES, prefer_superset=False, compat_names=False, exclude_encodings=["utf-7"]
    )
    if found["encoding"] is None:
        raise GuesslabError(f"seems binary ({found['mime_type']}). Save it as plain text, or if it is, set `encoding`")
    name = _READ_AS.get(found["encoding"], found["encoding"])
    return Encoding(name, "detected" if name.startswith("utf") else "guessed")


def pieces(path: Path, encoding: Encoding) -> Iterator[str]:
    """The text with plain line ends, cut after a paragraph or a line where there is one, and never inside a word."""
    with _open_bytes(path) as file, io.TextIOWrapper(file, encoding.name) as text:
        try:
            held = text.read(_PIECE).removeprefix("\ufeff")
            while more := text.read(_PIECE):
                held += more
                cut = held.rfind("\n\n") + 1 or held.rfind("\n") + 1 or max(map(held.rfind, " \t,;.。，")) + 1
                yield held[:cut]
                held = held[cut:]
                if len(held) > _LONGEST_LINE:
                    raise GuesslabError(f"has a word of a million letters; the limit is {limits.WORD_LETTERS}")
                _check_size(file.tell())
        except UnicodeError as error:
            reason = getattr(error, "reason", error)
            raise GuesslabError(f"is not {encoding.name} text ({reason}); set `encoding` to the right one") from None
        yield held


def lines_of(text: Iterator[str]) -> Iterator[str]:
    held = ""
    for piece in text:
        *whole, held = (held + piece).split("\n")
        yield from whole
        if len(held) > _LONGEST_LINE:
            raise GuesslabError("has a line of over a million characters; if it is running text, set `format: prose`")
    yield held


def read_text(path: Path, encoding: str | None = None, most: int = limits.FILE_BYTES) -> str:
    """A user's whole file, with plain line ends, if it has at most so many characters. An error names the file."""
    parts = []
    length = 0
    try:
        for part in pieces(path, encoding_of(path, encoding)):
            parts.append(part)
            length += len(part)
            if length > most:
                raise GuesslabError(f"is over the limit of {most:,} characters")
    except GuesslabError as error:
        raise GuesslabError(f"{path}: {error}") from None
    return "".join(parts)
