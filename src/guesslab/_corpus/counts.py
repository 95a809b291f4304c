"""A column of counts or frequencies as people write them, and the whole numbers that it stands for."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Context, Decimal
from typing import NamedTuple

LARGEST_COUNT = 10**15
_LARGEST_LOGARITHM = 15
_FREQUENCY = Context(prec=5)  # finer than a logarithm with four decimals
_SCALED_DIGITS = 14  # frequencies are rounded so that their sum has no more, and weighted totals stay exact

_NUMBER_LIKE = re.compile(r"[-+−(]?[.,]?\d[\d.,'’ \u00a0\u202f\u2009]*([eE][-+]?\d+)?[-%)]?")
_GROUPED = r"[1-9]\d{0,2}(?P<group>[.,'’ ])\d{3}(?:(?P=group)\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}"  # the second in lakhs
_NUMBER = re.compile(
    rf"(?P<whole>{_GROUPED}|\d*)(?:(?!(?P=group))(?P<mark>[.,])(?P<part>\d+))?(?P<power>e[-+]?\d{{1,3}})?"
)
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


class Counts(NamedTuple):
    by_cell: dict[str, int]  # without the cells that hold no count
    power: int  # of ten, by which all were multiplied
    doubt: str | None  # a cell such as 1.234 that was read as thousands, though nothing said so


def looks_numeric(cell: str) -> bool:
    return bool(_NUMBER_LIKE.fullmatch(cell))


def _parse(cell: str, decimal: Collection[str]) -> tuple[Decimal, str] | None:
    """The value and its decimal mark. A mark before just three digits groups thousands unless it is in `decimal`."""
    text = unicodedata.normalize("NFKC", cell).lower().removeprefix("+").removesuffix("%").strip()
    number = _NUMBER.fullmatch(text) if looks_numeric(text) else None
    if number is None:
        return None
    if _TWO_WAYS.fullmatch(number["whole"]) and not number["mark"] and (number["group"] in decimal or number["power"]):
        return Decimal(text.replace(",", ".")), number["group"]
    digits = re.sub(r"\D", "", number["whole"])
    return Decimal(f"{digits}.{number['part'] or 0}{number['power'] or ''}"), number["mark"] or ""


def whole_counts(cells: Collection[str], decimal: str | None, logarithms: bool = False) -> Counts:
    """Without a declared `decimal`, a cell such as 0.25 shows what the mark means in the whole column."""
    marks = {decimal} if decimal else {found[1] for cell in cells if (found := _parse(cell, ""))} - {""}
    if logarithms:  # none is in the thousands
        marks = {".", ","}
    parsed = {cell: found for cell in cells if (found := _parse(cell, marks))}
    values = {cell: value for cell, (value, mark) in parsed.items() if value <= LARGEST_COUNT and mark in {"", *marks}}
    if logarithms:
        values = {cell: _FREQUENCY.power(10, value) for cell, value in values.items() if value <= _LARGEST_LOGARITHM}
    power = max((-int(value.normalize().as_tuple().exponent) for value in values.values()), default=0)
    power = max(0, min(power, _SCALED_DIGITS - 1 - sum(values.values(), Decimal()).adjusted()))
    by_cell = {cell: max(round(value.scaleb(power)), int(value > 0)) for cell, value in values.items()}
    return Counts(by_cell, power, None if marks else next(filter(_TWO_WAYS.fullmatch, cells), None))
