"""Results to standard output, and all else to standard error: notes, and how far some work is."""

import csv
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import FORMULA_START, counted, printable

Progress = Callable[[float, str], None]  # hears the share that is done, from 0 to 1, and a note
_QUIET_SECONDS = 3


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


def warn(message: str) -> None:
    note(f"warning: {message}")


def candidates_line(words: Sequence[str]) -> str:
    shown = [*words[:20], "…"] if len(words) > 20 else words
    return f"{counted(len(words), 'candidate')}: {' '.join(shown)}"


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str) or value.isalnum():
        return value
    guarded = re.sub(FORMULA_START, r"'\1", value)
    return printable(guarded) if sys.stdout.isatty() else guarded


def rounded(row: Iterable[object]) -> list[object]:
    """Without the noise of floating point, or a negative zero."""
    return [round(value, 9) + 0.0 if isinstance(value, float) else value for value in row]


def print_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    # Before Python 3.13 a cell with a carriage return is quoted only if rows end in one.
    writer = csv.writer(SimpleNamespace(write=lambda row: sys.stdout.write(row.removesuffix("\r\n") + "\n")))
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


@contextmanager
def showing_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Lines().report
        return
    from rich import progress
    from rich.console import Console
    from rich.table import Column

    words = progress.TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True, ratio=1))
    columns = (progress.BarColumn(20), progress.TaskProgressColumn(), progress.TimeElapsedColumn(), words)
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, expand=True, redirect_stdout=False) as bar:
        task = bar.add_task("starting", total=1)
        yield lambda share, text: bar.update(task, completed=share, description=text)


class _Lines:
    """A line for each 5%, and ever rarer ones between, so that even a day's work takes under 100."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._last_share = 0.0
        self._last_time = 0.0

    def report(self, share: float, text: str) -> None:
        elapsed = time.monotonic() - self._started
        overdue = elapsed >= max(self._last_time + 15, self._last_time * 1.15)
        if elapsed >= _QUIET_SECONDS and (share >= self._last_share + 0.05 or overdue):
            self._last_share = share
            self._last_time = elapsed
            print(f"{elapsed // 60:3.0f}:{int(elapsed % 60):02} {share:4.0%}  {text}", file=sys.stderr)
