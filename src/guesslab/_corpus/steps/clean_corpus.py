"""Raw files, or another corpus, to a vocabulary and its audit."""

from collections import Counter
from typing import Any

import polars as pl

from guesslab._corpus.cleaning import Vocabulary, Without, all_codes, clean_files, script_of, words_to_drop
from guesslab._corpus.config import CleaningOptions
from guesslab._framework.tables import Tables, digest, labelled, read_table, save_tables, source_name
from guesslab._store.artefact import Artefact
from guesslab._store.job import Job


def run(job: Job, *, corpus: str, reading: dict[str, Any], codes: dict[str, Any] | None = None) -> None:
    options = CleaningOptions(**reading)
    without = [_words_to_drop(each, options) for role, each in job.inputs.items() if role.startswith("without")]
    if source := job.inputs.get("from"):
        vocabulary = Vocabulary(options, listed=read_table(source, "listed")["word"].to_list())
        vocabulary.keep(dict(read_table(source, "words").iter_rows()), without)
    elif codes:
        vocabulary = Vocabulary(options).keep(all_codes(options, **codes), without)
    else:
        vocabulary = _clean_inputs(job, options, without)
    audit = describe_vocabulary(vocabulary)
    for line in vocabulary.account():
        job.log(line)
    job.log(f"alphabet: {audit['corpus_summary']['alphabet'][0]}")
    for warning in vocabulary.warnings:
        job.warn(f"corpus {corpus}: {warning}")
    words = pl.DataFrame({"word": list(vocabulary.counts), "count": list(vocabulary.counts.values())})
    listed = pl.DataFrame({"word": vocabulary.listed}, {"word": str})
    save_tables(job, {"words": words, "listed": listed, **labelled(audit, corpus=corpus)})


def _words_to_drop(source: Artefact, options: CleaningOptions) -> tuple[str, list[str]]:
    if source.manifest["step"] == "clean_corpus":
        return source.manifest["label"], read_table(source, "words")["word"].to_list()
    path = source.file(source_name(source))
    return path.name, words_to_drop(path, options, path.name)


def _clean_inputs(job: Job, options: CleaningOptions, without: Without) -> Vocabulary:
    files = {role: source.file(source_name(source)) for role, source in job.inputs.items() if role[0].isdecimal()}
    paths = {role: path for role, path in files.items() if role.isdecimal()}
    names = [path.name for path in paths.values()]
    return clean_files(list(paths.values()), options, names, [files.get(f"{role}.aff") for role in paths], without)


def _table(rows: list[tuple[object, ...]], **columns: type) -> pl.DataFrame:
    return pl.DataFrame(rows, columns, orient="row")


def describe_vocabulary(vocabulary: Vocabulary) -> Tables:
    counts, files = vocabulary.counts, vocabulary.files
    letters = Counter("".join(counts))
    dropped = sorted(vocabulary.dropped.items(), key=lambda item: (-item[1], item[0]))
    totals = (len(counts), sum(counts.values()), vocabulary.dropped.total(), "".join(sorted(letters)))
    content = digest(f"{word},{count}" for word, count in counts.items())
    return {
        "corpus_summary": _table(
            [(*totals, content)], words=int, tokens=int, dropped_tokens=int, alphabet=str, digest=str
        ),
        "corpus_files": _table(
            [(file.name, *file.encoding, file.format) for file in files],
            file=str,
            encoding=str,
            evidence=str,
            format=str,
        ),
        "corpus_removed": _table(
            [(file.name, r.kind, r.first_line, r.last_line, r.tokens) for file in files for r in file.removals],
            file=str,
            kind=str,
            first_line=int,
            last_line=int,
            tokens=int,
        ),
        "corpus_dropped": _table([(*key, count) for key, count in dropped], token=str, reason=str, count=int),
        "corpus_alphabet": _table(
            [(letter, f"U+{ord(letter):04X}", script_of(letter), letters[letter]) for letter in sorted(letters)],
            letter=str,
            code_point=str,
            script=str,
            in_vocabulary=int,
        ),
        "corpus_warnings": _table([(warning,) for warning in vocabulary.warnings], warning=str),
    }
