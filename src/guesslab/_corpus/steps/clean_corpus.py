"""Raw files, or another corpus, to a vocabulary and its audit."""

from typing import Any

import polars as pl

from guesslab._corpus.cleaning import clean_files
from guesslab._corpus.options import CleaningOptions
from guesslab._corpus.tables import describe_vocabulary
from guesslab._corpus.vocabulary import Vocabulary
from guesslab._store.job import Job
from guesslab._study.stored import read_table, save_tables, source_name
from guesslab._study.tables import labelled


def run(job: Job, *, corpus: str, reading: dict[str, Any]) -> None:
    options = CleaningOptions(**reading)
    if "from" in job.inputs:
        vocabulary = Vocabulary(options).keep(dict(read_table(job.inputs["from"], "words").iter_rows()))
    else:
        vocabulary = _clean_inputs(job, options)
    audit = describe_vocabulary(vocabulary)
    for line in vocabulary.account():
        job.log(line)
    job.log(f"alphabet: {audit['corpus_summary']['alphabet'][0]}")
    for warning in vocabulary.warnings:
        job.warn(f"corpus {corpus}: {warning}")
    words = pl.DataFrame({"word": list(vocabulary.counts), "count": list(vocabulary.counts.values())})
    save_tables(job, {"words": words, **labelled(audit, corpus=corpus)})


def _clean_inputs(job: Job, options: CleaningOptions) -> Vocabulary:
    files = {role: source.file(source_name(source)) for role, source in job.inputs.items()}
    paths = {role: path for role, path in files.items() if role.isdecimal()}
    names = [path.name for path in paths.values()]
    return clean_files(list(paths.values()), options, names, [files.get(f"{role}.aff") for role in paths])
