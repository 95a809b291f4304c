"""The records of a log that is JSON or a table. Each function gives None for a log of another kind."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._studies.wordle.grading.log_lines import ANSWER_NAMES, GUESS_NAMES, LineReader
from guesslab._studies.wordle.typed import as_pattern

REMARK = re.compile(r'[\s"]*(#|//|```)')  # a line that is no game
_JSON = re.compile(r'^[ \t]*+(\[\s*+)?\{\s*+"|\A\s*+\[\s*+\[\s*+"', re.MULTILINE)
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff]+|(?:#|//|```).*)*+")
_GUESSES_NAMES = ("guesses", "boardstate", "guess", "moves", "attempts", "turns", "history", "completion", "messages")
_GAME_NAMES = ("game", "game_id", "gameid", "episode", "episode_id")
_TURN_NAMES = ("turn", "turn_number", "attempt", "guess_number")
_SAMPLE = 200  # records that show what a field or a column holds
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
    game: str = ""  # where a record may be one turn: all that names its game, beside its id
    turn: int | None = None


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
    return _placed(Record(line, answer, guesses), own, fields)


def _placed(record: Record, own: dict[str, Any], fields: Fields) -> Record:
    """With what its other fields say of its game and its turn."""
    turn = next((found for name in _TURN_NAMES if (found := re.fullmatch(r"\d{1,9}", str(own.get(name))))), None)
    game = "".join(f"{own[name]!r}," for name in _GAME_NAMES if own.get(name) not in (None, ""))
    return record._replace(id=own.get(fields.id.lower()), game=game, turn=turn and int(turn[0]))


def whole_games(records: Iterator[Record], words: LineReader) -> Iterable[Record]:
    """Where most records hold one guess, each is a turn, and those of a game are joined."""
    sample = list(islice(records, _SAMPLE))
    lone = sum(isinstance(each.guesses, str) and len(words.read(each.guesses).guesses) == 1 for each in sample)
    if 2 * lone <= sum(bool(each.guesses) for each in sample):
        return chain(sample, records)
    # An id that never repeats, though turns are numbered, is the turn's own.
    by_id = len({str(each.id) for each in sample}) < len(sample) or len({each.turn for each in sample}) == 1
    games: list[list[Record]] = []
    latest: dict[tuple[str, ...], list[Record]] = {}
    key: tuple[str, ...] = ("", "", "")
    for record in chain(sample, records):
        names = (record.answer and words.word(str(record.answer)), record.game, record.id if by_id else None)
        # A spreadsheet often names a game on its first row alone.
        key = tuple(old if new in (None, "") else str(new).lower() for new, old in zip(names, key, strict=True))
        game = latest.get(key)
        if not game or not _goes_on(game, record, words, adjacent=game is games[-1]):
            games.append(game := [])
            latest[key] = game
        game.append(record)
    return map(_joined, games)


def _goes_on(game: list[Record], record: Record, words: LineReader, adjacent: bool) -> bool:
    """Games may be interleaved or out of order, if their turns are numbered. Else a win ends one."""
    if any(each.fault or isinstance(each.guesses, list) for each in (game[-1], record)):
        return False
    if record.turn is not None:
        return all(each.turn not in (record.turn, None) for each in game[-limits.GAME_TURNS :])
    won = words.word(str(game[-1].guesses)) == words.word(str(game[0].answer))
    return not won and (adjacent or bool(game[0].game or game[0].id))


def _joined(turns: list[Record]) -> Record:
    first = turns[0]
    if first.fault or isinstance(first.guesses, list):
        return first
    if numbers := sorted(each.turn for each in turns if each.turn is not None):
        turns = sorted(turns, key=lambda each: each.turn or 0)
        if numbers[0] > 1 or numbers[-1] - numbers[0] >= len(numbers):
            first = first._replace(fault=f"some turns are missing; it has {', '.join(map(str, numbers[:10]))}")
    return first._replace(guesses=[each.guesses for each in turns])


def table_records(text: str, fields: Fields, words: LineReader) -> tuple[int, Iterator[Record]] | None:
    """The number of the header's line, and the rows below it. The header names the answers' column, or the ids'."""
    file = io.StringIO(text)
    for number, line in enumerate(islice(file, _MOST_TITLES), 1):
        start = file.tell()
        for delimiter in ",;\t|":
            header = [cell.strip().lower() for cell in next(csv.reader([line[:10_000].strip()], delimiter=delimiter))]
            named = {*fields.answer_names, fields.id.lower()}.intersection(header)
            if len(header) < 2 or words.allowed.issuperset(filter(None, header)):
                continue
            if not named and not any(GUESS_NAMES.fullmatch(part) for name in header for part in _parts(name)):
                continue
            names = [name if header.index(name) == index else f"{name} {index}" for index, name in enumerate(header)]
            rows = _rows(csv.reader(file, delimiter=delimiter), number, names)
            sample = list(islice(rows, _SAMPLE))
            answer, columns = _columns([row for _, row in sample], names, fields, words)
            if named and sample and not columns:
                raise GuesslabError(
                    "it is not clear which column holds the guesses; --guesses-field or guesses_field names it"
                )
            if named:
                return number, (_of_row(*row, answer, columns, fields) for row in chain(sample, rows))
            file.seek(start)  # with no answers' column, the lines are read as they are
        if not REMARK.match(line) and words.may_be_game(line, words.read(line)):
            break
    return None


def _rows(reader: Any, above: int, names: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    try:
        for cells in reader:
            if "".join(cells).strip("-:| \t") and not cells[0].startswith(("# ", "```")):
                kept = ["" if cell.strip().lower() in _EMPTY_CELLS else cell.strip().strip("\0") for cell in cells]
                yield above + reader.line_num, dict.fromkeys(names, "") | dict(zip(names, kept, strict=False))
    except csv.Error as error:
        raise GuesslabError(f"line {above + reader.line_num} is not a row of a table: {error}") from None


def _of_row(line: int, row: dict[str, str], answer: str | None, columns: list[str], fields: Fields) -> Record:
    cells = [row[name] for name in columns]
    return _placed(Record(line, answer and row[answer], cells if len(cells) > 1 else cells[0]), row, fields)


def _columns(
    rows: list[dict[str, str]], names: list[str], fields: Fields, words: LineReader
) -> tuple[str | None, list[str]]:
    """The answers' column, and those named like guesses that hold words, or else the one with several words a cell."""
    answer = next((name for name in fields.answer_names if name in names), None)
    has_id = fields.id.lower() in names
    if has_id and not answer and fields.answer != "answer":
        raise GuesslabError(f"it has no column '{fields.answer}', which --answer-field or answer_field names")
    names = [name for name in names if name not in (answer, fields.id.lower())]
    lines = {name: [words.read(row[name]).guesses for row in rows if row[name]] for name in names}
    wordy = [name for name in names if not lines[name] or any(words.allowed.intersection(g) for g in lines[name])]
    if fields.guesses != "guesses":
        columns = [name for name in names if re.fullmatch(rf"{re.escape(fields.guesses.lower())}[ _]?\d*", name)]
    else:
        # A turn's column may hold no allowed word, as where every game has the same illegal opener.
        turns = [name for name in names if re.search(r"\d", name) and _hold_words(lines[name], words)]
        guess_like = (name for name in names if name and all(map(GUESS_NAMES.fullmatch, _parts(name))))
        columns = [name for name in guess_like if name in wordy or name in turns]
        if any(lines[name] for name in columns if name != "word"):
            columns = [name for name in columns if name != "word"]
        several = [name for name in wordy if any(len(words.allowed.intersection(g)) > 1 for g in lines[name])]
        if not any(lines[name] for name in columns) or len(set(several) & set(columns)) == 1:
            columns = [name for name in several if name in columns] or (several if len(several) == 1 else [])
    # Read as lines, a word before a column `guess1` would be the first guess.
    before = names[: names.index(columns[0])] if columns and re.search(r"\D1$", columns[0]) else []
    for name in (name for name in wordy if columns and not answer and lines[name] and name not in columns):
        played = (words.word(row[name]) in words.read(row[each]).guesses for row in rows for each in columns)
        if name.endswith(("word", "wordle")) or (name in before and not has_id) or any(played):
            raise GuesslabError(
                f"no column is named `answer`, but '{name}' stands beside the guesses. "
                f"If it holds the answers, name it with --answer-field or answer_field; if not, remove it"
            )
    return answer, _by_turn(columns)


def _hold_words(cells: list[list[str]], words: LineReader) -> bool:
    return any(not as_pattern(token, words.lists.length) for cell in cells for token in cell)


def _parts(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name)


def _by_turn(names: list[str]) -> list[str]:
    """In the order of their numbers, if each has one."""
    turns = {name: int(found[0]) for name in names if (found := re.search(r"\d{1,9}", name))}
    return sorted(names, key=turns.__getitem__) if len(turns) == len(names) else names
