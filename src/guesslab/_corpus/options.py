"""How to read a corpus. The fields are the config's keys."""

from dataclasses import dataclass

LANGUAGE_TAG = r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$"


@dataclass(frozen=True)
class Options:
    language: str | None = None
    format: str = "auto"
    encoding: str | None = None
    symbols: str = "letters"
    fold_accents: bool = False
    header: bool | None = None
    word_column: str | int | None = None
    count_column: str | int | None = None
    max_length: int | None = None
