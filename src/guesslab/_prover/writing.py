"""A certificate's file."""

import csv
import gzip
import io
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import numpy as np

from guesslab._base.arrays import Array
from guesslab._prover.proving import Proof, ProofGame
from guesslab._prover.search import BOUND, MOVE, NONE, PARENT, WORD


def write_certificate(path: Path, proofs: Iterable[Proof]) -> None:
    """With gzip, if the name ends in .gz."""
    with path.open("wb") as file:
        packed = gzip.GzipFile("", "wb", 6, file, mtime=0) if path.suffix.lower() == ".gz" else file
        with io.TextIOWrapper(packed, "utf-8", newline="") as text:
            writer = csv.writer(text, lineterminator="\n")
            writer.writerow(("depth", "move", "reply", "at_least"))
            for game, _, bounds, shards in proofs:
                # All rows of depth 0 name the same words, so the others can follow the last of them.
                writer.writerows(
                    (0, _cell(move), "B" * len(game.rules.words[0]), bound) for move, bound in bounds.items()
                )
                for rows in shards:
                    writer.writerows(_depth_first(game, rows))


def _cell(move: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{move}" if move.startswith(("=", "+", "-", "@")) else move


def _depth_first(game: ProofGame, rows: Array) -> Iterator[tuple[int, str, str, int]]:
    moves, words, bounds = (rows[:, column].data for column in (MOVE, WORD, BOUND))
    children = rows[:, PARENT].argsort(kind="stable")
    # The children of row r are children[starts[r + 1] : starts[r + 2]], and NONE is -1.
    starts = rows[children, PARENT].searchsorted(np.arange(NONE, len(rows) + 1)).data

    @cache
    def turn(move: int, word: int) -> tuple[str, str]:
        return _cell(game.rules.moves[move]), game.rules.reply(game.rules.moves[move], game.rules.words[word])

    waiting = [(1, row) for row in reversed(children[: starts[1]].tolist())]
    while waiting:
        depth, row = waiting.pop()
        yield depth, *turn(moves[row], words[row]), bounds[row]
        if starts[row + 1] < starts[row + 2]:
            waiting += [(depth + 1, child) for child in reversed(children[starts[row + 1] : starts[row + 2]].tolist())]
