"""A log's games as rows, and their sum. The command and the pipeline differ only in the columns that they ask for."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from guesslab._base.wording import chance, counted, listed
from guesslab._framework.means import mean_and_error
from guesslab._studies.wordle.game import histories
from guesslab._studies.wordle.grading.logs import Log, PlayedGame
from guesslab._studies.wordle.rules import score
from guesslab._studies.wordle.session import Session
from guesslab._terminal.output import Progress

Row = dict[str, Any]
Columns = Callable[[Session, list[str], str], Iterable[Row]]  # further ones for each move of a game with this answer
_NOTES_SHOWN = 10


class GradedGame(NamedTuple):
    row: Row
    moves: list[Row]  # none in an invalid game


def against_reference(session: Session, guesses: list[str], answer: str) -> Iterator[Row]:
    game, depth = session.game, len(session.path(answer))
    for (turns, after), guess in zip(pairwise(histories(guesses, answer)), guesses, strict=True):
        before = game.at(turns)
        yield {
            "could_win": game.lists.numbers.get(guess, -1) in game.matrix.guess_of[before.members],
            "bits_expected": round(game.information(before, guess), 6),
            "bits_gained": round(math.log2(game.weight(before) / game.weight(game.at(after))), 6),
            "reference_depth": depth,
        }


def regrets(budget: int | None) -> Columns:
    return lambda session, guesses, answer: (
        {"regret": regret, "exact": exact} for regret, exact in session.grader.regrets(guesses, answer, budget)
    )


def reviews(budget: int | None) -> Columns:
    return lambda session, guesses, answer: (turn._asdict() for turn in session.grader.review(guesses, answer, budget))


def graded(
    session: Session, games: Sequence[PlayedGame], columns: Sequence[Columns], progress: Progress
) -> Iterator[GradedGame]:
    """Each game, in order."""
    # An answer outside the list takes a session of its own, so all its games are graded together, and first.
    outside = defaultdict[str, list[int]](list)
    for index, game in enumerate(games):
        if not game.fault and game.answer and game.answer not in session.answers:
            outside[game.answer].append(index)
    early: dict[int, GradedGame] = {}
    for answer, indexes in outside.items():
        progress(0, f"adding the answer {answer}")
        own = session.with_answer(answer)
        early |= {index: _grade(own, index + 1, games[index], columns) for index in indexes}
    for index, game in enumerate(games):
        progress(index / len(games), f"{index:,} of {counted(len(games), 'game')}")
        yield early.pop(index) if index in early else _grade(session, index + 1, game, columns)


def _grade(session: Session, number: int, played: PlayedGame, columns: Sequence[Columns]) -> GradedGame:
    cap, guesses, answer = session.settings.max_guesses, played.guesses, played.answer
    names: Row = {"game": number, "answer": answer, "id": played.id}
    row = names | {"line": played.line, "reason": played.fault, "solved": played.solved(cap)}
    row |= {"status": played.status(cap), "charged": played.charge(cap)}
    if played.fault or not answer:
        return GradedGame(row, [])
    moves: list[Row] = []
    for turns, after in pairwise(histories(guesses, answer)):
        position, (guess, pattern) = session.game.at(turns), after[-1]
        move = {"turn": len(after), "guess": guess, "pattern": pattern, "candidates": len(position.members)}
        moves.append(names | move | {"legal": session.game.allows(position, guess)})
    for further in columns:
        for move, more in zip(moves, further(session, guesses, answer), strict=True):
            move |= more
    row |= {"depth": len(guesses), "all_legal": all(move["legal"] for move in moves)}
    row |= {name: sum(move[name] for move in moves) for name in ("regret", "luck") if name in moves[0]}
    if "exact" in moves[0]:
        row["exact"] = all(move["exact"] for move in moves)
    if reference := moves[0].get("reference_depth"):
        row |= {"reference_depth": reference, "over_reference": len(guesses) - reference if row["solved"] else None}
    return GradedGame(row, moves)


class Tally:
    """Every game counts, or an agent that gave up on its hard games would seem to beat the optimum."""

    def __init__(self, max_guesses: int) -> None:
        self._cap = max_guesses
        self._regrets: list[list[float]] = []
        self.sums = Counter[str]()

    def add(self, game: GradedGame) -> None:
        row, moves = game
        self.sums.update(
            {row["status"]: 1},
            games=1,
            charged=row["charged"],
            reference_charged=min(row.get("reference_depth", 0), self._cap + 1),
            illegal_games=row.get("all_legal") is False,
            moves=len(moves),
            illegal_moves=sum(not move["legal"] for move in moves),
            inexact_moves=sum(move.get("exact") is False for move in moves),
        )
        if "regret" in row:
            self._regrets.append([move["regret"] for move in moves])

    def summary(self) -> Row:
        sums = self.sums
        regret, error = mean_and_error(self._regrets)
        return {
            **{name: sums[name] for name in ("games", "solved", "lost", "invalid")},
            "win_rate": sums["solved"] / sums["games"],
            "mean_regret": regret,
            "mean_regret_se": error,
            "mean_charged": sums["charged"] / sums["games"],
            **{name: sums[name] for name in ("moves", "illegal_moves", "inexact_moves")},
        }

    @property
    def win_rate_sentence(self) -> str:
        sums = self.sums
        return (
            f"Win rate {chance(sums['solved'] / sums['games'], 1)}. "
            f"{counted(sums['games'], 'game')}: {sums['solved']:,} "
            f"solved within {counted(self._cap, 'guess')}, {sums['lost']:,} lost, {sums['invalid']:,} invalid."
        )


def skipped_notes(log: Log) -> list[str]:
    notes = [f"line {number} is skipped as a title, header or comment: {text[:60]!r}" for number, text in log.skipped]
    return [*log.remarks, *_first_few(notes, "lines are skipped")]


def game_warnings(session: Session, games: Sequence[PlayedGame]) -> list[str]:
    notes = _first_few([game.fault for game in games if game.fault], "games are invalid; each game's row says why")
    added = sorted({game.answer for game in games if game.answer and not game.fault} - session.answers)
    if added:
        notes.append(f"these answers are not in the list, so each is added for its own games: {listed(added)}")
    return notes


def _first_few(notes: list[str], rest: str) -> list[str]:
    more = len(notes) - _NOTES_SHOWN
    return notes if more <= 1 else [*notes[:_NOTES_SHOWN], f"{more:,} more {rest}"]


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
