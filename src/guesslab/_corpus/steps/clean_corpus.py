"""Raw files to a vocabulary and its audit."""

from typing import Any

import polars as pl

from guesslab._corpus.cleaning import clean_files
from guesslab._corpus.reading import Reading
from guesslab._corpus.tables import describe_vocabulary
from guesslab._kit.stored import save_tables, source_name
from guesslab._kit.tables import labelled
from guesslab._store.job import Job


def run(job: Job, *, corpus: str, reading: dict[str, Any]) -> None:
    paths = [source.file(source_name(source)) for source in job.inputs.values()]
    vocabulary = clean_files(paths, Reading(**reading), [path.name for path in paths])
    audit = describe_vocabulary(vocabulary)
    for line in vocabulary.account():
        job.log(line)
    job.log(f"alphabet: {audit['corpus_summary']['alphabet'][0]}")
    for warning in vocabulary.warnings:
        job.warn(f"corpus {corpus}: {warning}")
    words = pl.DataFrame({"word": list(vocabulary.counts), "count": list(vocabulary.counts.values())})
    save_tables(job, {"words": words, **labelled(audit, corpus=corpus)})
