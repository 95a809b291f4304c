"""A user's function as a strategy of the letter game."""

from functools import partial

import numpy as np

from guesslab._base.arrays import Array
from guesslab._studies.letters.game.game import LetterGame, undecided
from guesslab._studies.letters.rules import reply
from guesslab._trees.tree import STOP, Level, Strategy
from guesslab._usercode.in_process import InProcess
from guesslab._usercode.process import UserCode, UserCodeError, describe_position

History = tuple[tuple[str, tuple[int, ...]], ...]


def user_strategy(game: LetterGame, code: UserCode | InProcess, only: int | None = None) -> Strategy:
    """No letter may be asked twice, so every game ends. With `only`, all but that word's game end at once."""
    numbers = {letter: number for number, letter in enumerate(game.alphabet)}
    wants_allowed = code.takes("allowed")
    above: dict[int, History] = {}

    def where(members: Array, history: History) -> str:
        turns = [f"{letter}={list(positions)}" for letter, positions in history]
        return describe_position([game.words[word] for word in members], turns)

    def ask(members: Array, history: History) -> int:
        asked = {letter for letter, _ in history}
        allowed = {"allowed": [letter for letter in numbers if letter not in asked]} if wants_allowed else {}
        candidates = [game.words[word] for word in members.tolist()]
        letter = code.call(partial(where, members, history), candidates, list(history), **allowed)
        if not isinstance(letter, str) or letter not in numbers or letter in asked:
            fault = "was asked before" if isinstance(letter, str) and letter in asked else "is no letter of the corpus"
            raise UserCodeError(code.title, f"played {letter!r}, which {fault}, {where(members, history)}")
        return numbers[letter]

    def strategy(level: Level) -> tuple[Array, Array]:
        nonlocal above
        moves = undecided(level)
        here: dict[int, History] = {}
        for index in np.flatnonzero(level.sizes > 1).tolist():
            members = level.members[level.starts[index] : level.starts[index + 1]]
            if only is not None and only not in members:
                moves[index] = STOP
                continue
            here[index] = ()
            if level.depth:
                letter = game.alphabet[level.move[index]]
                here[index] = (*above[level.parent[index]], (letter, reply(letter, game.words[members[0]])))
            moves[index] = ask(members, here[index])
        above = here
        return moves, level.sizes

    return strategy
