"""Field types that several parts of the config share."""

import re
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from guesslab._base import limits
from guesslab._base.errors import suggestion

Item = TypeVar("Item")


class Section(BaseModel):
    # Lax types, because nested --config values arrive as strings.
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


def _not_boolean(value: Any) -> Any:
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
        # YAML reads 1e9 as text.
        numeric = re.fullmatch(r"\d+(_\d+)*(\.\d+)?(e\+?\d{1,2})?", str(value))
        if numeric and float(value).is_integer() and minimum <= float(value) <= 10**18:
            return int(float(value))
        raise ValueError(f"expected a whole number from {minimum}, or '{word}', not {value!r}")

    return BeforeValidator(parse)


def check_file(name: str) -> None:
    path = Path(name).expanduser()
    if not path.exists():
        siblings = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
        raise ValueError(f"the file '{name}' does not exist.{suggestion(path.name, siblings)}")
    if not path.is_file():
        raise ValueError(f"'{name}' is not a plain file")
    if path.stat().st_size > limits.FILE_BYTES:
        raise ValueError(f"'{name}' is over the limit of {limits.FILE_BYTES // 2**30} GiB a file")


Whole = Annotated[int, BeforeValidator(_not_boolean)]
Real = Annotated[float, BeforeValidator(_not_boolean)]
Share = Annotated[Real, Field(ge=0, le=1)]
Name = Annotated[str, AfterValidator(_valid_name)]
Choices = Annotated[list[Item], Field(min_length=1), AfterValidator(_distinct)]
Budget = Annotated[int | None, whole_or("unlimited", 0, None)]


class UserFunction(Section):
    file: str
    function: str
    timeout: Annotated[Real, Field(gt=0, le=10**6)] = 30
