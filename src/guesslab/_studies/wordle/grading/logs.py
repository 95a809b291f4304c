"""Read a file of played games. A game that cannot be graded keeps its place, with the reason."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._corpus.decoding import open_source, whole
from guesslab._studies.wordle.grading.log_lines import Line, LineReader
from guesslab._studies.wordle.grading.log_records import (
    REMARK,
    Fields,
    Record,
    json_records,
    table_records,
    whole_games,
)
from guesslab._studies.wordle.rules import score

_SAMPLE = 200  # lines that tell whether a line holds a game or a guess
_LONGEST_BLOCK = 12  # guesses; more lines without a break are taken for several games run together
_OTHER_ROLES = ("user", "system", "developer", "tool", "function", "environment")
_TAGGED = re.compile(r"<(?:guess|answer)>([^<]*)</(?:guess|answer)>", re.IGNORECASE)
_BRACKETED = re.compile(r"\[([^\[\]]*)\]")


class PlayedGame(NamedTuple):
    line: int
    answer: str | None  # None only in a game with a fault
    guesses: list[str]
    fault: str | None = None  # with its place in the file
    id: str | None = None

    def solved(self, max_guesses: int) -> bool:
        return not self.fault and self.answer in self.guesses[:max_guesses]

    def status(self, max_guesses: int) -> str:
        if self.fault:
            return "invalid"
        return "solved" if self.solved(max_guesses) else "lost"

    def charge(self, max_guesses: int) -> int:
        """Its guesses, or one more than the cap if it was not solved."""
        return len(self.guesses) if self.solved(max_guesses) else max_guesses + 1


class Log(NamedTuple):
    games: list[PlayedGame]
    skipped: list[tuple[int, str]]  # the titles, headers and comments above the first game, by line
    remarks: Sequence[str]  # on what else of the file was not read


def read_log(path: Path, words: LineReader, fields: Fields) -> Log:
    reader = _Reader(words, fields)
    remarks: Sequence[str] = ()
    try:
        source = open_source(path, "move the games' sheet to the front")
        remarks = source.remarks
        text = whole(source.text(), limits.LOG_CHARACTERS)
        if text.count("\n") > limits.LOG_LINES:
            raise GuesslabError(f"has over {limits.LOG_LINES:,} lines, which is the limit")
        games = list(islice(reader.games(text), limits.LOG_GAMES + 1))
        if len(games) > limits.LOG_GAMES:
            raise GuesslabError(f"has over {limits.LOG_GAMES:,} games, which is the limit")
        if not games:
            raise GuesslabError("holds no games")
        if all(game.fault for game in games):
            raise GuesslabError(f"no game can be graded; {games[0].fault}")
    except GuesslabError as error:
        raise GuesslabError(". Note that ".join([f"{path}: {error}", *remarks])) from None
    return Log(games, reader.skipped, remarks)


def _of_transcript(record: Record) -> Record:
    """Where its guesses are a chat's messages, the record with the word that each of the assistant's plays."""
    messages = record.guesses if isinstance(record.guesses, list) else []
    if not any(isinstance(each, dict) and "role" in each for each in messages):
        return record
    guesses: list[str] = []
    for message in messages:
        role = str(message.get("role")).lower() if isinstance(message, dict) else None
        if role == "assistant":
            content = message.get("content")
            parts = content if isinstance(content, list) else [content]
            text = "\n".join(str(part.get("text", "") if isinstance(part, dict) else part) for part in parts)
            guesses += (_TAGGED.findall(text) or _BRACKETED.findall(text) or [""])[-1:]
            if not any(map(str.isalnum, guesses[-1])):
                place = f"the assistant's message {len(guesses)}"
                return record._replace(fault=f"{place} has no word in <guess> or <answer> tags, or in square brackets")
        elif role not in _OTHER_ROLES:
            return record._replace(fault=f"the role {role!r:.30} is not one of assistant, {', '.join(_OTHER_ROLES)}")
    return record._replace(guesses=guesses)


class _Reader:
    def __init__(self, words: LineReader, fields: Fields) -> None:
        self._words = words
        self._fields = fields
        self.skipped: list[tuple[int, str]] = []

    def games(self, text: str) -> Iterator[PlayedGame]:
        if records := json_records(text, self._fields):
            return (self._of_record(record, needs_answer=True) for record in whole_games(records, self._words))
        if table := table_records(text, self._fields, self._words):
            header, records = table
            above = enumerate(islice(io.StringIO(text), header), 1)
            self.skipped = [(number, line.strip()) for number, line in above if line.strip()]
            return (self._of_record(record, needs_answer=False) for record in whole_games(records, self._words))
        sample = [line for _, line in islice(self._lines(text), _SAMPLE) if line and line.guesses]
        lone = sum(len(line.guesses) == 1 and not line.answer for line in sample)
        if lone > max(len(sample) / 2, 1):
            return self._blocks(text)
        answer_first = sum(len(line.guesses) > 1 and line.guesses[0] == line.guesses[-1] for line in sample)
        if answer_first > max(len(sample) / 4, 1):
            raise GuesslabError(
                "many of its lines end with their first word, which seems to be the answer. "
                "Add a header such as `answer,guess1,guess2`, or write each game as `ANSWER: guess,guess,…`"
            )
        return (self._checked(Record(number), line) for number, line in self._lines(text) if line)

    def _lines(self, text: str) -> Iterator[tuple[int, Line | None]]:
        """From the first game on. A blank line or a comment is None."""
        self.skipped = []
        above = None
        for number, typed in enumerate(io.StringIO(text), 1):
            line = self._words.read(typed, above)
            is_remark = REMARK.match(typed) and typed.split(",")[0].strip() not in self._words.allowed
            if above is None and (is_remark or not self._words.may_be_game(typed, line)):
                if typed.strip(" ,;\t\n\0"):
                    self.skipped.append((number, typed.strip()))
            elif is_remark or not typed.strip(" ,;|-=\t\n\0"):
                yield number, None
            else:
                above = line
                yield number, line

    def _blocks(self, text: str) -> Iterator[PlayedGame]:
        """A guess a line. A game ends at a blank line, at a heading such as `Game 2`, or with green tiles."""
        typed = text.split("\n")

        def is_break(numbered: tuple[int, Line | None]) -> bool:
            number, line = numbered
            if line is None:
                return True
            heading = re.search(r"\d|:\s*$", typed[number - 1]) and not re.match(r"\W*\d", typed[number - 1])
            return bool(heading) and not self._words.may_be_game(typed[number - 1], line)

        for ended, block in groupby(self._lines(text), is_break):
            first = 0
            game = None
            for number, line in () if ended else block:
                assert line
                if game and game.patterns and set(game.patterns[-1] or "") == {"G"} and line.guesses:
                    yield self._checked(Record(first), game)
                    game = None
                if game is None:
                    first = number
                    game = Line(None, [], [])
                game = Line(line.answer or game.answer, game.guesses + line.guesses, game.patterns + line.patterns)
                if len(game.guesses) > _LONGEST_BLOCK and not any(game.patterns):
                    raise GuesslabError(
                        f"it has one guess a line, and over {_LONGEST_BLOCK} in a row from line {first}. "
                        "Put a blank line between the games"
                    )
            if game:
                yield self._checked(Record(first), game)

    def _of_record(self, record: Record, needs_answer: bool) -> PlayedGame:
        record = _of_transcript(record)
        answer = None if record.answer is None else self._words.word(str(record.answer))
        if record.fault:
            return self._checked(record, Line(answer, [], []))
        line = self._words.read(record.guesses) if isinstance(record.guesses, str) else self._of_list(record.guesses)
        fault = None
        if answer is None and needs_answer:
            fault = f"it has no word in the field '{self._fields.answer}'; --answer-field or answer_field names another"
        elif line is None:
            fault = (
                f"it has no list of words in the field '{self._fields.guesses}'; "
                f"--guesses-field or guesses_field names another"
            )
        return self._checked(record._replace(fault=fault), (line or Line(None, [], []))._replace(answer=answer))

    def _of_list(self, guesses: Any) -> Line | None:
        if not isinstance(guesses, list):
            return None
        words = [self._guess(guess) for guess in guesses]
        while words and words[-1] == "":
            words.pop()
        return None if None in words else Line(None, [str(word) for word in words], [None] * len(words))

    def _guess(self, guess: Any) -> str | None:
        """A word, an object that holds one, its letters, or a word and its pattern. Padding is empty."""
        if isinstance(guess, dict):
            own = {str(key).lower(): value for key, value in guess.items()}
            if not own.keys() & {"guess", "word"}:
                return None
            guess = own.get("guess", own.get("word"))
        if isinstance(guess, list) and guess:
            guess = "".join(guess) if all(isinstance(part, str) and len(part) < 2 for part in guess) else guess[0]
        if guess is None or isinstance(guess, str | int):
            return "" if guess is None else self._words.word(str(guess))
        return None

    def _checked(self, record: Record, line: Line) -> PlayedGame:
        answer = line.answer if line.answer is not None else next(reversed(line.guesses), "")
        fault = record.fault or self._fault(answer, line)
        known = answer if answer in self._words.allowed and (line.answer or not fault) else None
        name = record.id if record.id is None or isinstance(record.id, str) else json.dumps(record.id)
        return PlayedGame(
            record.line,
            known,
            line.guesses,
            fault and f"{record.unit} {record.line}: {fault}",
            name and name.encode(errors="replace").decode(),
        )

    def _fault(self, answer: str, line: Line) -> str | None:
        length = self._words.lists.length
        if not line.guesses:
            return "the game has no guesses"
        for word in (*line.guesses, answer):
            if len(word) != length or not word.isprintable():
                return f"{word[:30]!r} does not have {length} letters"
        if line.answer is None and set(line.patterns[-1] or "G") != {"G"}:
            return "it ends without a win and names no answer; write a lost game as `ANSWER: guess,guess,…`"
        if answer not in self._words.allowed:
            return f"the answer {answer!r} is not an allowed word; another list may have it"
        if len(line.guesses) > limits.GAME_TURNS:
            return f"the game is over the limit of {limits.GAME_TURNS} guesses"
        if answer in line.guesses[:-1]:
            return "the game goes on after it is won"
        for guess, pattern in zip(line.guesses, line.patterns, strict=True):
            if pattern and score(guess, answer) != pattern:
                return f"{guess!r} gets {score(guess, answer)} against {answer!r}, not {pattern}"
        return None
