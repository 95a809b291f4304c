"""Turn files into a vocabulary and filter it, with an account of all that was left out."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import permutations, product
from pathlib import Path
from typing import Self

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._corpus.boilerplate import Removal, find_boilerplate, outside
from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.decoding import Encoding, Source, open_source, whole
from guesslab._corpus.detect import detect_layout, may_be_entries
from guesslab._corpus.hunspell import Affixes, affix_file
from guesslab._corpus.markup import is_markup, refuse_other_markup, visible_text
from guesslab._corpus.read import read
from guesslab._corpus.words import Sieve, fits_any_symbols, normalise
from guesslab._corpus.workbooks import is_workbook

_LOOKALIKE_SCRIPTS = {"Latin", "Greek", "Cyrillic"}
_MIXED = "mixed scripts"
Without = Sequence[tuple[str, Iterable[str]]]  # each file or corpus that `without` names, with its words
_SAMPLE = 30_000
_LARGE_SHARE = 0.1
_UNEXPECTED = ("non-letter", "space or comma", "several words", "digit", "apostrophe", "inner mark", "count of zero")


@dataclass(frozen=True)
class FileAudit:
    name: str
    encoding: Encoding
    format: str
    removals: list[Removal]
    remarks: Sequence[str]


@dataclass
class Vocabulary:
    options: CleaningOptions
    counts: dict[str, int] = field(default_factory=dict)  # alphabetical
    dropped: Counter[tuple[str, str]] = field(default_factory=Counter)  # by token and reason
    files: list[FileAudit] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    listed: Sequence[str] = ()  # the words of a list without counts, in its own order

    def spelling(self, text: str) -> str:
        """The text, normalised as the words were."""
        return normalise(text, self.options.language, self.options.fold_accents, self.options.normal_form)

    def keep(self, counts: Mapping[str, int], without: Without = ()) -> Self:
        """Take as its words those that pass the filters, and add the others to the audit."""
        excluded = self._excluded()
        for name, words in without:
            spelt = set(map(self.spelling, words))
            excluded |= spelt
            if spelt and spelt.isdisjoint(counts):
                self.warnings.append(f"`without` drops nothing for {name}: none of its words is in this corpus")
        letters = set(self.spelling(self.options.alphabet or ""))
        reasons: dict[str, str] = {}
        for word in counts:
            if word in excluded:
                reasons[word] = "excluded"
            elif len(word) < (self.options.min_length or 0):
                reasons[word] = "under min_length"
            elif len(word) > (self.options.max_length or len(word)):
                reasons[word] = "over max_length"
            elif self.options.alphabet and not letters.issuperset(word):
                reasons[word] = "outside alphabet"
        kept = sorted(word for word in counts if word not in reasons)
        if self.options.top:
            ranked = [word for word in self.listed if word not in reasons] or sorted(kept, key=lambda w: -counts[w])
            reasons |= dict.fromkeys(ranked[self.options.top :], "below top")
        self.listed = [word for word in self.listed if word not in reasons]
        self.counts = {word: counts[word] for word in kept if word not in reasons}
        self.dropped.update({(word, reason): counts[word] for word, reason in reasons.items()})
        if counts and not self.counts:
            causes = ", ".join(f"{words:,} {reason}" for reason, words in Counter(reasons.values()).most_common())
            raise GuesslabError(f"no words are left after the filters ({causes})")
        if len(longest := max(self.counts, key=len, default="")) > limits.WORD_LETTERS:
            raise GuesslabError(
                f"the word '{longest[:20]}…' has {len(longest):,} letters, over the limit of {limits.WORD_LETTERS}; "
                f"set `max_length` to drop such words"
            )
        earlier = [warning for warning in self.warnings if not warning.startswith(_MIXED)]
        self.warnings = earlier + _script_warnings(self.counts)
        return self

    def _excluded(self) -> set[str]:
        sieve = Sieve(self.options)
        for entry in self.options.exclude:
            if sieve.as_word(entry) is None:
                raise GuesslabError(
                    f"exclude: {entry!r} can be no word of this corpus. To drop the words of a file or of another "
                    f"corpus, name it in `without`"
                )
        return {self.spelling(word).strip() for word in self.options.exclude}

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


def script_of(letter: str) -> str:
    return unicodedata.name(letter, "unknown").split()[0].title() if letter.isalpha() else "Other"


def _script_warnings(words: dict[str, int]) -> list[str]:
    scripts = {letter: script_of(letter) for letter in set("".join(words))}
    present = _LOOKALIKE_SCRIPTS & set(scripts.values())
    if len(present) < 2:
        return []
    mixed = [word for word in words if len(present & {scripts[letter] for letter in word}) > 1]
    inside = f"; {len(mixed):,} words mix them, such as '{mixed[0]}'" if mixed else ""
    return [f"{_MIXED}: the words use {' and '.join(sorted(present))} letters{inside}"]


def all_codes(options: CleaningOptions, codes: str, length: int, repeats: bool) -> dict[str, int]:
    """Every string of so many of the symbols, each with the count 1."""
    sieve = Sieve(options)
    symbols = [sieve.as_word(symbol) or "" for symbol in unicodedata.normalize("NFC", codes)]
    if not all(symbols):
        raise GuesslabError(f"codes: {codes!r} holds a space or a comma; write the symbols in a row, like 123456")
    if twice := [symbol for symbol, count in Counter(symbols).items() if count > 1]:
        raise GuesslabError(f"codes: '{twice[0]}' is there twice; capitals count as small letters")
    number = len(symbols) ** length if repeats else math.perm(len(symbols), length)
    if not 0 < number <= limits.VOCABULARY_WORDS:
        raise GuesslabError(
            f"codes: {len(symbols)} symbols make {number:,} codes of length {length}; "
            f"there must be from 1 to {limits.VOCABULARY_WORDS:,}"
        )
    strings = product(symbols, repeat=length) if repeats else permutations(symbols, length)
    return dict.fromkeys(map("".join, strings), 1)


def clean_files(
    paths: Sequence[Path],
    options: CleaningOptions,
    names: Sequence[str] | None = None,
    affix_files: Sequence[Path | None] | None = None,
    without: Without = (),
) -> Vocabulary:
    """Counts add up over the files, except that a word in several lists still counts once."""
    if options.sheet and not any(map(is_workbook, paths)):
        raise GuesslabError("`sheet` is set, but no file is an .xlsx workbook")
    vocabulary = Vocabulary(options)
    sieves = []
    names = names or [str(path) for path in paths]
    for path, name, affixes in zip(paths, names, affix_files or map(affix_file, paths), strict=True):
        try:
            sieve, audit = _clean_file(path, name, affixes, options)
            if not sieve.words:
                fault = f"holds no words when read as {sieve.format}{_remedy(path, affixes, sieve)}"
                raise GuesslabError(". Note that ".join([fault, *audit.remarks]))
        except GuesslabError as error:
            raise GuesslabError(f"{name}: {error}") from None
        sieves.append(sieve)
        vocabulary.dropped.update(sieve.dropped)
        vocabulary.files.append(audit)
        vocabulary.warnings += [f"{name}: {warning}" for warning in _file_warnings(sieve, audit)]
    if power := max(sieve.power for sieve in sieves):
        vocabulary.warnings.append(f"to make decimal frequencies whole, all were multiplied by 10^{power}")
    counted = Counter({word: 1 for sieve in sieves if sieve.format == "list" for word in sieve.words})
    if all(sieve.format == "list" for sieve in sieves):
        vocabulary.listed = list(counted)
    for sieve in (sieve for sieve in sieves if sieve.format != "list"):
        counted.update({word: count * 10 ** (power - sieve.power) for word, count in sieve.words.items()})
    if max(counted.values()) >= 2**53:
        raise GuesslabError(f"the count of '{counted.most_common(1)[0][0]}' is over the limit of 2**53")
    try:
        return vocabulary.keep(counted, without)
    except GuesslabError as error:
        raise GuesslabError(f"{', '.join(names)}: {error}") from None


def words_to_drop(path: Path, options: CleaningOptions, name: str) -> list[str]:
    """Those of a file that `without` names. It may still be empty, as a record of used answers is on its first day."""
    with suppress(GuesslabError):  # it comes again below, with the file's name
        if not any(piece.strip() for piece in open_source(path, "").text()):
            return []
    return list(clean_files([path], CleaningOptions().spelt_like(options), [name]).counts)


def _clean_file(path: Path, name: str, affix_path: Path | None, options: CleaningOptions) -> tuple[Sieve, FileAudit]:
    affixes = Affixes(affix_path)
    source = _open(path, affixes, options)
    sieve = Sieve(options)
    try:
        if not any(source.text()):
            raise GuesslabError("is empty")
        removals = find_boilerplate(source.text())
        sample = ""
        for piece in outside(source.text(), removals):
            sample += piece
            if len(sample.strip()) > _SAMPLE:
                break
        layout = detect_layout(sample, source.suffix, options)
        read(outside(source.text(), removals), layout, sieve, source.suffix, affixes, source.encoding)
    except GuesslabError as error:
        raise GuesslabError(". Note that ".join([str(error), *source.remarks])) from None
    if layout.shape == "prose" and options.format == "auto" and may_be_entries(sample):
        sieve.warnings.append(
            "read as prose, but it may be a list. `word_column: 1` takes each line's first word, "
            "`format: list` leaves out phrases, and `format: prose` keeps every word"
        )
    return sieve, FileAudit(name, source.encoding, sieve.format, removals, source.remarks)


def _open(path: Path, affixes: Affixes, options: CleaningOptions) -> Source:
    declared = Encoding(options.encoding, "declared") if options.encoding else affixes.encoding()
    source = open_source(path, "`sheet` names the one to read", declared, options.sheet)
    start = next(filter(None, source.text()), "")
    if is_markup(start, source.suffix):
        text = visible_text(whole(source.text()), source.suffix)
        return source._replace(text=lambda: iter([text]), suffix="")
    refuse_other_markup(start, source.suffix, options.format)
    return source


def _remedy(path: Path, affix_path: Path | None, sieve: Sieve) -> str:
    """For a file that gave no words."""
    reasons = sorted({reason for _, reason in sieve.dropped})
    with suppress(GuesslabError):
        if _clean_file(path, "", affix_path, sieve.options.model_copy(update={"symbols": "any"}))[0].words:
            return "; to keep entries with digits or symbols, set `symbols: any`"
    return f" (dropped: {', '.join(reasons)}); check `format` and `word_column`" if reasons else ""


def _file_warnings(sieve: Sieve, audit: FileAudit) -> Iterator[str]:
    if audit.encoding.evidence == "guessed":
        yield f"not UTF-8; its encoding was guessed to be {audit.encoding.name}. Set `encoding` to be sure"
    yield from (*audit.remarks, *sieve.warnings)
    if not sieve.options.language and (dotted := next((word for word in sieve.words if "i\u0307" in word), None)):
        yield f"İ became two letters, as in '{dotted}'. If the text is Turkish or Azeri, set `language` to tr or az"
    kept = sieve.words.total()
    lost = Counter({key: count for key, count in sieve.dropped.items() if key[1] in _UNEXPECTED})
    if lost.total() > _LARGE_SHARE * (kept + lost.total()):
        token, reason = lost.most_common(1)[0][0]
        helps = reason == "non-letter" and fits_any_symbols(token)
        advice = "Check `format` and `language`" if sieve.format == "prose" else "Check `format` and `word_column`"
        yield (
            f"read as {audit.format}, {lost.total() / (kept + lost.total()):.0%} of its tokens were dropped, "
            f"such as '{token[:30]}' ({reason}). {'`symbols: any` keeps such entries' if helps else advice}"
        )
