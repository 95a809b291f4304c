"""A game's lists for use outside the pipeline."""

import re

from guesslab._corpus.reading import Reading
from guesslab._corpus.sources import Source, read_counts
from guesslab._studies.wordle.game.lists import WordLists


def read_lists(answers: Source | None, guesses: Source | None, options: Reading, length: int | None) -> WordLists:
    """Each list defaults to the classic one, unless the answers belong to another kind of game."""
    secrets = list(read_counts("wordle-answers" if answers is None else answers, options))
    if guesses is None:
        classic = all(re.fullmatch("[a-z]{5}", word) for word in secrets if length in (None, len(word)))
        guesses = "wordle-guesses" if classic else ()
        if classic and answers is not None:  # the classic guesses include the classic answers
            guesses = [*read_counts(guesses, options), *read_counts("wordle-answers", options)]
    return WordLists.of(secrets, read_counts(guesses, options), length)
