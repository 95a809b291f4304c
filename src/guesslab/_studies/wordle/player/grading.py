"""Read played games, and score them move by move against a reference player."""

import math
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from guesslab._base.errors import GuesslabError
from guesslab._checker.wordle import score
from guesslab._corpus.cells import uncommented
from guesslab._corpus.decoding import find_encoding, lines_of, pieces
from guesslab._corpus.words import normalise
from guesslab._studies.wordle.player.player import Wordle


class PlayedGame(NamedTuple):
    line: int
    answer: str
    guesses: list[str]


class MoveGrade(NamedTuple):
    turn: int
    guess: str
    pattern: str
    legal: bool
    could_win: bool
    candidates: int
    bits_expected: float
    bits_gained: float


def read_games(path: Path, answers: list[str], language: str | None) -> list[PlayedGame]:
    """A line is a game's guesses with the answer last, or `ANSWER: guesses` for a game that was lost."""
    try:
        lines = list(lines_of(pieces(path, find_encoding(path, None, language))))
    except GuesslabError as error:
        raise GuesslabError(f"{path}: {error}") from None
    games, known, length = list[PlayedGame](), set(answers), len(answers[0])
    for number, line in enumerate(lines, 1):
        text = normalise(uncommented(line), language)
        named, words = _split_game(text, length)
        if not (words or named):
            continue
        listed = known & {*words, named} - {"guess"} and (named or re.search(r"[,;|\t]", text.strip(',;\t "')))
        if not games and not listed and set(map(len, words)) != {length}:
            warnings.warn(f"{path}, line {number}: skipped as a title or header", stacklevel=2)
            continue
        answer = named or words[-1]
        if odd := [word for word in (*words, answer) if len(word) != length]:
            raise GuesslabError(f"{path}, line {number}: '{odd[0][:30]}' does not have {length} letters")
        if answer not in known:
            raise GuesslabError(
                f"{path}, line {number}: '{answer}' is not in the list of answers. Write a lost game as "
                f"`ANSWER: guess,guess,…`, or name another list with --answers"
            )
        if answer in words[:-1] or not words:
            raise GuesslabError(f"{path}, line {number}: the game {'goes on after it is won' if words else 'is empty'}")
        games.append(PlayedGame(number, answer, words))
    if not games:
        raise GuesslabError(f"{path}: holds no games")
    return games


def _split_game(text: str, length: int) -> tuple[str, list[str]]:
    """The answer that a lost game names, and the guesses. With `symbols: any` a word may hold a colon."""
    named = re.match(rf'[\s"]*([^\s,"]{{{length}}})[\s"]*:', text)
    words = re.findall(r'[^\s,;|"]+', text[named.end() :] if named else text)
    return named[1] if named else "", words


def grade_moves(player: Wordle, game: PlayedGame) -> Iterator[MoveGrade]:
    history, before = list[tuple[str, str]](), player.candidates()
    for turn, guess in enumerate(game.guesses, 1):
        legal, expected = player.is_legal(guess, history), player.information(guess, history)
        history.append((guess, score(guess, game.answer)))
        after = player.candidates(history)
        gained = math.log2(len(before) / len(after))
        yield MoveGrade(
            turn, guess, history[-1][1], legal, guess in before, len(before), round(expected, 6), round(gained, 6)
        )
        before = after


def tree_fault(games: list[PlayedGame]) -> str | None:
    """Why the games are not one strategy, if they are not."""
    choices: dict[tuple[str, ...], tuple[str, int]] = {}
    for game in games:
        patterns: tuple[str, ...] = ()
        for guess in game.guesses:
            usual, line = choices.setdefault(patterns, (guess, game.line))
            if usual != guess:
                return f"lines {line} and {game.line} play '{usual}' and '{guess}' after the same history"
            patterns += (score(guess, game.answer),)
    return None
