"""Wordle's feedback for words and patterns as people type them."""

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._checker import wordle
from guesslab._corpus.words import normalise

_TILES = str.maketrans({**dict.fromkeys("⬛⬜", "B"), "🟨": "Y", "🟩": "G", "\ufe0f": None})


def score(guess: str, answer: str) -> str:
    """The pattern of B, Y and G that a guess gets against an answer. Letter case is ignored."""
    played, secret = normalise(guess), normalise(answer)
    if len(played) != len(secret) or not 0 < len(played) <= limits.WORD_LETTERS:
        raise GuesslabError(
            f"'{guess}' has {len(played)} letters and '{answer}' has {len(secret)}; "
            f"they need the same length, from 1 to {limits.WORD_LETTERS}"
        )
    return wordle.score(played, secret)


def read_pattern(pattern: str, length: int) -> str:
    tiles = pattern.upper().translate(_TILES)
    if len(tiles) != length or set(tiles) - set("BYG"):
        raise GuesslabError(f"the pattern '{pattern}' is not {length} tiles of B, Y and G")
    return tiles
