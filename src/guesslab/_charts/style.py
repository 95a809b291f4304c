"""The config's `figures` section."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from guesslab._framework.fields import Choices, Real, Section

_NARROW = 44  # ems; below this, panels stand above each other


class Style(Section):
    formats: Choices[Literal["png", "svg", "pdf"]] = ["png", "svg"]
    width: Annotated[Real, Field(ge=2, le=30)] = 9.0  # inches
    font_size: Annotated[Real, Field(ge=4, le=40)] = 11.0
    titles: bool = True


def is_narrow(style: Mapping[str, Any]) -> bool:
    return bool(72 * style["width"] / style["font_size"] < _NARROW)
