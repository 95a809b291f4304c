"""`guesslab wordle grade`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from guesslab._base.wording import counted
from guesslab._engine.outcome import BUDGET
from guesslab._studies.wordle.commands.options import GameOptions, PlayerOptions, more_work
from guesslab._terminal.options import Budget
from guesslab._terminal.output import note, print_csv, rounded, showing_progress, warn

if TYPE_CHECKING:
    from guesslab._studies.wordle.grading.games import Tally
    from guesslab._studies.wordle.grading.logs import PlayedGame
    from guesslab._studies.wordle.session import Session

_MOVE_COLUMNS = ("turn", "guess", "pattern", "legal", "could_win", "candidates", "bits_expected", "bits_gained")
_GAME_COLUMNS = ("solved", "all_legal", "depth", "reference_depth", "over_reference")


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
    from guesslab._studies.wordle.grading.games import (
        Tally,
        against_reference,
        game_warnings,
        graded,
        regrets,
        skipped_notes,
    )
    from guesslab._studies.wordle.grading.log_lines import LineReader
    from guesslab._studies.wordle.grading.log_records import Fields
    from guesslab._studies.wordle.grading.logs import read_log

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
    tally = Tally(game.max_guesses)

    def rows() -> Iterator[dict[str, Any]]:
        columns = [against_reference, regrets(budget)] if exact else [against_reference]
        with showing_progress() as progress:
            for each in graded(session, log.games, columns, progress):
                tally.add(each)
                yield from [each.row | move for move in each.moves] if per == "move" else [each.row]

    print_csv(header, (rounded(map(row.get, header)) for row in rows()))
    _summarise(session, log.games, tally)


def _summarise(session: "Session", games: "list[PlayedGame]", tally: "Tally") -> None:
    from guesslab._studies.wordle.grading.games import tree_fault

    sums, summary = tally.sums, tally.summary()
    reference = sums["reference_charged"] / (sums["games"] - sums["invalid"])
    answers = "the valid games' answers" if sums["invalid"] else "the same answers"
    note(f"{tally.win_rate_sentence} {sums['illegal_games']:,} with an illegal guess.")
    note(
        f"With {session.settings.max_guesses + 1} guesses for each game that was not solved, the mean is "
        f"{summary['mean_charged']:.3f}; {session.settings.strategy} averages {reference:.3f} on {answers}."
    )
    if sorted(game.answer or "" for game in games) == session.lists.answers:
        fault = tree_fault(games)
        note(f"They are not one tree: {fault}." if fault else "They form one tree over all answers.")
    if summary["mean_regret"] is not None:
        note(f"The mean regret of {counted(sums['moves'], 'move')} is {summary['mean_regret']:.4f}.")
    if sums["inexact_moves"]:
        warn(f"the regret of {counted(sums['inexact_moves'], 'move')} is not exact; {more_work(session)} may settle it")
