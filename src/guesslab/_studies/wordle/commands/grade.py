"""`guesslab wordle grade`."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from guesslab._base.wording import counted
from guesslab._studies.wordle.commands.options import GameOptions, PlayerOptions, more_work
from guesslab._studies.wordle.solver.shortlist import BUDGET
from guesslab._terminal.options import Budget
from guesslab._terminal.output import note, print_csv, rounded, warn
from guesslab._terminal.progress import showing_progress

if TYPE_CHECKING:
    from guesslab._studies.wordle.logs.reading import PlayedGame
    from guesslab._studies.wordle.session import Session

_MOVE_COLUMNS = ("turn", "guess", "pattern", "legal", "could_win", "candidates", "bits_expected", "bits_gained")
_GAME_COLUMNS = ("solved", "all_legal", "depth", "reference_depth", "over_reference")
_Row = dict[str, Any]


def grade(
    file: Annotated[Path, Argument(help="A log of games: text, a table or JSON.")],
    per: Annotated[Literal["move", "game"], Option(help="What one row of the output is.")] = "move",
    exact: Annotated[bool, Option("--exact", help="Add the regret: expected guesses lost to the best move.")] = False,
    answer_field: Annotated[str, Option(metavar="NAME", help="The field or column of the answer.")] = "answer",
    guesses_field: Annotated[str, Option(metavar="NAME", help="The field or column of the guesses.")] = "guesses",
    id_field: Annotated[str, Option(metavar="NAME", help="The field or column to carry into the rows.")] = "id",
    budget: Budget = BUDGET,
    *,
    player: PlayerOptions,
    game: GameOptions,
) -> None:
    """Score played games, or a whole tree, against a reference strategy. Prints CSV."""
    from guesslab._studies.wordle.logs.grading import game_warnings, graded, skipped_notes
    from guesslab._studies.wordle.logs.lines import LineReader
    from guesslab._studies.wordle.logs.reading import read_log
    from guesslab._studies.wordle.logs.records import Fields

    session = game.session(budget, **vars(player))
    words = LineReader(session.lists, session.words.spelling)
    log = read_log(file, words, Fields(answer_field, guesses_field, id_field))
    for line in skipped_notes(log):
        note(f"{file}: {line}")
    for line in game_warnings(session, log.games):
        warn(f"{file}: {line}")
    header = ["game", "answer"]
    header += [*_MOVE_COLUMNS, *_GAME_COLUMNS] if per == "move" else [*_GAME_COLUMNS, "status", "reason"]
    if exact:
        header += ["regret", "exact"]
    if any(played.id is not None for played in log.games):
        header.append("id")
    tally = _Tally()

    def rows() -> Iterator[_Row]:
        with showing_progress() as progress:
            grades = graded(session, log.games, partial(_grade, budget=budget if exact else None), progress)
            for number, (played, found) in enumerate(grades, 1):
                row, moves = found or ({}, [])
                row |= _outcome(played, row, game.max_guesses) | {"game": number}
                tally.add(row, moves)
                yield from [row | move for move in moves] if per == "move" else [row]

    print_csv(header, (rounded(map(row.get, header)) for row in rows()))
    _summarise(session, log.games, tally)


def _grade(session: "Session", guesses: list[str], answer: str, budget: int | None) -> tuple[_Row, list[_Row]]:
    """The game's row, and its moves' rows. Without a budget they have no regret."""
    from guesslab._studies.wordle.game.positions import histories

    positions = session.positions
    legality = session.legality(guesses, answer)
    moves: list[_Row] = []
    for (turns, after), legal in zip(pairwise(histories(guesses, answer)), legality, strict=True):
        before = positions.at(turns)
        guess, pattern = after[-1]
        move = {
            "turn": len(after),
            "guess": guess,
            "pattern": pattern,
            "legal": legal,
            "could_win": positions.numbers.get(guess, -1) in positions.game.matrix.guess_of[before.members],
            "candidates": len(before.members),
            "bits_expected": round(session.information(turns, guess), 6),
            "bits_gained": round(math.log2(positions.weight(before) / positions.weight(positions.at(after))), 6),
        }
        moves.append(move)
    row: _Row = {"all_legal": all(legality), "depth": len(guesses), "reference_depth": len(session.path(answer))}
    if budget is not None:
        for move, (regret, exact) in zip(moves, session.grader.regrets(guesses, answer, budget), strict=True):
            move |= {"regret": regret, "exact": exact}
        row |= {"regret": sum(move["regret"] for move in moves), "exact": all(move["exact"] for move in moves)}
    return row, moves


def _outcome(game: "PlayedGame", row: _Row, cap: int) -> _Row:
    solved = game.solved(cap)
    return {
        "answer": game.answer,
        "id": game.id,
        "solved": solved,
        "status": game.status(cap),
        "reason": game.fault,
        "over_reference": row["depth"] - row["reference_depth"] if solved else None,
    }


@dataclass
class _Tally:
    illegal_games: int = 0
    inexact_moves: int = 0
    reference_depths: list[int] = field(default_factory=list)
    regrets: list[float] = field(default_factory=list)

    def add(self, game: _Row, moves: list[_Row]) -> None:
        if moves:
            self.illegal_games += not game["all_legal"]
            self.reference_depths.append(game["reference_depth"])
            self.regrets += [move["regret"] for move in moves if "regret" in move]
            self.inexact_moves += sum(move.get("exact") is False for move in moves)


def _summarise(session: "Session", games: "list[PlayedGame]", tally: _Tally) -> None:
    """Every game counts, or an agent that gave up on its hard games would seem to beat the optimum."""
    from guesslab._studies.wordle.logs.grading import tree_fault, win_rate_sentence

    cap = session.settings.max_guesses
    charged = sum(game.charge(cap) for game in games) / len(games)
    reference = sum(min(depth, cap + 1) for depth in tally.reference_depths) / len(tally.reference_depths)
    answers = "the same answers" if len(tally.reference_depths) == len(games) else "the valid games' answers"
    note(f"{win_rate_sentence(games, cap)} {tally.illegal_games:,} with an illegal guess.")
    note(
        f"With {cap + 1} guesses for each game that was not solved, the mean is {charged:.3f}; "
        f"{session.settings.strategy} averages {reference:.3f} on {answers}."
    )
    if sorted(game.answer or "" for game in games) == session.lists.answers:
        fault = tree_fault(games)
        note(f"They are not one tree: {fault}." if fault else "They form one tree over all answers.")
    if tally.regrets:
        mean = sum(tally.regrets) / len(tally.regrets)
        note(f"The mean regret of {counted(len(tally.regrets), 'move')} is {mean:.4f}.")
    if tally.inexact_moves:
        warn(f"the regret of {counted(tally.inexact_moves, 'move')} is not exact; {more_work(session)} may settle it")
