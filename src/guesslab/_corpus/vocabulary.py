"""A cleaned corpus, and the filters that narrow one."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._corpus.boilerplate import Removal
from guesslab._corpus.decoding import Encoding
from guesslab._corpus.options import CleaningOptions
from guesslab._corpus.words import Sieve, normalise

_LOOKALIKE_SCRIPTS = {"Latin", "Greek", "Cyrillic"}
_MIXED = "mixed scripts"
Without = Sequence[tuple[str, Iterable[str]]]  # each file or corpus that `without` names, with its words


@dataclass(frozen=True)
class FileAudit:
    name: str
    encoding: Encoding
    format: str
    removals: list[Removal]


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
