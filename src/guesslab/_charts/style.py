"""The config's `figures` section."""

from typing import Annotated, Literal

from pydantic import Field

from guesslab._framework.fields import Choices, Real, Section


class Style(Section):
    formats: Choices[Literal["png", "svg", "pdf"]] = ["png", "svg"]
    width: Annotated[Real, Field(ge=2, le=30)] = 9.0  # inches
    font_size: Annotated[Real, Field(ge=4, le=40)] = 11.0
    titles: bool = True
