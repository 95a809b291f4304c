"""The words and patterns in a line of a log, whatever stands between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from guesslab._corpus.words import Spelling
from guesslab._engine.lists import WordLists
from guesslab._studies.wordle.typed import as_pattern

ANSWER_NAMES = ("answer", "target", "solution", "secret")
GUESS_NAMES = re.compile(
    r"(guess(es)?|attempts?|try|tries|turns?|rows?|moves?|words?|openers?|g|w|"
    r"first|second|third|fourth|fifth|sixth|st|nd|rd|th)"
)
_COMMENT = re.compile(r"\s#.*|\0")  # and the NULs that pad a fixed-width export
_SEPARATORS = re.compile(r"->|=>|[;|→>]")
_WRAPPING = "[](){}<\"'`‘’“”*.:-"
_COUNT = re.compile(r"#?\d+|[\dx]+/\d+")
_ANSWER_LABEL = re.compile(rf"\b(?:{'|'.join(ANSWER_NAMES)})\s*[:=]\s*([^\s,;|]+)")


class Line(NamedTuple):
    answer: str | None  # where the line names one
    guesses: list[str]
    patterns: list[str | None]  # one for each guess


@dataclass(frozen=True)
class LineReader:
    lists: WordLists
    spelling: Spelling

    @cached_property
    def allowed(self) -> frozenset[str]:
        return frozenset(self.lists.guesses)

    def word(self, typed: str) -> str:
        """Without brackets and quotes, unless they are part of an allowed word."""
        word = self.spelling(typed)
        return word if word in self.allowed else word.strip(_WRAPPING + " ")

    def read(self, typed: str, above: Line | None = None) -> Line:
        """`above` is the line before, which a tree in Selby's layout does not repeat."""
        text = self.spelling(typed)
        if self.allowed.issuperset(words := text.split(",")):
            return Line(None, words, [None] * len(words))
        answer, text = self._split_answer(_COMMENT.sub("", text))
        line = Line(answer, [], [])
        for token in self._tokens(text):
            pattern = None if token in self.allowed else self._pattern(token)
            turn = token[self.lists.length :]
            if pattern and not line.guesses and above and turn.isdecimal() and 0 < int(turn) <= len(above.guesses):
                line = Line(answer, above.guesses[: int(turn)], [*above.patterns[: int(turn) - 1], pattern])
            elif pattern and line.guesses and line.patterns[-1] is None:
                line.patterns[-1] = pattern
            elif not self._is_count(token):
                line.guesses.append(token)
                line.patterns.append(None)
        return line

    def may_be_game(self, typed: str, line: Line) -> bool:
        """A game with a misspelt word must count as invalid, so only a line that is unlike any game is a title."""
        words = line.guesses
        if line.answer or any(line.patterns):
            return True
        names = [re.sub(r"[\d_]", "", word) for word in words]
        if not words or (len(words) > 1 and all(name in ANSWER_NAMES or GUESS_NAMES.fullmatch(name) for name in names)):
            return False
        allowed = sum(word in self.allowed for word in words)
        if 2 * allowed > len(words) or all(len(word) == self.lists.length for word in words):
            return True
        if re.search(r"\S[,;|\t]\S", typed.strip(',;\t "')):
            return allowed > 0
        return 2 * allowed == len(words) and words[-1] in self.lists.answers

    def _split_answer(self, text: str) -> tuple[str | None, str]:
        """`jolly: crane,…` or `crane … answer: jolly`. With `symbols: any` a word may itself hold a colon."""
        if labelled := _ANSWER_LABEL.search(text):
            return self.word(labelled[1]), text[: labelled.start()] + text[labelled.end() :]
        named = re.match(rf'[\s"]*([^\s,"]{{{self.lists.length}}})[\s"]*:(.*)', text)
        if named and not self._pattern(re.split(r"[\s,;|]+", named[2].strip())[0].strip()):
            return named[1], named[2]
        return None, text

    def _tokens(self, text: str) -> list[str]:
        """Tiles with spaces between them become one token."""
        length = self.lists.length
        tokens: list[str] = []
        tiles = 0
        for token in self._pieces(text.replace("\ufe0f", "")):
            tokens.append(token)
            tiles = tiles + 1 if length > 1 and as_pattern(token, 1) else 0
            if tiles == length:
                tokens[-length:] = ["".join(tokens[-length:])]
                tiles = 0
        return tokens

    def _pieces(self, text: str) -> Iterator[str]:
        """`crane=BBYBG` is taken apart, and so are `crane(263)` and `1.crane`."""
        length = self.lists.length
        for chunk in re.findall(r"[^\s,]+", text):
            for piece in [chunk] if chunk in self.allowed else _SEPARATORS.split(chunk):
                word = self.word(piece)
                if word[length : length + 1] in ("=", ":") and self._pattern(word[length + 1 :]):
                    yield from (word[:length], word[length + 1 :])
                elif len(word) > length and (found := re.fullmatch(r"(?:\d+[.):])?(\D+?)(?:[(\[:=]\d+)?", word)):
                    yield found[1]
                elif word:
                    yield word

    def _pattern(self, token: str) -> str | None:
        """A pattern may end in its turn's number."""
        length = self.lists.length
        turn = token[length:]
        return as_pattern(token[:length], length) if not turn or (turn.isdecimal() and len(turn) <= 2) else None

    def _is_count(self, token: str) -> bool:
        """Where the words are numbers, only a far shorter number is no guess."""
        if not _COUNT.fullmatch(token) or token in self.allowed:
            return False
        return not self.lists.answers[0][0].isdecimal() or len(token) < self.lists.length - 1
