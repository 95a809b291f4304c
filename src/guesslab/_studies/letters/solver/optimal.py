"""The best tree for each word length, or the best found and a lower bound."""

import threading
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.threads import in_parallel
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.game.strategies import Aim
from guesslab._studies.letters.solver.proof import Proof
from guesslab._trees.tree import STOP, Level, Tree

_UNITS = {"total": "questions", "misses": "misses", "lost": "lost words"}


class Optimum(NamedTuple):
    tree: Tree
    lower_bounds: dict[int, int]  # by word length


def find_optimum(
    game: Game,
    budget: int | None,
    threads: int = 1,
    *,
    aim: Aim = "total",
    lives: int = 0,
    progress: Callable[[float, str], None] = lambda share, note: None,
) -> Optimum:
    """Each length has its own memo and its own `budget`, so threads change no result. Only `lost` reads `lives`."""
    lengths = np.unique(game.lengths).tolist()
    interrupted = threading.Event()
    reporting = threading.Lock()
    shares = dict.fromkeys(lengths, 0.0)

    def solve_length(length: int) -> tuple[int, dict[tuple[int, int], int]]:
        def report(share: float, lower: int, upper: int) -> None:
            if interrupted.is_set():
                raise KeyboardInterrupt
            with reporting:
                shares[length] = share
                note = f"length {length}: {lower:,} to {upper:,} {_UNITS[aim]}"
                progress(sum(shares.values()) / len(shares), note)

        words = np.flatnonzero(game.lengths == length)
        group = Game([game.words[word] for word in words.tolist()], game.counts[words])
        bound, choices = Proof(group, aim, lives if aim == "lost" else 0, budget, report).run()
        letters = [game.alphabet.index(letter) for letter in group.alphabet]
        return bound, {(int(words[first]), size): letters[letter] for (first, size), letter in choices.items()}

    results = list(in_parallel(solve_length, lengths, threads, interrupted.set))
    chosen = {position: letter for _, choices in results for position, letter in choices.items()}

    def strategy(level: Level) -> tuple[Array, Array]:
        positions = zip(level.witness.tolist(), level.sizes.tolist(), strict=True)
        return np.array([chosen.get(position, STOP) for position in positions], np.int32), level.sizes

    return Optimum(game.play_all(strategy), {length: r[0] for length, r in zip(lengths, results, strict=True)})
