"""Score played games move by move against a reference strategy."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from guesslab._base.wording import counted
from guesslab._checker.wordle import score
from guesslab._studies.wordle.game.positions import Positions
from guesslab._studies.wordle.player.moves import histories
from guesslab._studies.wordle.player.transcripts import PlayedGame

_FAULTS_SHOWN = 10


class MoveGrade(NamedTuple):
    turn: int
    guess: str
    pattern: str
    legal: bool
    could_win: bool
    candidates: int
    bits_expected: float
    bits_gained: float


def grade_moves(positions: Positions, guesses: Sequence[str], answer: str) -> Iterator[MoveGrade]:
    steps = histories(guesses, answer)
    for turns, after in pairwise(steps):
        before, (guess, pattern) = positions.at(turns), after[-1]
        could_win = positions.numbers.get(guess, -1) in positions.game.matrix.guess_of[before.members]
        gained = math.log2(positions.weight(before) / positions.weight(positions.at(after)))
        bits = round(positions.information(before, guess), 6), round(gained, 6)
        yield MoveGrade(
            len(after), guess, pattern, positions.allows(before, guess), could_win, len(before.members), *bits
        )


def fault_notes(games: Sequence[PlayedGame]) -> list[str]:
    """The first few invalid games' reasons, and how many more there are."""
    notes = [f"line {game.line}: {game.fault}" for game in games if game.fault]
    more = len(notes) - _FAULTS_SHOWN
    return (
        notes if more <= 1 else [*notes[:_FAULTS_SHOWN], f"{more:,} more games are invalid; each game's row says why"]
    )


def win_rate_sentence(games: Sequence[PlayedGame], max_guesses: int) -> str:
    statuses = Counter(game.status(max_guesses) for game in games)
    return (
        f"Win rate {statuses['solved'] / len(games):.1%}. {counted(len(games), 'game')}: {statuses['solved']:,} solved "
        f"within {counted(max_guesses, 'guess')}, {statuses['lost']:,} lost, {statuses['invalid']:,} invalid."
    )


def tree_fault(games: Sequence[PlayedGame]) -> str | None:
    """Why the games are not one strategy, if they are not."""
    choices: dict[tuple[str, ...], tuple[str, int]] = {}
    for game in games:
        if game.fault or not game.answer:
            return f"line {game.line} is invalid"
        patterns: tuple[str, ...] = ()
        for guess in game.guesses:
            usual, line = choices.setdefault(patterns, (guess, game.line))
            if usual != guess:
                return f"lines {line} and {game.line} play '{usual}' and '{guess}' after the same history"
            patterns += (score(guess, game.answer),)
    return None
