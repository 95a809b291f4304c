"""Results to standard output, and all else to standard error."""

import csv
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import counted


def note(message: str) -> None:
    print(message, file=sys.stderr)


def warn(message: str) -> None:
    note(f"warning: {message}")


def candidates_line(words: Sequence[str]) -> str:
    shown = [*words[:20], "…"] if len(words) > 20 else words
    return f"{counted(len(words), 'candidate')}: {' '.join(shown)}"


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    # A spreadsheet would run text that starts like a formula.
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@")) else value


def rounded(row: Iterable[object]) -> list[object]:
    """Without the noise of floating point, or a negative zero."""
    return [round(value, 9) + 0.0 if isinstance(value, float) else value for value in row]


def print_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)


def tiles(word: str, pattern: str) -> str:
    """The word on coloured tiles, as Rich markup. Off a terminal the colours fall away."""
    from rich.markup import escape

    styles = {"G": "bold white on #2e7d32", "Y": "bold black on #f2c230", "B": "bold white on #5f6368"}
    pad = " " if sys.stdout.isatty() else ""
    return "".join(f"[{styles[tile]}]{pad}{escape(letter)}{pad}[/]" for letter, tile in zip(word, pattern, strict=True))


def print_markup(lines: Iterable[str]) -> None:
    from rich.console import Console

    console = Console(highlight=False, emoji=False)
    for line in lines:
        console.print(line, soft_wrap=True)


def check_output_file(option: str, file: Path, inputs: Iterable[str | Path | None] = ()) -> None:
    """Before a long search, so that a wrong name costs neither the wait nor a word list."""
    if file.is_dir() or not os.access(file.parent, os.W_OK):
        raise GuesslabError(f"{option}: {file} cannot be written")
    if file.resolve() in [Path(source).resolve() for source in inputs if source]:
        raise GuesslabError(f"{option}: {file} is one of the word lists, and would be overwritten")
