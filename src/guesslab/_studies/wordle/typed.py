"""Wordle's feedback for words and patterns as people type them."""

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._corpus.words import Spelling, checked_language
from guesslab._studies.wordle import rules

# The game's high-contrast scheme has orange for green and blue for yellow.
_TILES = str.maketrans("X_0⬛⬜1🟨🟦2🟩🟧", "BBBBBYYYGGG", "\ufe0f ")


def score(guess: str, answer: str, *, language: str | None = None) -> str:
    """The pattern of B, Y and G that a guess gets against an answer. Letter case is ignored, by `language`."""
    spelling = Spelling(checked_language(language))
    played, secret = spelling(guess), spelling(answer)
    if len(played) != len(secret) or not 0 < len(played) <= limits.WORD_LETTERS:
        raise GuesslabError(
            f"'{guess}' has {len(played)} letters and '{answer}' has {len(secret)}; "
            f"they need the same length, from 1 to {limits.WORD_LETTERS}"
        )
    return rules.score(played, secret)


def as_pattern(typed: str, length: int) -> str | None:
    """The pattern in B, Y and G, if the text is one."""
    tiles = typed.upper().translate(_TILES)
    return tiles if len(tiles) == length and not tiles.strip("BYG") else None


def read_pattern(typed: str, length: int) -> str:
    tiles = as_pattern(typed, length) if isinstance(typed, str) else None
    if tiles is None:
        raise GuesslabError(
            f"the pattern {typed!r} is not a string of {length} tiles of B (or X or _), Y and G, of 0, 1 and 2, "
            f"or of coloured squares"
        )
    return tiles
