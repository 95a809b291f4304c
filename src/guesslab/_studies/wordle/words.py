"""A game's words for the commands and the API, from files, corpora or collections."""

import re
import warnings
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from numbers import Integral
from typing import NamedTuple

from guesslab._base.errors import GuesslabError
from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.sources import HERE, Project, Source, read_counts, read_vocabulary
from guesslab._corpus.words import Spelling
from guesslab._engine.lists import Opening, UnknownWordError, WordLists
from guesslab._framework.messages import validated
from guesslab._studies.wordle.rules import unweighted_warning, wordle_lists

_CLASSIC_WORD = re.compile("[a-z]{5}")
# The built-in lists of guesses, each with its answers.
_BUILT_IN = {"wordle-guesses": "wordle-answers", "nyt-guesses": "nyt-answers"}


class Words(NamedTuple):
    lists: WordLists
    counts: Mapping[str, int] | None  # the weights, also of words that are no answers, in case one is added
    spelling: Spelling

    def opening(self, typed: str, mode: str, advice: str = "add --answers {answers} --guesses {guesses}") -> Opening:
        """One word, or several with commas between them. `advice` says how to choose other lists."""
        if Opening.of(typed).is_sequence and mode != "normal":
            raise GuesslabError(f"the sequence '{typed}' ignores the colours, so it needs normal mode, not {mode}")
        try:
            return self.lists.opening([self.spelling(word) for word in Opening.of(typed)])
        except UnknownWordError as error:
            raise GuesslabError(f"{error}{where_allowed(error.word, advice)}") from None

    def with_answers(self, answers: list[str]) -> "Words":
        weights = self.counts and {word: self.counts.get(word, 1) for word in answers}
        return self._replace(lists=wordle_lists(answers, self.lists.guesses, None, weights))


def where_allowed(word: str, advice: str = "add --answers {answers} --guesses {guesses}") -> str:
    """A sentence on the built-in list that has the word, if one does."""
    for guesses, answers in _BUILT_IN.items() if _CLASSIC_WORD.fullmatch(word) else ():
        with suppress(GuesslabError):  # it may not be downloaded
            if word in read_counts(guesses, CleaningOptions()):
                return f"\n  The built-in list {guesses} has it: {advice.format(answers=answers, guesses=guesses)}"
    return ""


def read_words(
    answers: Source | None = None,
    guesses: Source | None = None,
    weights: Source | Mapping[str, int] | None = None,
    *,
    length: int | None = None,
    language: str | None = None,
    symbols: str = "letters",
    project: Project = HERE,
) -> Words:
    """Each list defaults to the classic one, unless the answers belong to another kind of game."""
    options = validated(CleaningOptions, {"language": language, "symbols": symbols}, "options")
    secrets = read_vocabulary("wordle-answers" if answers is None else answers, options, project)
    spelling = Spelling.of(secrets.options.reading())
    if guesses is not None:
        sources = [guesses]
    elif all(_CLASSIC_WORD.fullmatch(word) for word in secrets.counts if length in (None, len(word))):
        sources = ["wordle-guesses"] if answers is None else ["wordle-guesses", "wordle-answers"]
    else:
        sources = []
    allowed = [word for source in sources for word in read_counts(source, options, project)]
    if isinstance(weights, Mapping):
        counts: Mapping[str, int] | None = _checked_weights(weights, spelling)
    else:
        counts = None if weights is None else read_counts(weights, options, project)
    lists = wordle_lists(secrets.counts, allowed, length, counts)
    if warning := unweighted_warning(secrets.counts, lists):
        warnings.warn(warning, stacklevel=3)
    return Words(lists, counts and {word: n for word, n in counts.items() if len(word) == lists.length}, spelling)


def _checked_weights(weights: Mapping[str, int], spelling: Spelling) -> Counter[str]:
    counts = Counter[str]()
    for word, count in weights.items():
        if not isinstance(word, str) or not isinstance(count, Integral) or int(count) < 1:
            raise GuesslabError(f"weights: expected a word and a whole number from 1, not {word!r}: {count!r}")
        counts[spelling(word)] += int(count)
    return counts
