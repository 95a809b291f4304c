"""Field types that several parts of the config share."""

import re
from contextlib import suppress
from numbers import Integral
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from guesslab._base.errors import GuesslabError
from guesslab._base.limits import ALWAYS

Item = TypeVar("Item")


class Section(BaseModel):
    # A key that takes text gets a number's own characters: see yaml.py.
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"expected a number, not {str(value).lower()}")
    return value


def _valid_name(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", name):
        raise ValueError(f"'{name}' is not a valid name: use up to 60 of a-z, 0-9, _ and -, not starting with _ or -")
    return name


def _distinct(items: list[Any]) -> list[Any]:
    names = [getattr(item, "name", item) for item in items]
    for index, name in enumerate(names):
        if name in names[:index]:
            raise ValueError(f"{name!r} is listed twice")
    return items


def whole_or(word: str, minimum: int, meaning: Any) -> BeforeValidator:
    """Accept a whole number or one word, with one clear message for anything else."""

    def parse(value: Any) -> Any:
        if value in (word, meaning):
            return meaning
        with suppress(ValueError):  # a command's option arrives as text
            number = float(value) if isinstance(value, str) else value
            if isinstance(number, Integral | float) and minimum <= float(number) <= 10**18 and number % 1 == 0:
                return int(_number(number))
        raise ValueError(f"expected a whole number from {minimum}, or '{word}', not {value!r}")

    return BeforeValidator(parse)


def whole_argument(name: str, value: Any, least: int, otherwise: str = "") -> int:
    """For a call of the API, which is too frequent for a model's validation."""
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if not whole or isinstance(value, bool) or int(value) < least:
        raise GuesslabError(f"{name}: expected a whole number from {least}{otherwise}, not {value!r}")
    return int(value)


def budget_argument(budget: object) -> int | None:
    return None if budget is None else whole_argument("budget", budget, 0, ", or None")


Whole = Annotated[int, BeforeValidator(_number)]
Real = Annotated[float, BeforeValidator(_number)]
Share = Annotated[Real, Field(ge=0, le=1)]
Name = Annotated[str, AfterValidator(_valid_name)]
Choices = Annotated[list[Item], Field(min_length=1), AfterValidator(_distinct)]
Budget = Annotated[int | None, whole_or("unlimited", 0, None)]
Threshold = Annotated[int, whole_or("always", 0, ALWAYS)]
Thresholds = Annotated[Choices[Threshold], AfterValidator(sorted)]
Seed = Annotated[Whole, Field(ge=0, lt=2**64)]
USUAL_SEED = 2026
