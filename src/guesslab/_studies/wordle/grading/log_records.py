"""The records of a log that is JSON or a table. Each function gives None for a log of another kind."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._studies.wordle.grading.log_lines import ANSWER_NAMES, GUESS_NAMES, LineReader

REMARK = re.compile(r'[\s"]*(#|//|```)')  # a line that is no game
_JSON = re.compile(r'^[ \t]*+(\[\s*+)?\{\s*+"|\A\s*+\[\s*+\[\s*+"', re.MULTILINE)
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff]+|(?:#|//|```).*)*+")
_GUESSES_NAMES = ("guesses", "boardstate", "guess", "moves", "attempts", "turns", "history")
_GAME_NAMES = ("game", "game_id", "episode")
_EMPTY_CELLS = ("", "-", "na", "n/a", "nan", "null", "none")
_MOST_TITLES = 20  # lines above a table's header


class Fields(NamedTuple):
    """The names that a user gives. Where one is the default, the other usual names are tried too."""

    answer: str = "answer"
    guesses: str = "guesses"
    id: str = "id"

    @property
    def answer_names(self) -> tuple[str, ...]:
        return ANSWER_NAMES if self.answer == "answer" else (self.answer.lower(),)

    @property
    def guesses_names(self) -> tuple[str, ...]:
        return _GUESSES_NAMES if self.guesses == "guesses" else (self.guesses.lower(),)


class Record(NamedTuple):
    line: int
    answer: Any = None
    guesses: Any = None  # a list, or a text that holds them
    id: Any = None
    fault: str | None = None
    unit: str = "line"  # or `record`, which counts within a JSON array


def json_records(text: str, fields: Fields) -> Iterator[Record] | None:
    if not _JSON.search(text):
        return None
    if text.count("{") + text.count("[") > limits.LOG_LINES:
        raise GuesslabError(f"has over {limits.LOG_LINES:,} JSON objects and arrays, which is the limit")
    if re.search(r"^\{.*\},?[ \t]*$", text, re.MULTILINE) and not text.lstrip().startswith("["):
        return _json_lines(text, fields)
    return _json_values(text, fields)


def _json_lines(text: str, fields: Fields) -> Iterator[Record]:
    for number, line in enumerate(io.StringIO(text), 1):
        if line.strip() and not REMARK.match(line):
            try:
                value = json.loads(line.strip("\ufeff, \t\n"))
            except (ValueError, RecursionError):
                yield Record(number, fault="the line is not one whole JSON object; it may be cut off")
            else:
                yield from _records_in(value, number, fields)


def _json_values(text: str, fields: Fields) -> Iterator[Record]:
    """One document, or several one after another."""
    decoder = json.JSONDecoder()
    line = 1
    counted = end = 0
    while (between := _BETWEEN_VALUES.match(text, end)) and between.end() < len(text):
        line += text.count("\n", counted, between.end())
        counted = between.end()
        try:
            value, end = decoder.raw_decode(text, counted)
        except (ValueError, RecursionError) as error:
            raise GuesslabError(f"is not whole JSON, and may be cut off: {error}") from None
        yield from _records_in(value, line, fields)


def _records_in(value: Any, line: int, fields: Fields) -> Iterator[Record]:
    array = _array_in(value, fields)
    if array is None:
        yield _record(value, line, fields)
    for number, item in enumerate(array or (), 1):
        yield _record(item, number, fields)._replace(unit="record")


def _array_in(value: Any, fields: Fields, depth: int = 4) -> list[Any] | None:
    """The array of records that the value is or holds, unless it is a record itself."""
    if isinstance(value, list):
        return value if any(isinstance(item, dict | list) for item in value) else None
    if not isinstance(value, dict) or not depth or _record(value, 0, fields).answer is not None:
        return None
    arrays = [array for inner in value.values() if (array := _array_in(inner, fields, depth - 1))]
    of_games = [array for array in arrays if any(_record(item, 0, fields).guesses for item in islice(array, 100))]
    return [item for array in of_games for item in array] or None


def _record(value: Any, line: int, fields: Fields) -> Record:
    if isinstance(value, list):
        return Record(line, value[-1] if value else None, value)
    own = {str(key).lower(): inner for key, inner in value.items()} if isinstance(value, dict) else {}
    answer = next((own[name] for name in fields.answer_names if isinstance(own.get(name), str | int)), None)
    guesses = next((own[name] for name in fields.guesses_names if isinstance(own.get(name), str | list)), None)
    if guesses is None and (numbered := [key for key in own if re.fullmatch(r"guess[ _]?\d+", key)]):
        guesses = [own[key] for key in _by_turn(numbered)]
    return Record(line, answer, guesses, own.get(fields.id.lower()))


def table_records(text: str, fields: Fields, words: LineReader) -> tuple[int, Iterator[Record]] | None:
    """The number of the header's line, and the rows below it. The header names the answers' column, or the ids'."""
    file = io.StringIO(text)
    for number, line in enumerate(islice(file, _MOST_TITLES), 1):
        for delimiter in ",;\t|":
            header = [cell.strip().lower() for cell in next(csv.reader([line[:10_000].strip()], delimiter=delimiter))]
            named = {*fields.answer_names, fields.id.lower()}.intersection(header)
            if len(header) > 1 and named and not words.allowed.issuperset(filter(None, header)):
                return number, _rows(csv.reader(file, delimiter=delimiter), number, header, fields, words)
        if not REMARK.match(line) and words.may_be_game(line, words.read(line)):
            break
    return None


def _rows(reader: Any, above: int, header: list[str], fields: Fields, words: LineReader) -> Iterator[Record]:
    def numbered() -> Iterator[tuple[int, dict[str, str]]]:
        try:
            for cells in reader:
                if "".join(cells).strip("-:| \t") and not cells[0].startswith(("# ", "```")):
                    kept = ["" if cell.strip().lower() in _EMPTY_CELLS else cell.strip().strip("\0") for cell in cells]
                    yield above + reader.line_num, dict(zip(names, kept, strict=False))
        except csv.Error as error:
            raise GuesslabError(f"line {above + reader.line_num} is not a row of a table: {error}") from None

    names = [name if header.index(name) == index else f"{name} {index}" for index, name in enumerate(header)]
    rows = numbered()
    sample = list(islice(rows, 200))
    answer = next((name for name in fields.answer_names if name in names), None)
    others = [name for name in names if name not in (answer, fields.id.lower())]
    columns = _guess_columns([row for _, row in sample], others, fields, words) if sample else []
    one_a_row = len(columns) == 1 and all(len(words.read(row.get(columns[0], "")).guesses) == 1 for _, row in sample)
    game: Record | None = None
    last_key = None
    for line, row in (each for part in (sample, rows) for each in part):
        cells = [row.get(name, "") for name in columns]
        secret = row.get(answer, "") if answer else None
        key = [secret, *(row.get(name) for name in (fields.id.lower(), *_GAME_NAMES))]
        if game and one_a_row and key == last_key and words.word(game.guesses[-1]) != words.word(secret or ""):
            game.guesses.extend(cells)
            continue
        if game:
            yield game
        game = Record(line, secret, cells if one_a_row or len(cells) > 1 else cells[0], row.get(fields.id.lower()))
        last_key = key
    if game:
        yield game


def _guess_columns(rows: list[dict[str, str]], names: list[str], fields: Fields, words: LineReader) -> list[str]:
    """Those that are named like guesses and hold words, or else the one column that holds several words a cell."""
    if fields.guesses != "guesses":
        columns = [name for name in names if re.fullmatch(rf"{re.escape(fields.guesses.lower())}[ _]?\d*", name)]
    else:
        lines = {name: [words.read(row[name]).guesses for row in rows if row.get(name)] for name in names}
        wordy = [name for name in names if not lines[name] or any(words.allowed.intersection(g) for g in lines[name])]
        parts = {name: re.findall(r"[^\W\d_]+", name) for name in wordy}
        columns = [name for name in wordy if name and all(map(GUESS_NAMES.fullmatch, parts[name]))]
        several = [name for name in wordy if any(len(words.allowed.intersection(g)) > 1 for g in lines[name])]
        if not any(lines[name] for name in columns) or len(set(several) & set(columns)) == 1:
            columns = [name for name in several if name in columns] or (several if len(several) == 1 else [])
    if not columns:
        raise GuesslabError("it is not clear which column holds the guesses; --guesses-field or guesses_field names it")
    return _by_turn(columns)


def _by_turn(names: list[str]) -> list[str]:
    """In the order of their numbers, if each has one."""
    turns = {name: int(found[0]) for name in names if (found := re.search(r"\d{1,9}", name))}
    return sorted(names, key=turns.__getitem__) if len(turns) == len(names) else names
