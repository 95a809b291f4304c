"""Grade the games of a log, and sum it up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from guesslab._base.wording import counted, listed
from guesslab._checker.wordle import score
from guesslab._studies.wordle.logs.reading import Log, PlayedGame
from guesslab._studies.wordle.session import Session
from guesslab._terminal.progress import Progress

Grade = TypeVar("Grade")
_NOTES_SHOWN = 10


def graded(
    session: Session,
    games: Sequence[PlayedGame],
    grade: Callable[[Session, list[str], str], Grade],
    progress: Progress,
) -> Iterator[tuple[PlayedGame, Grade | None]]:
    """Each game in order, with what `grade` makes of its guesses and its answer. An invalid game has no grade."""
    # An answer outside the list takes a session of its own, so all its games are graded together, and first.
    outside = defaultdict[str, list[int]](list)
    for index, game in enumerate(games):
        if not game.fault and game.answer and game.answer not in session.answers:
            outside[game.answer].append(index)
    early: dict[int, Grade] = {}
    for answer, indexes in outside.items():
        progress(0, f"adding the answer {answer}")
        own = session.with_answer(answer)
        early |= {index: grade(own, games[index].guesses, answer) for index in indexes}
    for index, game in enumerate(games):
        progress(index / len(games), f"{index:,} of {counted(len(games), 'game')}")
        if game.fault or not game.answer:
            yield game, None
        else:
            yield game, early.pop(index) if index in early else grade(session, game.guesses, game.answer)


def skipped_notes(log: Log) -> list[str]:
    notes = [f"line {number} is skipped as a title, header or comment: {text[:60]!r}" for number, text in log.skipped]
    return _first_few(notes, "lines are skipped")


def game_warnings(session: Session, games: Sequence[PlayedGame]) -> list[str]:
    notes = _first_few([game.fault for game in games if game.fault], "games are invalid; each game's row says why")
    added = sorted({game.answer for game in games if game.answer and not game.fault} - session.answers)
    if added:
        notes.append(f"these answers are not in the list, so each is added for its own games: {listed(added)}")
    return notes


def _first_few(notes: list[str], rest: str) -> list[str]:
    more = len(notes) - _NOTES_SHOWN
    return notes if more <= 1 else [*notes[:_NOTES_SHOWN], f"{more:,} more {rest}"]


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
