"""Wordle's feedback for words and patterns as people type them."""

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._checker import wordle
from guesslab._corpus.words import checked_language, normalise

_TILES = str.maketrans({**dict.fromkeys("⬛⬜", "B"), "🟨": "Y", "🟩": "G", "\ufe0f": None})


def read_word(typed: str, language: str | None) -> str:
    if not isinstance(typed, str):
        raise GuesslabError(f"expected a word as a string, not {typed!r}")
    return normalise(typed, language)


def score(guess: str, answer: str, *, language: str | None = None) -> str:
    """The pattern of B, Y and G that a guess gets against an answer. Letter case is ignored, by `language`."""
    language = checked_language(language)
    played, secret = read_word(guess, language), read_word(answer, language)
    if len(played) != len(secret) or not 0 < len(played) <= limits.WORD_LETTERS:
        raise GuesslabError(
            f"'{guess}' has {len(played)} letters and '{answer}' has {len(secret)}; "
            f"they need the same length, from 1 to {limits.WORD_LETTERS}"
        )
    return wordle.score(played, secret)


def read_pattern(pattern: str, length: int) -> str:
    tiles = pattern.upper().translate(_TILES) if isinstance(pattern, str) else ""
    if len(tiles) != length or set(tiles) - set("BYG"):
        raise GuesslabError(f"the pattern {pattern!r} is not a string of {length} tiles of B, Y and G")
    return tiles
