"""A pair of word lists that makes a game of Wordle."""

import hashlib
import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from guesslab._base import limits
from guesslab._base.errors import GuesslabError, suggestion

# A weighted total is at most this times the longest game that a search considers, which fits 60 bits.
MOST_WEIGHT = 10**15

Opening = tuple[int, ...]  # the first guesses, played in order whatever the colours


class UnknownWordError(GuesslabError):
    def __init__(self, word: str, allowed: Iterable[str]) -> None:
        super().__init__(f"'{word}' is not an allowed guess.{suggestion(word, allowed)}")
        self.word = word


@dataclass(frozen=True)
class WordLists:
    """Both lists are alphabetical, and the guesses include the answers."""

    answers: list[str]
    guesses: list[str]
    weights: list[int] | None = None  # of the answers

    @classmethod
    def of(
        cls,
        answers: Iterable[str],
        guesses: Iterable[str],
        length: int | None = None,
        weights: Mapping[str, int] | None = None,
    ) -> Self:
        kept = {word for word in answers if length in (None, len(word))}
        if not kept:
            raise GuesslabError(f"no answer has {length} letters" if length else "there are no answers")
        allowed = kept | {word for word in guesses if length in (None, len(word))}
        lengths = Counter(map(len, allowed))
        if len(lengths) > 1:
            usual = Counter(map(len, sorted(kept))).most_common(1)[0][0]
            odd = min(word for word in allowed if len(word) != usual)
            raise GuesslabError(
                f"the words differ in length ('{odd}' has {len(odd)} letters, most answers have {usual}); "
                f"set `length` to keep one length"
            )
        lists = cls(sorted(kept), sorted(allowed), None if weights is None else _weights_of(sorted(kept), weights))
        lists._check_size()
        return lists

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps([self.answers, self.guesses, self.weights]).encode()).hexdigest()

    @property
    def length(self) -> int:
        return len(self.answers[0])

    @property
    def weight(self) -> int:
        return sum(self.weights) if self.weights else len(self.answers)

    @property
    def weight_of(self) -> dict[str, int] | None:
        return dict(zip(self.answers, self.weights, strict=True)) if self.weights else None

    @property
    def code_bytes(self) -> int:
        """The width of an integer that holds any pattern's code and any letter's number."""
        largest = max(3**self.length, len(set("".join(self.guesses))))
        return next(width for width in (1, 2, 4, 8) if largest <= 256**width)

    def guess_number(self, word: str) -> int:
        number = bisect_left(self.guesses, word)
        if self.guesses[number : number + 1] != [word]:
            raise UnknownWordError(word, self.guesses)
        return number

    def opening(self, words: Sequence[str], mode: str) -> Opening:
        written = ",".join(words)
        if not words or not all(words):
            raise GuesslabError(f"'{written}' lacks a word; write a sequence like parse,clint")
        if len(words) > 1 and mode != "normal":
            raise GuesslabError(f"the sequence '{written}' ignores the colours, so it needs normal mode, not {mode}")
        if len(set(words)) < len(words):
            raise GuesslabError(f"the sequence '{written}' plays a word twice")
        return tuple(map(self.guess_number, words))

    def written(self, opening: Opening) -> str:
        return ",".join(self.guesses[guess] for guess in opening)

    def _check_size(self) -> None:
        if self.length > limits.WORDLE_LETTERS:
            raise GuesslabError(f"words of {self.length} letters are over the limit of {limits.WORDLE_LETTERS}")
        size = len(self.answers) * len(self.guesses) * self.code_bytes
        if size > limits.MATRIX_BYTES or len(self.answers) > limits.WORDLE_ANSWERS:
            raise GuesslabError(
                f"{len(self.guesses):,} guesses × {len(self.answers):,} answers need a matrix of "
                f"{size / 2**30:.1f} GiB; the limits are {limits.MATRIX_BYTES // 2**30} GiB and "
                f"{limits.WORDLE_ANSWERS:,} answers"
            )


def _weights_of(answers: list[str], counts: Mapping[str, int]) -> list[int]:
    if not any(counts.get(word) for word in answers):
        raise GuesslabError(f"weights: none of its {len(counts):,} words is an answer, such as '{answers[0]}'")
    weights = [max(counts.get(word, 1), 1) for word in answers]
    if sum(weights) > MOST_WEIGHT:
        raise GuesslabError(
            f"weights: the answers' counts add up to {sum(weights):,}, and totals could overflow beyond "
            f"{MOST_WEIGHT:,}; divide the counts by a power of ten, or round frequencies to fewer digits"
        )
    return weights


def unweighted_warning(counts: Mapping[str, int], lists: WordLists) -> str | None:
    """`counts` are those of the file that the answers came from."""
    if lists.weights is None and len({counts.get(word) for word in lists.answers}) > 1:
        return "the answers' counts differ, but every answer weighs 1; give the same file as `weights` to use them"
    return None
