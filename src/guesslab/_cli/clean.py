"""`guesslab clean`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from guesslab._cli.options import Language, Symbols
from guesslab._cli.output import note, print_csv, warn


def clean(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Prose, a list or counts; .gz too.")],
    language: Language = None,
    format: Annotated[Literal["auto", "prose", "list", "counts"], Option(help="How to read the file.")] = "auto",
    encoding: Annotated[str | None, Option(help="Such as cp1250. Default: detected.")] = None,
    symbols: Symbols = "letters",
    fold_accents: Annotated[bool, Option("--fold-accents", help="Read é as e and ß as ss.")] = False,
    header: Annotated[bool | None, Option(help="Whether the first row is a header. Default: detected.")] = None,
    word_column: Annotated[str | None, Option(help="The column of words, by name or number.")] = None,
    count_column: Annotated[str | None, Option(help="The column of counts, by name or number.")] = None,
    max_length: Annotated[int | None, Option(min=1, help="Drop longer words.")] = None,
) -> None:
    """Print a file's vocabulary as CSV: word,count. The options are the keys of a corpus in the config."""
    keys = {key: value for key, value in locals().items() if key != "files"}
    from guesslab._corpus.cleaning import clean_files
    from guesslab._corpus.reading import Reading
    from guesslab._kit.messages import validated

    vocabulary = clean_files(files, validated(Reading, keys, "options"))
    for line in vocabulary.account():
        note(line)
    for warning in vocabulary.warnings:
        warn(warning)
    print_csv(("word", "count"), vocabulary.counts.items())
