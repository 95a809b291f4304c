"""`guesslab clean`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from guesslab._base.errors import GuesslabError
from guesslab._terminal.options import Language, ProjectOptions, Symbols
from guesslab._terminal.output import note, print_csv, warn


def clean(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Prose, a list or counts; .gz too. Or a corpus's name.")
    ],
    language: Language = None,
    format: Annotated[Literal["auto", "prose", "list", "counts"], Option(help="How to read the file.")] = "auto",
    encoding: Annotated[str | None, Option(help="Such as cp1250. Default: detected.")] = None,
    symbols: Symbols = "letters",
    fold_accents: Annotated[bool, Option("--fold-accents", help="Read é as e and ß as ss.")] = False,
    normal_form: Annotated[Literal["nfc", "nfd"], Option(help="nfd keeps jamo and accents apart.")] = "nfc",
    sheet: Annotated[str | None, Option(help="A workbook's sheet, by name. Default: the first visible.")] = None,
    header: Annotated[bool | None, Option(help="Whether the first row is a header. Default: detected.")] = None,
    word_column: Annotated[str | None, Option(help="By name or number; 1 is also each line's first word.")] = None,
    count_column: Annotated[str | None, Option(help="The column of counts, by name or number.")] = None,
    decimal: Annotated[Literal[".", ","] | None, Option(help="The decimal mark of frequencies.")] = None,
    min_length: Annotated[int | None, Option(min=1, help="Drop shorter words.")] = None,
    max_length: Annotated[int | None, Option(min=1, help="Drop longer words.")] = None,
    exclude: Annotated[list[str] | None, Option(help="Words to drop, with commas between them.")] = None,
    without: Annotated[
        list[str] | None, Option(metavar="FILE|CORPUS", help="Drop all of its words; repeatable.")
    ] = None,
    alphabet: Annotated[str | None, Option(metavar="LETTERS", help="Drop words with any other letter.")] = None,
    top: Annotated[int | None, Option(min=1, help="Keep this many: the commonest, or a list's first.")] = None,
    *,
    project: ProjectOptions,
) -> None:
    """Print a file's vocabulary as CSV: word,count. The options are the keys of a corpus in the config."""
    keys = {key: value for key, value in locals().items() if key not in ("files", "without", "project")}
    keys["exclude"] = [word for words in exclude or [] for word in words.split(",") if word]
    from guesslab._corpus.cleaning import clean_files
    from guesslab._corpus.config import CleaningOptions
    from guesslab._corpus.sources import Project, names_file, read_corpus, read_without
    from guesslab._framework.messages import validated

    options = validated(CleaningOptions, keys, "options")
    here = Project(project.directory, project.configfile)
    if len(files) > 1 or names_file(files[0]):
        vocabulary = clean_files(
            [Path(file) for file in files], options, without=read_without(without or [], options, here)
        )
    else:
        vocabulary = read_corpus(files[0], options, here, without or [])
        if idle := options.keys_for_files():
            raise GuesslabError(f"--{idle[0].replace('_', '-')} is for files, and the corpus '{files[0]}' has its own")
    for line in vocabulary.account():
        note(line)
    for warning in vocabulary.warnings:
        warn(warning)
    print_csv(("word", "count"), vocabulary.counts.items())
