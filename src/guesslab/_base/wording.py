"""Numbers, lists and users' text in sentences and cells."""

import re
from collections.abc import Sequence

FORMULA_START = r"^([=+\-@\t\r])"  # a spreadsheet may run a cell of a CSV file that starts so, unless `'` goes first


def counted(number: int, noun: str) -> str:
    """`1 word`, `2,315 words`, `3 guesses`."""
    if number == 1:
        return f"1 {noun}"
    if noun.endswith("y"):
        return f"{number:,} {noun[:-1]}ies"
    return f"{number:,} {noun}{'es' if noun.endswith('s') else 's'}"


def listed(items: Sequence[str], most: int = 6) -> str:
    """`a`, `a and b`, `a, b and 7 more`."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def printable(text: str) -> str:
    """With control characters written out, since a terminal would obey them. Tabs and line ends stay."""
    return re.sub(r"(?!\r\n)[\0-\x08\x0b-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text)


def sentences(*parts: str) -> str:
    """Those that are not empty, as a paragraph."""
    return " ".join(filter(None, parts))


def rounded_down(total: int, count: int, decimals: int = 3) -> str:
    """A lower bound on a mean, which rounding up would make false."""
    return f"{total * 10**decimals // count / 10**decimals:.{decimals}f}"


def chance(share: float, decimals: int = 0) -> str:
    """Only what is sure reads 100%, and only what is impossible 0%."""
    step = 10 ** -(decimals + 2)
    sign = "<" if 0 < share < step else ">" if 1 - step < share < 1 else ""
    return f"{sign}{min(max(share, step), 1 - step) if sign else share:.{decimals}%}"
