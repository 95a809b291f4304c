"""The one exception that users see, and help for wording it."""

import difflib
from collections.abc import Iterable


class GuesslabError(ValueError):
    """Bad input, or a fault that the user can mend. The message says what and where."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence naming the nearest known word, or nothing if none is near."""
    nearest = difflib.get_close_matches(word, list(known), n=1)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""
