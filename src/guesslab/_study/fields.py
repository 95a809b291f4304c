"""Field types that several parts of the config share."""

import re
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

Item = TypeVar("Item")


class Section(BaseModel):
    # Lax types, because nested --config values arrive as strings.
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"expected a number, not {str(value).lower()}")
    # A nested --config value is text, and Pydantic reads no exponent in a whole number.
    return float(value) if isinstance(value, str) and re.fullmatch(r"[\d.]+[eE]\+?\d\d?", value) else value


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
        numeric = re.fullmatch(r"\d+(_\d+)*(\.\d+)?(e\+?\d{1,2})?", str(value))
        if numeric and float(value).is_integer() and minimum <= float(value) <= 10**18:
            return int(float(value))
        raise ValueError(f"expected a whole number from {minimum}, or '{word}', not {value!r}")

    return BeforeValidator(parse)


Whole = Annotated[int, BeforeValidator(_number)]
Real = Annotated[float, BeforeValidator(_number)]
Share = Annotated[Real, Field(ge=0, le=1)]
Name = Annotated[str, AfterValidator(_valid_name)]
Choices = Annotated[list[Item], Field(min_length=1), AfterValidator(_distinct)]
Budget = Annotated[int | None, whole_or("unlimited", 0, None)]
Threshold = Annotated[Whole, Field(ge=0, le=10**9)]
Thresholds = Annotated[Choices[Threshold], AfterValidator(sorted)]
