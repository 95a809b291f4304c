"""`guesslab show`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import listed
from guesslab._store.artefact import Artefact
from guesslab._store.lookup import find_artefact, workspace_around
from guesslab._store.workspace import to_json
from guesslab._terminal.options import Directory
from guesslab._terminal.output import print_csv

_Words = Annotated[list[str] | None, Option(metavar="WORD", help="Show this part of a matrix; repeatable.")]
_MOST_FILES = 20


def show(
    artefact: Annotated[str, Argument(help="Its folder, its id or part of it, such as build_matrix/classic.")],
    directory: Directory = Path(),
    rows: Annotated[int, Option(min=1, help="How much of each table to show.")] = 8,
    table: Annotated[str | None, Option(metavar="NAME", help="Print only this table, whole, as CSV.")] = None,
    guess: _Words = None,
    answer: _Words = None,
) -> None:
    """Print an artefact's manifest and a readable view of its data."""
    import numpy as np
    import polars as pl

    from guesslab._framework.tables import read_table

    found = find_artefact(workspace_around(Path(artefact), directory), artefact)
    if table:
        tables = [name.removesuffix(".parquet") for name in found.outputs if name.endswith(".parquet")]
        if (wanted := table.removesuffix(".parquet")) not in tables:
            raise GuesslabError(f"{found.id} has no table '{wanted}'. Its tables: {listed(tables, most=40) or 'none'}")
        whole = read_table(found, wanted)
        print_csv(whole.columns, whole.iter_rows())
        return
    print(to_json(found.manifest), end="")
    data = [name for name in found.outputs if name.endswith((".parquet", ".npy")) or name.startswith("raw/")]
    with pl.Config(tbl_rows=rows, tbl_cols=-1, tbl_width_chars=2000, fmt_str_lengths=60, tbl_formatting="NOTHING"):
        for name in data[:_MOST_FILES]:
            print(f"\n{name}")
            if name == "patterns.npy":
                _print_matrix(found, guess, answer, rows)
            elif name.startswith("raw/"):
                with found.file(name).open("rb") as file:
                    start = file.read(400).decode("utf-8", "replace").splitlines()[:rows]
                print("\n".join("".join(filter(str.isprintable, line)) for line in start))
            elif name.endswith(".npy"):
                array = np.load(found.file(name), mmap_mode="r")
                print(f"shape: {array.shape}\n{np.array2string(array, precision=3, threshold=50)}")
            else:
                print(read_table(found, name.removesuffix(".parquet")))
    if len(data) > _MOST_FILES:
        print(f"\n{len(data) - _MOST_FILES} more files; --table NAME prints any table")


def _print_matrix(matrix: Artefact, guesses: list[str] | None, answers: list[str] | None, size: int) -> None:
    import numpy as np

    from guesslab._engine.study.stored import lists_from_matrix

    lists = lists_from_matrix(matrix)
    codes = np.load(matrix.file("patterns.npy"), mmap_mode="r")
    answers = [word.lower() for word in answers or lists.answers[:size]]
    if unknown := set(answers) - set(lists.answers):
        raise GuesslabError(f"'{min(unknown)}' is not one of this matrix's answers")
    print(f"{codes.shape[0]:,} guesses (rows) × {codes.shape[1]:,} answers (columns), codes shown as patterns")
    print(" " * lists.length, *answers, sep="  ")
    for word in guesses or lists.guesses[:size]:
        row = codes[lists.guess_number(word.lower()), [lists.answers.index(answer) for answer in answers]].tolist()
        print(word, *("".join("BYG"[code // 3**i % 3] for i in range(lists.length)) for code in row), sep="  ")
