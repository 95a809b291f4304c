"""A pair of word lists that makes a game of Wordle."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from guesslab._base import limits
from guesslab._base.errors import GuesslabError, suggestion


@dataclass(frozen=True)
class WordLists:
    """Both lists are alphabetical, and the guesses include the answers."""

    answers: list[str]
    guesses: list[str]

    @classmethod
    def of(cls, answers: Iterable[str], guesses: Iterable[str], length: int | None = None) -> Self:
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
        lists = cls(sorted(kept), sorted(allowed))
        lists._check_size()
        return lists

    @property
    def length(self) -> int:
        return len(self.answers[0])

    @property
    def code_bytes(self) -> int:
        """The width of an integer that holds any pattern's code and any letter's number."""
        largest = max(3**self.length, len(set("".join(self.guesses))))
        return next(width for width in (1, 2, 4, 8) if largest <= 256**width)

    def guess_number(self, word: str) -> int:
        number = bisect_left(self.guesses, word)
        if self.guesses[number : number + 1] != [word]:
            raise GuesslabError(f"'{word}' is not an allowed guess.{suggestion(word, self.guesses)}")
        return number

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
