"""Read a file of played games. A game that cannot be graded keeps its place, with the reason."""

import json
import re
import warnings
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from guesslab._base.errors import GuesslabError
from guesslab._checker.wordle import score
from guesslab._corpus.decoding import read_text
from guesslab._studies.wordle.player.feedback import LONGEST_GAME, as_pattern

_REMARK = re.compile(r'[\s"]*(#|//|```)')  # a line that is no game
_COMMENT = re.compile(r"\s#.*|\0")  # and the NULs that pad a fixed-width export
_TOKEN = re.compile(r'[^\s,;|"]+')
_RECORD = re.compile(r'^\s*\{\s*"', re.MULTILINE)


class PlayedGame(NamedTuple):
    line: int
    answer: str | None  # None only in a game with a fault
    guesses: list[str]
    fault: str | None = None

    def status(self, max_guesses: int) -> str:
        if self.fault:
            return "invalid"
        return "solved" if self.answer in self.guesses[:max_guesses] else "lost"

    def charge(self, max_guesses: int) -> int:
        """Its guesses, or one more than the cap if it was not solved."""
        return len(self.guesses) if self.status(max_guesses) == "solved" else max_guesses + 1


@dataclass(frozen=True)
class Transcripts:
    """A reader for games on one list. `spelling` normalises a word as the list's own were."""

    answers: Collection[str]
    spelling: Callable[[str], str]
    answer_field: str = "answer"
    guesses_field: str = "guesses"

    @property
    def length(self) -> int:
        return len(next(iter(self.answers)))

    def read(self, path: Path) -> list[PlayedGame]:
        text = read_text(path)
        if re.match(r"\s*\[\s*\{", text):
            games = [self._record(number, record) for number, record in enumerate(_array(path, text), 1)]
        elif _RECORD.search(text):
            games = list(self._json_lines(text))
        else:
            games = list(self._plain_lines(path, text))
        if not games:
            raise GuesslabError(f"{path}: holds no games")
        if all(game.fault for game in games):
            raise GuesslabError(f"{path}: no game can be graded; line {games[0].line}: {games[0].fault}")
        return games

    def _json_lines(self, text: str) -> Iterator[PlayedGame]:
        for number, line in _lines(text):
            try:
                record = json.loads(line.strip("\ufeff, \t"))
            except (ValueError, RecursionError):
                yield PlayedGame(number, None, [], "the line is not one whole JSON object; it may be cut off")
            else:
                yield self._record(number, record)

    def _record(self, line: int, record: Any) -> PlayedGame:
        fields = record if isinstance(record, dict) else {}
        answer, guesses = fields.get(self.answer_field), fields.get(self.guesses_field)
        if not isinstance(answer, str | int):
            fault = f"it has no word in the field '{self.answer_field}'; --answer-field or answer_field names another"
            return PlayedGame(line, None, [], fault)
        answer = self.spelling(str(answer).strip())
        if isinstance(guesses, str):
            return self._checked(line, answer, *self._turns(self._tokens(guesses)))
        if not isinstance(guesses, list) or not all(isinstance(guess, str | int) for guess in guesses):
            fault = (
                f"it has no list of words in the field '{self.guesses_field}'; "
                f"--guesses-field or guesses_field names another"
            )
            return PlayedGame(line, answer if answer in self.answers else None, [], fault)
        return self._checked(line, answer, [self.spelling(str(guess).strip()) for guess in guesses], [])

    def _plain_lines(self, path: Path, text: str) -> Iterator[PlayedGame]:
        """A game's guesses with the answer last, or `ANSWER: guesses`. With `symbols: any` a word may hold a colon."""
        names_answer = re.compile(rf'[\s"]*([^\s,"]{{{self.length}}})[\s"]*:')
        games = lone_guesses = 0
        above: list[str] = []
        for number, typed in _lines(text):
            line = self.spelling(_COMMENT.sub("", typed))
            named = names_answer.match(line)
            tokens = self._tokens(line[named.end() :] if named else line)
            if not (tokens or named):
                continue
            above = tokens = self._continued(tokens, above)
            guesses, patterns = self._turns(tokens)
            if not (games or named or patterns) and self._is_title(line, guesses):
                warnings.warn(f"{path}, line {number}: skipped as a title or header", stacklevel=2)
                continue
            games += 1
            lone_guesses += not named and list(map(len, guesses)) == [self.length]
            if named or len(patterns) < len(guesses) or set(patterns[-1]) == {"G"}:
                yield self._checked(number, named[1] if named else guesses[-1], guesses, patterns)
            else:
                fault = "it ends without a win and names no answer; write a lost game as `ANSWER: guess,guess,…`"
                yield PlayedGame(number, None, guesses, fault)
        if lone_guesses > max(games / 2, 1):
            raise GuesslabError(
                f"{path}: {lone_guesses:,} of its {games:,} lines hold a single word, so it seems to have one guess a "
                f"line. Put each game on one line, like `crane,slimy,those`; a game won in one is `crane: crane`"
            )

    def _tokens(self, text: str) -> list[str]:
        """Words and patterns, with `crane=BBYBG` taken apart."""
        tokens, length = list[str](), self.length
        for token in _TOKEN.findall(self.spelling(text)):
            joined = token[length : length + 1] in ("=", ":") and self._pattern(token[length + 1 :])
            tokens += [token[:length], token[length + 1 :]] if joined else [token]
        return tokens

    def _pattern(self, token: str) -> str | None:
        """A pattern may end in its turn's number."""
        tiles = token.replace("\ufe0f", "")
        turn = tiles[self.length :]
        numbered = not turn or (turn.isdecimal() and len(turn) <= 2)
        return as_pattern(tiles[: self.length], self.length) if numbered else None

    def _continued(self, tokens: list[str], above: list[str]) -> list[str]:
        """A tree in Selby's layout leaves out what a line shares with the one above, and starts at a pattern."""
        if tokens and tokens[0][self.length :].isdecimal() and tokens[0][0] in "byg" and self._pattern(tokens[0]):
            return above[: 2 * int(tokens[0][self.length :]) - 1] + tokens
        return tokens

    def _turns(self, tokens: list[str]) -> tuple[list[str], list[str]]:
        """The guesses, and their patterns if every second token is one."""
        patterns = [self._pattern(token) or "" for token in tokens[1::2]]
        # Where words are numbers, or are spelt with few letters, a word can look like a pattern.
        if all(patterns) and not any(token in self.answers for token in tokens[1::2]):
            return tokens[::2], patterns
        return tokens, []

    def _is_title(self, line: str, words: list[str]) -> bool:
        listed = any(word in self.answers and word != "guess" for word in words)
        in_columns = re.search(r"[,;|\t]", line.strip(',;\t "'))
        return not (listed and in_columns) and set(map(len, words)) != {self.length}

    def _checked(self, line: int, answer: str, guesses: list[str], patterns: list[str]) -> PlayedGame:
        fault = self._fault(answer, guesses, patterns)
        return PlayedGame(line, answer if answer in self.answers else None, guesses, fault)

    def _fault(self, answer: str, guesses: list[str], patterns: list[str]) -> str | None:
        for word in (*guesses, answer):
            if len(word) != self.length or not word.isprintable():
                return f"{word[:30]!r} does not have {self.length} letters"
        if answer not in self.answers:
            return (
                f"{answer!r} is not in the list of answers. Write a lost game as `ANSWER: guess,guess,…`, "
                f"or name another list"
            )
        if not guesses:
            return "the game has no guesses"
        if len(guesses) > LONGEST_GAME:
            return f"the game is over the limit of {LONGEST_GAME} guesses"
        if answer in guesses[:-1]:
            return "the game goes on after it is won"
        for guess, pattern in zip(guesses, patterns, strict=False):
            if score(guess, answer) != pattern:
                return f"{guess!r} gets {score(guess, answer)} against {answer!r}, not {pattern}"
        return None


def _lines(text: str) -> list[tuple[int, str]]:
    numbered = enumerate(text.split("\n"), 1)
    return [(number, line) for number, line in numbered if line.strip() and not _REMARK.match(line)]


def _array(path: Path, text: str) -> list[Any]:
    try:
        return list(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise GuesslabError(f"{path}: starts like a JSON array, but is not one: {error}") from None
