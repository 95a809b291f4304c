"""From a file's bytes to its text, a piece at a time."""

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple, cast

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._corpus.workbooks import is_workbook, read_sheet

_PIECE = 1 << 16
_LONGEST_LINE = 1 << 20
_EXAMINED_BYTES = 1 << 26
# chardet's own `prefer_superset` would also read ISO 8859-2 as cp1250, whose letters differ.
_READ_AS = {"ascii": "utf-8", "utf-8-sig": "utf-8", "iso8859-1": "cp1252"}


class Encoding(NamedTuple):
    name: str
    evidence: str  # declared, affix file, workbook, detected, or guessed if it is a legacy one


class Source(NamedTuple):
    text: Callable[[], Iterator[str]]  # in pieces, from the start at each call
    encoding: Encoding
    suffix: str  # of a plain file with that text
    remarks: Sequence[str] = ()  # on what the text leaves out


@contextmanager
def _open_bytes(path: Path) -> Iterator[IO[bytes]]:
    try:
        if path.exists() and not path.is_file():
            raise GuesslabError("is not a plain file")
        _check_size(path.stat().st_size)
        with path.open("rb") as file:
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if file.peek(2)[:2] == b"\x1f\x8b" else file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise GuesslabError(f"the gzip data is damaged ({error})") from None
    except OSError as error:
        raise GuesslabError(f"cannot be read: {error.strerror}") from None


def _check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise GuesslabError(f"is over the limit of {limits.FILE_BYTES // 2**30} GiB a file")


def codec_name(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise GuesslabError(f"'{name}' is not a known encoding; examples are utf-8, cp1250, latin-1") from None
    return codecs.lookup(name).name


def open_source(path: Path, sheet_advice: str, encoding: Encoding | None = None, sheet: str | None = None) -> Source:
    """The advice says how to have another sheet of a workbook read."""
    if is_workbook(path):
        with _open_bytes(path) as file:
            text, remarks = read_sheet(file, sheet, sheet_advice)
        return Source(lambda: iter([text]), Encoding("utf-8", "workbook"), ".tsv", remarks)
    encoding = encoding or _detected(path)
    return Source(lambda: pieces(path, encoding), encoding, Path(path.name.lower().removesuffix(".gz")).suffix)


def _detected(path: Path) -> Encoding:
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
        *ended, held = (held + piece).split("\n")
        yield from ended
        if len(held) > _LONGEST_LINE:
            raise GuesslabError("has a line of over a million characters; if it is running text, set `format: prose`")
    yield held


def whole(text: Iterable[str], most: int = limits.WHOLE_CHARACTERS) -> str:
    parts = []
    length = 0
    for part in text:
        parts.append(part)
        length += len(part)
        if length > most:
            raise GuesslabError(f"is over the limit of {most:,} characters")
    return "".join(parts)
