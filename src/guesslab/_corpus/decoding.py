"""From a file's bytes to its text, a piece at a time."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple, cast

from guesslab._base import limits
from guesslab._base.errors import GuesslabError

_PIECE = 1 << 16
_SAMPLE = 200_000
# UTF-32's marks come first, because one of them starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DOCUMENTS = {
    b"PK\x03\x04": "a zip archive or an Office or EPUB document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


class Encoding(NamedTuple):
    name: str
    evidence: str  # declared, BOM, valid UTF-8 or guessed


@contextmanager
def _open_bytes(path: Path) -> Iterator[IO[bytes]]:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise _too_large()
        with path.open("rb") as file:
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if file.peek(2)[:2] == b"\x1f\x8b" else file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise GuesslabError(f"the gzip data is damaged ({error})") from None
    except OSError as error:
        raise GuesslabError(f"cannot be read: {error.strerror}") from None


def _too_large() -> GuesslabError:
    return GuesslabError(f"is over the limit of {limits.FILE_BYTES // 2**30} GiB a file")


def find_encoding(path: Path, declared: str | None, language: str | None) -> Encoding:
    with _open_bytes(path) as file:
        head = file.read(_PIECE)
    if not head:
        raise GuesslabError("is empty")
    for magic, kind in _DOCUMENTS.items():
        if head.startswith(magic):
            raise GuesslabError(f"is binary, not text: it looks like {kind}. Save it as plain text or CSV")
    marked = next((name for mark, name in _MARKS.items() if head.startswith(mark)), None)
    if declared:
        encoding = Encoding(_codec_name(declared), "declared")
    elif marked:
        encoding = Encoding(marked, "BOM")
    elif head.count(0) > 1 + len(head) // 50:  # UTF-16 without a mark can be valid UTF-8
        encoding = Encoding(_guess(head, language), "guessed")
    elif _is_utf8(path):
        encoding = Encoding("utf-8", "valid UTF-8")
    else:
        encoding = Encoding(_guess(_lines_beyond_ascii(path), language), "guessed")
    start = next(pieces(path, encoding), "")
    if len(_CONTROL.findall(start)) > 1 + len(start) // 50:
        hint = f" in the `encoding` {declared}" if declared else ""
        raise GuesslabError(f"is binary, not text{hint}: it is full of control characters")
    return encoding


def _codec_name(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise GuesslabError(f"the `encoding` '{name}' is unknown; examples are utf-8, cp1250, latin-1") from None
    return codecs.lookup(name).name


def _is_utf8(path: Path) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()
    with _open_bytes(path) as file:
        try:
            while block := file.read(_PIECE):
                decoder.decode(block)
                if file.tell() > limits.FILE_BYTES:
                    raise _too_large()
            decoder.decode(b"", final=True)
        except UnicodeDecodeError:
            return False
    return True


def _lines_beyond_ascii(path: Path) -> bytes:
    """Only these tell encodings apart, and an English licence at the top would mislead the guess."""
    sample = bytearray()
    with _open_bytes(path) as file:
        while len(sample) < _SAMPLE and (line := file.readline(_PIECE)):
            if not line.isascii():
                sample += line
    as_utf8 = sample.decode("utf-8", "replace")
    faults = as_utf8.count("\ufffd")
    if sum(not character.isascii() for character in as_utf8) - faults > 4 * faults:
        raise GuesslabError(
            "is UTF-8 in most places but not all: it is damaged or mixes encodings. Mend it, or set `encoding`"
        )
    return bytes(sample)


def _guess(sample: bytes, language: str | None) -> str:
    import chardet

    guesses = chardet.detect_all(sample, ignore_threshold=True)
    if not guesses or not guesses[0]["encoding"]:
        raise GuesslabError("is binary, not text in any known encoding. If it is text, set `encoding`")
    chosen = next((guess for guess in guesses if language and guess["language"] == language), guesses[0])
    return _codec_name(str(chosen["encoding"]))


def pieces(path: Path, encoding: Encoding) -> Iterator[str]:
    """The text with plain line ends, cut at a line end where there is one, and never inside a word."""
    with _open_bytes(path) as file:
        text = io.TextIOWrapper(file, encoding.name)
        try:
            held = text.read(1).removeprefix("\ufeff")
            while more := text.read(_PIECE):
                held += more
                cut = held.rfind("\n") + 1 or max(map(held.rfind, " \t,;.。，")) + 1
                if cut:
                    yield held[:cut]
                    held = held[cut:]
                elif len(held) > 16 * _PIECE:
                    raise GuesslabError(
                        f"has a million characters without a break; a word's limit is {limits.WORD_LETTERS} letters"
                    )
                if file.tell() > limits.FILE_BYTES:
                    raise _too_large()
        except UnicodeError as error:
            raise GuesslabError(
                f"is not {encoding.name} text ({getattr(error, 'reason', error)}); set `encoding` to the right one"
            ) from None
        if held:
            yield held


def read_text(path: Path, encoding: str | None = None) -> str:
    """A user's whole file, with plain line ends. An error names the file."""
    try:
        return "".join(pieces(path, find_encoding(path, encoding, None)))
    except GuesslabError as error:
        raise GuesslabError(f"{path}: {error}") from None


def lines_of(text: Iterator[str]) -> Iterator[str]:
    held = ""
    for piece in text:
        *whole, held = (held + piece).split("\n")
        yield from whole
        if len(held) > 16 * _PIECE:
            raise GuesslabError("has a line of over a million characters; if it is running text, set `format: prose`")
    yield held
