"""Play a Wordle strategy on every answer."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._studies.wordle.game.game import Game
from guesslab._studies.wordle.game.legality import legal_after
from guesslab._studies.wordle.game.lists import Opening
from guesslab._trees.tree import STOP, Level, Tree, grow


class Position(NamedTuple):
    members: Array  # the candidates, as numbers of answers
    legal: Array
    played: tuple[int, ...]
    idle: int = 0  # how many of the last guesses ruled nothing out

    def allows(self, guess: int) -> bool:
        return bool(int(self.legal[guess // 64]) >> guess % 64 & 1)


Chooser = Callable[[Position], int]


def play_all(game: Game, mode: int, choose: Chooser, opening: Opening = (), *, ask_always: bool = True) -> Tree:
    """Without `ask_always`, a last candidate is played without asking, which spares most of the calls."""
    matrix = game.matrix
    above: dict[int, Position] = {}

    def strategy(level: Level) -> tuple[Array, Array]:
        nonlocal above
        moves = np.full(len(level.parent), STOP, np.int32)
        here = {}
        # The winning pattern is a class of its own, so one member tells whether a game is over.
        witness = matrix.guess_of[level.witness]
        going_on = witness != level.move
        if not ask_always and level.depth >= len(opening):
            obvious = going_on & (level.sizes == 1)
            moves[obvious] = witness[obvious]
            going_on = going_on & ~obvious
        for index in np.flatnonzero(going_on).tolist():
            members = level.members[level.starts[index] : level.starts[index + 1]]
            if level.depth == 0:
                here[index] = Position(members, matrix.allowed, ())
            else:
                before = above[level.parent[index]]
                guess = int(level.move[index])
                legal = legal_after(matrix, mode, before.legal, matrix.letters[guess], members[0])
                idle = before.idle + 1 if len(members) == len(before.members) else 0
                here[index] = Position(members, legal, (*before.played, guess), idle)
            moves[index] = opening[level.depth] if level.depth < len(opening) else choose(here[index])
        above = here
        return moves, level.sizes

    return grow(matrix.replies, np.zeros(len(matrix.guess_of), np.int8), strategy)


def games_of(game: Game, tree: Tree) -> list[str]:
    """The leaderboard form: a line an answer, its guesses separated by commas, the answer last."""
    words = game.lists.guesses
    return [",".join([words[guess] for guess in path if guess != STOP]) for path in tree.moves().tolist()]
