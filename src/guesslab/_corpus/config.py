"""An entry of `corpora`."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from guesslab._kit.fields import Choices, Section, Whole
from guesslab._corpus.options import LANGUAGE_TAG


class Reading(Section):
    """The keys that decide how a file is cleaned."""

    language: Annotated[str, Field(pattern=LANGUAGE_TAG)] | None = None
    format: Literal["auto", "prose", "list", "counts"] = "auto"
    encoding: str | None = None
    symbols: Literal["letters", "any"] = "letters"
    fold_accents: bool = False
    header: bool | None = None
    word_column: int | str | None = None
    count_column: int | str | None = None
    max_length: Annotated[Whole, Field(ge=1)] | None = None

    @field_validator("language", mode="before")
    @classmethod
    def _norwegian(cls, value: Any) -> Any:
        return "no" if value is False else value  # YAML reads `no` as false

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        try:
            "a".encode(name or "utf-8")
        except LookupError:
            raise ValueError(f"'{name}' is not a known encoding; examples are utf-8, cp1250, latin-1") from None
        return name

    @field_validator("word_column", "count_column", mode="before")
    @classmethod
    def _name_or_number(cls, value: Any) -> Any:
        if str(value).isdecimal() and int(value) > 0:
            return int(value)
        if value is None or (isinstance(value, str) and not value.isdecimal()):
            return value
        raise ValueError("expected a column's name, or its number counted from 1")


class Corpus(Reading):
    path: Choices[str] | None = None
    url: Annotated[str, Field(pattern=r"^https?://")] | None = None
    wheel: Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w.-]*==[\w.!+]+$")] | None = None
    member: str | None = None
    sha256: Annotated[str, Field(pattern=r"^[0-9a-fA-F]{64}$")] | None = None

    @field_validator("path", mode="before")
    @classmethod
    def _one_or_several(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if sum(source is not None for source in (self.path, self.url, self.wheel)) != 1:
            raise ValueError("give exactly one of `path`, `url` and `wheel`")
        if self.path is None and self.sha256 is None:
            raise ValueError("a download needs its `sha256`")
        if self.sha256 and self.path and len(self.path) > 1:
            raise ValueError("one `sha256` cannot describe several files")
        if (self.wheel is None) != (self.member is None):
            raise ValueError("`wheel` and `member` go together")
        return self

    def reading(self) -> dict[str, Any]:
        return self.model_dump(include=set(Reading.model_fields))
