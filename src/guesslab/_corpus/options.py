"""How to read a corpus."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from guesslab._corpus import LANGUAGE_TAG
from guesslab._corpus.decoding import codec_name
from guesslab._study.fields import Section, Whole

_FILTERS = ("min_length", "max_length", "exclude", "alphabet", "top")


class CleaningOptions(Section):
    """The keys that decide how a file is cleaned."""

    language: Annotated[str, Field(pattern=LANGUAGE_TAG)] | None = None
    format: Literal["auto", "prose", "list", "counts"] = "auto"
    encoding: str | None = None
    symbols: Literal["letters", "any"] = "letters"
    fold_accents: bool = False
    normal_form: Literal["nfc", "nfd"] = "nfc"
    header: bool | None = None
    word_column: int | str | None = None
    count_column: int | str | None = None
    decimal: Literal[".", ","] | None = None
    min_length: Annotated[Whole, Field(ge=1)] | None = None
    max_length: Annotated[Whole, Field(ge=1)] | None = None
    exclude: list[str] = Field(default_factory=list)
    alphabet: Annotated[str, Field(min_length=1)] | None = None
    top: Annotated[Whole, Field(ge=1)] | None = None

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        return name and codec_name(name)

    @field_validator("word_column", "count_column", mode="before")
    @classmethod
    def _name_or_number(cls, value: Any) -> Any:
        if str(value).isdecimal() and int(value) > 0:
            return int(value)
        if value is None or (isinstance(value, str) and not value.isdecimal()):
            return value
        raise ValueError("expected a column's name, or its number counted from 1")

    @model_validator(mode="after")
    def _lengths_leave_room(self) -> Self:
        if self.min_length and self.max_length and self.min_length > self.max_length:
            raise ValueError("`min_length` is over `max_length`")
        return self

    def reading(self) -> dict[str, Any]:
        """These keys alone, where a subclass has more."""
        return self.model_dump(include=set(CleaningOptions.model_fields))

    def keys_for_files(self) -> list[str]:
        """The keys that are set, and would do nothing to a vocabulary that is cleaned already."""
        changed = self.model_dump(include=set(CleaningOptions.model_fields), exclude_defaults=True)
        return [key for key in changed if key not in (*_FILTERS, "language")]

    def spelt_like(self, source: "CleaningOptions") -> Self:
        """For filtering the source's words, so that `alphabet` and `exclude` are normalised as those were."""
        spelling = source.model_dump(include={"symbols", "fold_accents", "normal_form"})
        return self.model_copy(update={**spelling, "language": self.language or source.language})
