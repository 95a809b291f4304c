"""The words of a guessing game."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from guesslab._base import limits
from guesslab._base.errors import GuesslabError, suggestion

# A weighted total is at most this times the longest game that a search considers, which fits 60 bits.
MOST_WEIGHT = 10**15


class Opening(tuple[str, ...]):
    """The first guesses, played in order whatever the replies. Configs, commands and tables write it `parse,clint`."""

    @classmethod
    def of(cls, written: str) -> Self:
        return cls(written.split(","))

    @property
    def is_sequence(self) -> bool:
        return len(self) > 1

    def __str__(self) -> str:
        return ",".join(self)


def leaderboard_form(games: Iterable[Sequence[str]]) -> str:
    """A tree as a file: a line an answer, its guesses separated by commas, the answer last."""
    return "".join(",".join(game) + "\n" for game in games)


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
    def of(cls, answers: Iterable[str], guesses: Iterable[str], weights: Mapping[str, int] | None = None) -> Self:
        kept = sorted(set(answers))
        if not kept:
            raise GuesslabError("there are no answers")
        return cls(kept, sorted({*kept, *guesses}), None if weights is None else _weights_of(kept, weights))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps([self.answers, self.guesses, self.weights]).encode()).hexdigest()

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Of the guesses."""
        return {word: number for number, word in enumerate(self.guesses)}

    @cached_property
    def length(self) -> int:
        """Of the longest answer."""
        return max(map(len, self.answers))

    @property
    def weight(self) -> int:
        return sum(self.weights) if self.weights else len(self.answers)

    @property
    def weight_of(self) -> dict[str, int] | None:
        return dict(zip(self.answers, self.weights, strict=True)) if self.weights else None

    def guess_number(self, word: str) -> int:
        if word not in self.numbers:
            raise UnknownWordError(word, self.guesses)
        return self.numbers[word]

    def opening(self, words: Sequence[str]) -> Opening:
        """The words, if they can be played so."""
        opening = Opening(words)
        if not words or not all(words):
            raise GuesslabError(f"'{opening}' lacks a word; write a sequence like parse,clint")
        if len(set(words)) < len(words):
            raise GuesslabError(f"the sequence '{opening}' plays a word twice")
        for word in words:
            self.guess_number(word)
        return opening

    def check_size(self, reply_bytes: int) -> None:
        size = len(self.answers) * len(self.guesses) * reply_bytes
        if size > limits.MATRIX_BYTES or len(self.answers) > limits.ANSWERS:
            raise GuesslabError(
                f"{len(self.guesses):,} guesses × {len(self.answers):,} answers need a matrix of "
                f"{size / 2**30:.1f} GiB; the limits are {limits.MATRIX_BYTES // 2**30} GiB and "
                f"{limits.ANSWERS:,} answers"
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
