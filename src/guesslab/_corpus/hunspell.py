"""A hunspell dictionary's entries, and what its affix file says of them."""

import re
from pathlib import Path

from guesslab._base.errors import GuesslabError
from guesslab._corpus.decoding import Encoding, codec_name, pieces, whole

_ENTRY = re.compile(r"(.*?)(?:/(\S*)|\t| [A-Za-z]{2}:|$)")  # a line that starts with a tab is a comment
_LEFT_OUT = {
    "FORBIDDENWORD": "forbidden",
    "ONLYINCOMPOUND": "only in compounds",
    "NEEDAFFIX": "needs an affix",
    "PSEUDOROOT": "needs an affix",  # the same key's older name
}


def affix_file(dictionary: Path) -> Path | None:
    name = Path(dictionary.name.removesuffix(".gz"))
    beside = (dictionary.with_name(name.stem + suffix) for suffix in (".aff", ".AFF", ".aff.gz"))
    return next(filter(Path.is_file, beside), None) if name.suffix.lower() == ".dic" else None


def stem_and_flags(line: str) -> tuple[str, str]:
    stem, flags = _ENTRY.findall(line)[0]
    return stem.strip(), flags


class Affixes:
    """Flags are bytes in any encoding, so they are all held as Latin-1."""

    def __init__(self, path: Path | None) -> None:
        try:
            text = whole(pieces(path, Encoding("latin-1", "declared"))).removeprefix("\xef\xbb\xbf") if path else ""
        except GuesslabError as error:
            raise GuesslabError(f"its affix file {error}") from None
        settings = re.findall(r"^[ \t]*([A-Z]+)[ \t]+([^ \t\n]+)", text, re.MULTILINE)
        self._settings = dict(settings)
        self._aliases = {str(index): flags for index, flags in enumerate(v for key, v in settings if key == "AF")}

    def encoding(self) -> Encoding | None:
        name = self._settings.get("SET", "").lower().removeprefix("microsoft-").removesuffix("-2533")
        try:
            return Encoding(codec_name(name), "affix file") if name else None
        except GuesslabError as error:
            raise GuesslabError(f"in its affix file's SET line, {error}. Set `encoding`") from None

    def reason_to_drop(self, flags: str, encoding: Encoding) -> str | None:
        flags = self._aliases.get(flags) or flags.encode(encoding.name).decode("latin-1")
        style = self._settings.get("FLAG")
        held = flags.split(",") if style == "num" else re.findall("..", flags) if style == "long" else flags
        return next((why for key, why in _LEFT_OUT.items() if self._settings.get(key, "\n") in held), None)
