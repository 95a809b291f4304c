"""A cleaned corpus and its audit."""

from collections import Counter

import polars as pl

from guesslab._corpus.vocabulary import Vocabulary, script_of
from guesslab._study.tables import Tables, digest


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
