"""Raw files, or another corpus, to a vocabulary and its audit."""

from typing import Any

import polars as pl

from guesslab._corpus.cleaning import clean_files, words_to_drop
from guesslab._corpus.options import CleaningOptions
from guesslab._corpus.tables import describe_vocabulary
from guesslab._corpus.vocabulary import Vocabulary, Without
from guesslab._store.artefact import Artefact
from guesslab._store.job import Job
from guesslab._study.stored import read_table, save_tables, source_name
from guesslab._study.tables import labelled


def run(job: Job, *, corpus: str, reading: dict[str, Any]) -> None:
    options = CleaningOptions(**reading)
    without = [_words_to_drop(each, options) for role, each in job.inputs.items() if role.startswith("without")]
    if source := job.inputs.get("from"):
        vocabulary = Vocabulary(options, listed=read_table(source, "listed")["word"].to_list())
        vocabulary.keep(dict(read_table(source, "words").iter_rows()), without)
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
