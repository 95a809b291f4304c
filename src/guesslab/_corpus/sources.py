"""Vocabularies for use outside the pipeline: from a file, a corpus's name or words in memory."""

import os
import re
import tempfile
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.fingerprint import file_sha256
from guesslab._base.folders import CONFIG_FILE
from guesslab._corpus.cleaning import Vocabulary, Without, all_codes, clean_files, words_to_drop
from guesslab._corpus.config import BUILT_IN, CleaningOptions, Corpus, is_corpus, lineage
from guesslab._corpus.downloads import copy_url, copy_wheel_member
from guesslab._corpus.words import Sieve, fits_any_symbols
from guesslab._framework.yaml import read_yaml

Source = str | os.PathLike[str] | Iterable[str]


@dataclass(frozen=True)
class Project:
    """The folder whose config may name corpora, and further config files."""

    folder: Path = Path()
    configfiles: Sequence[Path] | None = None

    def corpora(self) -> dict[str, Any]:
        return self.section("corpora")

    def section(self, key: str) -> dict[str, Any]:
        """As it is written. The rest of the config is not checked, since a command needs none of it."""
        if not self.folder.is_dir():
            raise GuesslabError(f"--directory: '{self.folder}' is not a folder")
        own = [self.folder / CONFIG_FILE] if (self.folder / CONFIG_FILE).is_file() else []
        sections = (read_yaml(file).get(key) for file in [*own, *(self.configfiles or ())])
        return {str(name): entry for found in sections if isinstance(found, dict) for name, entry in found.items()}


HERE = Project()


def read_vocabulary(source: Source, options: CleaningOptions, project: Project = HERE) -> Vocabulary:
    """A file of that name comes first, then the project's corpus, then the built-in one. Warnings are issued.

    A corpus is read by its own keys. Its vocabulary's `spelling` is the one for words that a user types.
    """
    if not isinstance(source, str | os.PathLike):
        return _of_words(source, options)
    if names_file(source):
        try:
            vocabulary = clean_files([Path(source)], options)
        except GuesslabError as error:
            raise GuesslabError(_with_advice(str(error))) from None
        vocabulary.warnings = [_with_advice(warning) for warning in vocabulary.warnings]
    else:
        vocabulary = read_corpus(str(source), options, project)
    for warning in vocabulary.warnings:
        warnings.warn(warning, stacklevel=2)
    return vocabulary


def read_counts(source: Source, options: CleaningOptions, project: Project = HERE) -> dict[str, int]:
    return read_vocabulary(source, options, project).counts


def names_file(source: str | os.PathLike[str]) -> bool:
    """A folder does not hide the corpus of its name."""
    return Path(source).exists() and not Path(source).is_dir()


def read_corpus(
    name: str,
    filters: CleaningOptions,
    project: Project = HERE,
    without: Sequence[str] = (),
    needed_for: Sequence[str] = (),
) -> Vocabulary:
    """The named corpus, narrowed as by `from`. Its audit has what was dropped at every stage."""
    try:
        own = project.corpora()
    except GuesslabError as error:
        if name not in BUILT_IN or project != HERE:
            raise
        warnings.warn(f"{error}. The built-in '{name}' is used", stacklevel=2)  # it may be another program's config
        own = {}
    if name not in BUILT_IN and name not in own:
        what = "it is a folder" if Path(name).is_dir() else "there is no such file or corpus"
        raise GuesslabError(f"{name}: cannot be read: {what}.{suggestion(name, [*own, *BUILT_IN])}")
    first, *derived = lineage(name, own, name, needed_for).values()
    try:
        vocabulary = _read_files(
            first, project.folder, read_without(first.without, first, project, project.folder, [*needed_for, name])
        )
        for options in derived:
            vocabulary.options = options.spelt_like(vocabulary.options)
            dropped = read_without(options.without, vocabulary.options, project, project.folder, [*needed_for, name])
            vocabulary.keep(vocabulary.counts, dropped)
        vocabulary.options = filters.spelt_like(vocabulary.options)
        vocabulary.keep(vocabulary.counts, read_without(without, vocabulary.options, project))
    except GuesslabError as error:
        raise GuesslabError(f"corpus {name}: {error}") from None
    vocabulary.warnings = [f"corpus {name}: {warning}" for warning in vocabulary.warnings]
    return vocabulary


def read_without(
    entries: Sequence[str],
    options: CleaningOptions,
    project: Project,
    folder: Path = Path(),
    needed_for: Sequence[str] = (),
) -> Without:
    """Paths start from the `folder`, and files are spelt by the `options`."""
    return [
        (entry, read_corpus(entry, CleaningOptions(), project, needed_for=needed_for).counts)
        if is_corpus(entry, project.corpora(), folder)
        else (entry, words_to_drop(folder / Path(entry).expanduser(), options, entry))
        for entry in entries
    ]


def _read_files(corpus: Corpus, folder: Path, without: Without) -> Vocabulary:
    if corpus.codes:
        return Vocabulary(corpus).keep(all_codes(corpus, **corpus.code_keys()), without)
    if corpus.path:
        paths = [folder / Path(path).expanduser() for path in corpus.path]
        if corpus.sha256 and paths[0].is_file() and file_sha256(paths[0]) != corpus.checksum():
            raise GuesslabError(f"the sha256 of '{paths[0]}' is not the declared one")
        return clean_files(paths, corpus, without=without)
    with tempfile.TemporaryDirectory() as temporary:
        copy = Path(temporary, corpus.download_name())
        try:
            if corpus.url:
                copy_url(corpus.url, corpus.checksum(), copy)
            else:
                copy_wheel_member(str(corpus.wheel), str(corpus.member), corpus.checksum(), copy)
        except GuesslabError as error:
            raise GuesslabError(f"{error}\n  Name a local file instead.") from None
        return clean_files([copy], corpus, [copy.name], without=without)


def _of_words(entries: Iterable[str], options: CleaningOptions) -> Vocabulary:
    sieve = Sieve(options)
    for entry in entries:
        if not isinstance(entry, str):
            raise GuesslabError(f"expected words as strings, not {entry!r}")
        if sieve.as_word(entry) is None:
            advice = "; for digits and signs, set `symbols` to any" if fits_any_symbols(entry.strip()) else ""
            raise GuesslabError(f"{entry!r} is not a word{advice}")
        sieve.add_entry(entry, None)
    return Vocabulary(options).keep(sieve.words)


def _with_advice(message: str) -> str:
    """Outside a config, only `guesslab clean` has all the keys that a message may name."""
    if not re.search("`(encoding|format|sheet|word_column|count_column|decimal|max_length)", message):
        return message
    return f"{message}\n  `guesslab clean` has those options, and its output can be given here in the file's place."
