"""The one exception that users see, and help for wording it."""

import difflib
import errno
import re
from collections.abc import Iterable
from pathlib import Path

from guesslab._base.wording import printable

_FREE_SPACE = "Free some space, as `guesslab prune --delete` does, and run again"
_ALLOW = "Check its permissions, or choose another place: -d moves the results, and $GUESSLAB_CACHE the cache"
_REMEDIES = {errno.ENOSPC: _FREE_SPACE, errno.EDQUOT: _FREE_SPACE, errno.EFBIG: _FREE_SPACE}
_REMEDIES |= {errno.EROFS: _ALLOW, errno.EACCES: _ALLOW, errno.EPERM: _ALLOW}
_URL = re.compile(r"""(?<=")https?:/[^"]*|(?<=')https?:/[^']*|(https?|ftp):/\S*""", re.IGNORECASE)


def public_url(url: str) -> str:
    """Without its user name, password, query and fragment, any of which may be a secret."""
    return re.sub(r"(?<=:/)(/?)[^/]*@|[?#].*", r"\1", url, flags=re.DOTALL)


def with_public_urls(text: str) -> str:
    return _URL.sub(lambda url: public_url(url[0]), text)


class GuesslabError(ValueError):
    """Bad input, or a fault that the user can mend. The message says what and where."""

    def __str__(self) -> str:
        return printable(with_public_urls(super().__str__()))


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence naming the nearest known word, or nothing if none is near."""
    nearest = difflib.get_close_matches(word, list(known), n=1)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


def explained(error: Exception, place: Path | str = "") -> str:
    """An error for a user to read. A failed write does not name its file, so `place` stands in."""
    if isinstance(error, GuesslabError):
        return str(error)
    if isinstance(error, OSError) and error.errno in _REMEDIES:
        where = error.filename2 or error.filename or place
        return f"{where}{': ' if where else ''}{error.strerror}. {_REMEDIES[error.errno]}"
    return f"{place}{': ' if place else ''}{type(error).__name__}: {error}"
