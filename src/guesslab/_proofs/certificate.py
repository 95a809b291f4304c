"""Read a certificate and check it. docs/certificates.md gives the format."""

import csv
import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._proofs.checker import check_rows
from guesslab._proofs.rules import CertifiedGame, FaultyLine, Rows

_COLUMNS = ("depth", "move", "reply", "at_least")
_DIGITS = 15  # more than any total has


class RootClaim(NamedTuple):
    """A row of depth 0. Its move is empty if the claim is about all play."""

    length: int
    move: str
    at_least: int


def check_certificate(
    path: Path, game_of: Callable[[int], CertifiedGame], threads: int, progress: Callable[[float, str], None]
) -> list[RootClaim]:
    """The file's claims, if every row holds. `game_of` gives the game for a length of word."""
    claims, by_length = read_certificate(path, game_of)
    checked = 0
    total = sum(len(rows.line) for rows in by_length.values())
    for rows in by_length.values():
        for count in check_rows(rows, threads):
            checked += count
            progress(checked / total, f"Checked {checked:,} of {total:,} rows")
    return claims


def read_certificate(path: Path, game_of: Callable[[int], CertifiedGame]) -> tuple[list[RootClaim], dict[int, Rows]]:
    claims: list[RootClaim] = []
    by_length: dict[int, Rows] = {}
    above: list[int] = []  # for each depth, the nearest row above
    for line, (written_depth, move, reply, written_bound) in _records(path):
        depth = _number(line, "depth", written_depth)
        if depth > len(above):
            raise FaultyLine(line, f"the depth jumps to {depth}, with no row of depth {depth - 1} to continue from")
        if depth == 0:
            if set(reply) != {"B"}:
                raise FaultyLine(line, f"at depth 0 the reply must be one B for each letter, not {reply[:70]!r}")
            rows = by_length[len(reply)] = by_length.get(len(reply)) or Rows(game_of(len(reply)))
            if not rows.game.words:
                raise FaultyLine(line, f"this row names no word, since none has the length {len(reply)}")
        elif not move:
            raise FaultyLine(line, "a row below depth 0 needs a move")
        if move.startswith(("'=", "'+", "'-", "'@")):  # the apostrophe keeps a spreadsheet from running it
            move = move[1:]
        if (move, reply) not in rows.turns:
            _add_turn(rows, line, move, reply)
        above[depth:] = [len(rows.line)]
        rows.line.append(line)
        rows.parent.append(above[depth - 1] if depth else -1)
        rows.turn.append(rows.turns[move, reply])
        rows.at_least.append(_number(line, "at_least", written_bound))
        if depth == 0:
            claims.append(RootClaim(len(reply), move, rows.at_least[-1]))
    if not claims:
        raise GuesslabError("the file makes no claim: it has no row of depth 0")
    return claims, by_length


def _add_turn(rows: Rows, line: int, move: str, reply: str) -> None:
    game = rows.game
    length = len(rows.game.words[0])
    if move and move not in game.move_numbers:
        raise FaultyLine(line, f"unknown move: {move[:70]!r} is not {game.move_name}")
    if len(reply) != length or reply.strip(game.tiles):
        raise FaultyLine(line, f"the reply must be {length} tiles, each one of {game.tiles}, not {reply[:70]!r}")
    rows.turns[move, reply] = len(rows.turns)


def _number(line: int, column: str, text: str) -> int:
    if not text.isdecimal() or len(text) > _DIGITS:
        raise FaultyLine(line, f"{column} must be a whole number of up to {_DIGITS} digits, not {text[:70]!r}")
    return int(text)


def _records(path: Path) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each row's line, and its cells in the order of _COLUMNS."""
    reader = csv.reader(io.TextIOWrapper(_content(path), "utf-8-sig", newline=""), strict=True)
    filled = filter(any, ([*map(str.strip, cells)] for cells in reader))
    try:
        header = [name.lower() for name in next(filled, _COLUMNS)]
        if any(header.count(name) != 1 for name in _COLUMNS):
            raise FaultyLine(reader.line_num, f"expected the header {','.join(_COLUMNS)}, separated by commas")
        in_order = itemgetter(*map(header.index, _COLUMNS))
        for cells in filled:
            if len(cells) != len(header):
                raise FaultyLine(reader.line_num, f"expected {len(header)} cells, not {len(cells)}")
            yield reader.line_num, in_order(cells)
    except csv.Error as error:
        raise FaultyLine(reader.line_num, f"this is not CSV ({error})") from None
    except UnicodeDecodeError:
        raise GuesslabError("the file is not UTF-8 text; if it is packed with gzip, end its name in .gz") from None


def _content(path: Path) -> io.BytesIO:
    """The whole file first, so that one that is too large or cut off is refused at once."""
    content = io.BytesIO()
    feeds = returns = 0
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            while block := file.read(2**20):
                content.write(block)
                feeds += block.count(b"\n")
                returns += block.count(b"\r")
                if max(feeds, returns) > limits.CERTIFICATE_ROWS + 1 or content.tell() > limits.CERTIFICATE_BYTES:
                    most = f"{limits.CERTIFICATE_ROWS:,} rows or {limits.CERTIFICATE_BYTES // 2**20} MiB"
                    raise GuesslabError(f"the file is over the limit of {most}")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise GuesslabError(f"the file is cut off, or is not gzip ({error})") from None
    except OSError as error:
        raise GuesslabError(f"the file cannot be read: {error.strerror}") from None
    content.seek(0)
    return content
