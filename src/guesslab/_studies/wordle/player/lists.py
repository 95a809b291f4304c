"""A game's lists for use outside the pipeline."""

import re
import warnings
from collections import Counter
from collections.abc import Mapping
from numbers import Integral

from guesslab._base.errors import GuesslabError
from guesslab._corpus.options import CleaningOptions
from guesslab._corpus.sources import Source, read_counts
from guesslab._corpus.words import normalise
from guesslab._studies.wordle.game.lists import WordLists, unweighted_warning


def read_lists(
    answers: Source | None,
    guesses: Source | None,
    options: CleaningOptions,
    length: int | None,
    weights: Source | Mapping[str, int] | None = None,
) -> WordLists:
    """Each list defaults to the classic one, unless the answers belong to another kind of game."""
    secrets = read_counts("wordle-answers" if answers is None else answers, options)
    if guesses is None:
        classic = all(re.fullmatch("[a-z]{5}", word) for word in secrets if length in (None, len(word)))
        guesses = "wordle-guesses" if classic else ()
        if classic and answers is not None:  # the classic guesses include the classic answers
            guesses = [*read_counts(guesses, options), *read_counts("wordle-answers", options)]
    lists = WordLists.of(secrets, read_counts(guesses, options), length, read_weights(weights, options))
    if weights is None and (warning := unweighted_warning(secrets, lists)):
        warnings.warn(warning, stacklevel=2)
    return lists


def read_weights(weights: Source | Mapping[str, int] | None, options: CleaningOptions) -> dict[str, int] | None:
    if not isinstance(weights, Mapping):
        return None if weights is None else read_counts(weights, options)
    counts = Counter[str]()
    for word, count in weights.items():
        if not isinstance(word, str) or not isinstance(count, Integral) or int(count) < 1:
            raise GuesslabError(f"weights: expected a word and a whole number from 1, not {word!r}: {count!r}")
        counts[normalise(word, options.language)] += int(count)
    return counts
