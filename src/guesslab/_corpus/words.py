"""What a word is: normalising, and telling words from the rest."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import regex

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._corpus import LANGUAGE_TAG

if TYPE_CHECKING:  # every Wordle job normalises its openers, and need not wait for Pydantic
    from guesslab._corpus.config import CleaningOptions

# Latin ligatures, Catalan ŀ, and the presentation forms of Hebrew and Arabic.
_COMPOSITE = map(chr, (0x13F, 0x140, *range(0xFB00, 0xFE00), *range(0xFE70, 0xFEFD)))
_TATWEEL = "\u0640"
_PLAIN = {
    **{ord(form): unicodedata.normalize("NFKC", form).lstrip(f" {_TATWEEL}") for form in _COMPOSITE},
    **dict.fromkeys(map(ord, f"\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff{_TATWEEL}"), ""),
    **dict.fromkeys(map(ord, "’ʼ"), "'"),
}
_NOT_FINAL = str.maketrans("ςךםןףץ", "σכמנפצ")
_TURKIC = str.maketrans("İI", "iı")
_FOLDED = str.maketrans({"ß": "ss", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ħ": "h"})
_ACCENT = regex.compile("[\u0300-\u036f]")
_ELIDED = {
    "fr": "c|d|j|l|m|n|s|t|qu|jusqu|lorsqu|puisqu|quoiqu",
    "it": "c|d|l|m|n|s|t|v|un|all|dall|dell|nell|sull|coll|quest|quell",
}
_RUN = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*"
_TOKEN = regex.compile(rf"{_RUN}(?:['·\u05f3\u05f4]{_RUN})*")  # with a geresh or gershayim
_DIGIT = regex.compile(r"\p{N}")
_LETTERS = r"\p{L}[\p{L}\p{M}]*"


def checked_language(tag: str | None) -> str | None:
    if tag is not None and not regex.match(LANGUAGE_TAG, str(tag)):
        raise GuesslabError(f"language: {tag!r} is not a code such as pl, fr or tr")
    return tag


def primary_language(tag: str | None) -> str | None:
    return tag and tag.lower().replace("_", "-").split("-")[0]


def normalise(text: str, language: str | None = None, fold_accents: bool = False, normal_form: str = "nfc") -> str:
    turkic = primary_language(language) in ("tr", "az")
    if text.isascii() and not turkic:
        return text.lower()
    text = unicodedata.normalize("NFC", text.translate(_PLAIN))
    text = (text.translate(_TURKIC) if turkic else text).lower().translate(_NOT_FINAL)
    if fold_accents:
        text = _ACCENT.sub("", unicodedata.normalize("NFD", text)).translate(_FOLDED)
    return unicodedata.normalize("NFD" if normal_form == "nfd" else "NFC", text)


class Spelling(NamedTuple):
    """Reads a word that a user types as a corpus's own words were read."""

    language: str | None = None
    fold_accents: bool = False
    normal_form: str = "nfc"

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        return cls(**{key: options[key] for key in cls._fields if key in options})

    def __call__(self, typed: str) -> str:
        if not isinstance(typed, str):
            raise GuesslabError(f"expected a word as a string, not {typed!r}")
        return normalise(typed, *self).strip()


def fits_any_symbols(entry: str) -> bool:
    """Whether `symbols: any` keeps it. Commas separate the guesses of an exported tree."""
    return bool(entry) and entry.isprintable() and " " not in entry and "," not in entry


class Sieve:
    """Sorts tokens into words and dropped ones, each with its count."""

    def __init__(self, options: "CleaningOptions") -> None:
        self.words: Counter[str] = Counter()
        self.dropped: Counter[tuple[str, str]] = Counter()
        self.options = options
        self.format = "list"  # until prose or counts are added
        self.power = 0  # of ten, by which decimal frequencies were multiplied
        self.warnings: list[str] = []
        language = primary_language(checked_language(options.language)) or ""
        self._word = regex.compile(rf"{_LETTERS}(?:'{_LETTERS})*" if language in ("uk", "be") else _LETTERS)
        self._elision = regex.compile(rf"(?:(?:{_ELIDED[language]})')+") if language in _ELIDED else None

    def _normal(self, text: str) -> str:
        return normalise(text, self.options.language, self.options.fold_accents, self.options.normal_form)

    def add_prose(self, text: str, count: int) -> None:
        self.format, text = "prose", self._normal(text)
        if text.isalpha():
            self._keep(text, count)
            return
        for token in _TOKEN.findall(text):
            if self._elision and (prefix := self._elision.match(token)):
                self.drop(prefix[0], "elided prefix", count)
                token = token[prefix.end() :]
            if self._word.fullmatch(token):
                self._keep(token, count)
            else:
                self.drop(
                    token, "digit" if _DIGIT.search(token) else "apostrophe" if "'" in token else "inner mark", count
                )

    def as_word(self, entry: str) -> str | None:
        """A list's entry in normal form, unless it is no word."""
        word = self._normal(entry).strip()
        if self.options.symbols == "any":
            return word if fits_any_symbols(word) else None
        return word if word.isalpha() or self._word.fullmatch(word) else None

    def add_list(self, entries: Iterable[str]) -> None:
        for entry in filter(None, entries):
            self.add_entry(entry, None)

    def add_entry(self, entry: str, count: int | None) -> None:
        """An entry of a table of counts, or with None one of a list."""
        word = self.as_word(entry)
        if word is None:
            self.drop(entry, "space or comma" if self.options.symbols == "any" else "non-letter", count or 1)
        elif count == 0:
            self.drop(word, "count of zero", 1)
        elif count is None and word in self.words:
            self.drop(word, "duplicate", 1)
        else:
            self._keep(word, count or 1)

    def drop(self, token: str, reason: str, count: int) -> None:
        self.dropped[token.encode("utf-8", "replace").decode(), reason] += count  # JSON may hold half a surrogate pair
        check_distinct(len(self.dropped))

    def _keep(self, word: str, count: int) -> None:
        self.words[word] += count
        check_distinct(len(self.words))


def check_distinct(tokens: int) -> None:
    if tokens > limits.VOCABULARY_WORDS:
        raise GuesslabError(f"is over the limit of {limits.VOCABULARY_WORDS:,} distinct tokens")
