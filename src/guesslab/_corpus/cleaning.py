"""Turn files into a vocabulary, with an account of all that was left out."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from guesslab._base.errors import GuesslabError
from guesslab._corpus.boilerplate import Removal, find_boilerplate, without
from guesslab._corpus.decoding import Encoding, find_encoding, pieces
from guesslab._corpus.format_detection import detect_layout
from guesslab._corpus.readers import read
from guesslab._corpus.reading import Reading
from guesslab._corpus.words import Sieve, primary_language

_SAMPLE = 30_000
_LARGE_SHARE = 0.1
_ROUTINE = ("elided prefix", "duplicate", "title or header", "total row", "excluded", "under min_length")
_LOOKALIKE_SCRIPTS = {"Latin", "Greek", "Cyrillic"}


@dataclass(frozen=True)
class FileAudit:
    name: str
    encoding: Encoding
    format: str
    removals: list[Removal]


@dataclass
class Vocabulary:
    counts: dict[str, int] = field(default_factory=dict)  # alphabetical
    dropped: Counter[tuple[str, str]] = field(default_factory=Counter)  # by token and reason
    files: list[FileAudit] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def account(self) -> Iterator[str]:
        """The audit in a few lines, for a log."""
        for file in self.files:
            yield f"{file.name}: {file.format} in {file.encoding.name} ({file.encoding.evidence})"
            yield from (f"  removed lines {r.first_line} to {r.last_line}: {r.kind}" for r in file.removals)
        reasons: Counter[str] = Counter()
        for (_, reason), count in self.dropped.items():
            reasons[reason] += count
        dropped = ", ".join(f"{count:,} ({reason})" for reason, count in reasons.most_common()) or "none"
        yield f"{len(self.counts):,} distinct words, {sum(self.counts.values()):,} in all; tokens dropped: {dropped}"


def clean_files(paths: Sequence[Path], options: Reading, names: Sequence[str] | None = None) -> Vocabulary:
    """Counts add up over the files, except that a word in several lists still counts once."""
    vocabulary = Vocabulary()
    counted: Counter[str] = Counter()
    listed: set[str] = set()
    for path, name in zip(paths, names or list(map(str, paths)), strict=True):
        try:
            sieve, audit = _clean_file(path, name, options)
        except GuesslabError as error:
            raise GuesslabError(f"{name}: {error}") from None
        (listed if audit.format == "list" else counted).update(sieve.words)
        vocabulary.dropped.update(sieve.dropped)
        vocabulary.files.append(audit)
        vocabulary.warnings += [f"{name}: {warning}" for warning in _file_warnings(sieve, audit)]
    counted.update(listed)
    if max(counted.values()) >= 2**53:
        raise GuesslabError(f"the count of '{counted.most_common(1)[0][0]}' is over the limit of 2**53")
    vocabulary.counts = {word: counted[word] for word in sorted(counted)}
    vocabulary.warnings += _script_warnings(vocabulary.counts)
    return vocabulary


def _clean_file(path: Path, name: str, options: Reading) -> tuple[Sieve, FileAudit]:
    if path.exists() and not path.is_file():
        raise GuesslabError("is not a plain file")
    encoding = find_encoding(path, options.encoding, primary_language(options.language))
    removals = find_boilerplate(pieces(path, encoding))
    sample = ""
    for piece in without(pieces(path, encoding), removals):
        sample += piece
        if len(sample.strip()) > _SAMPLE:
            break
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    layout = detect_layout(sample, suffix, options)
    sieve = Sieve(options)
    read(without(pieces(path, encoding), removals), layout, sieve)
    if not sieve.words:
        symbols = any(reason in ("non-letter", "digit") for _, reason in sieve.dropped)
        hint = "; to keep entries with digits or symbols, set `symbols: any`" if symbols else ""
        raise GuesslabError(f"holds no words when read as {layout.format}{hint}")
    return sieve, FileAudit(name, encoding, layout.format, removals)


def _file_warnings(sieve: Sieve, audit: FileAudit) -> Iterator[str]:
    if audit.encoding.evidence == "guessed":
        yield f"not UTF-8; its encoding was guessed to be {audit.encoding.name}. Set `encoding` to be sure"
    kept = sieve.words.total()
    lost = Counter({key: count for key, count in sieve.dropped.items() if key[1] not in _ROUTINE})
    if lost.total() > _LARGE_SHARE * (kept + lost.total()):
        token, reason = lost.most_common(1)[0][0]
        yield (
            f"read as {audit.format}, {lost.total() / (kept + lost.total()):.0%} of its tokens were dropped, "
            f"such as '{token[:30]}' ({reason}). Check `format`, `language` and `symbols`"
        )
    removed = sum(removal.tokens for removal in audit.removals)
    if removed > _LARGE_SHARE * (kept + removed):
        yield f"{removed / (kept + removed):.0%} of its tokens were removed as boilerplate"


def script_of(letter: str) -> str:
    return unicodedata.name(letter, "unknown").split()[0].title() if letter.isalpha() else "Other"


def _script_warnings(words: dict[str, int]) -> list[str]:
    scripts = {letter: script_of(letter) for letter in set("".join(words))}
    present = _LOOKALIKE_SCRIPTS & set(scripts.values())
    if len(present) < 2:
        return []
    mixed = [word for word in words if len(present & {scripts[letter] for letter in word}) > 1]
    inside = f"; {len(mixed):,} words mix them, such as '{mixed[0]}'" if mixed else ""
    return [f"mixed scripts: the words use {' and '.join(sorted(present))} letters{inside}"]
