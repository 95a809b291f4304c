"""`guesslab wordle grade`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from guesslab._base.wording import counted
from guesslab._cli.options import (
    Answers,
    Guesses,
    Language,
    Length,
    MaxGuesses,
    Mode,
    Opener,
    Strategy,
    Symbols,
    Threshold,
)
from guesslab._cli.output import note, print_csv

_GAME_COLUMNS = ("solved", "all_legal", "depth", "reference_depth", "over_reference")


def grade(
    file: Annotated[
        Path, Argument(help="A game a line: its guesses, the answer last. A lost game is ANSWER: guesses.")
    ],
    per: Annotated[Literal["move", "game"], Option(help="What one row of the output is.")] = "move",
    strategy: Strategy = "entropy",
    mode: Mode = "normal",
    opener: Opener = None,
    threshold: Threshold = 0,
    max_guesses: MaxGuesses = 6,
    answers: Answers = None,
    guesses: Guesses = None,
    length: Length = None,
    language: Language = None,
    symbols: Symbols = "letters",
) -> None:
    """Score played games, or a whole tree, against a reference strategy. Prints CSV."""
    settings = {key: value for key, value in locals().items() if key not in ("file", "per")}
    from guesslab._studies.wordle.player.grading import MoveGrade, grade_moves, read_games, tree_fault
    from guesslab._studies.wordle.player.player import Wordle

    player = Wordle(**settings)
    games = read_games(file, player.candidates(), language)
    rows: list[tuple[object, ...]] = []
    won, illegal = [], 0
    for number, game in enumerate(games, 1):
        moves, reference = list(grade_moves(player, game)), player.depth(game.answer)
        solved, legal = game.guesses[-1] == game.answer, all(move.legal for move in moves)
        verdict = (solved, legal, len(moves), reference, len(moves) - reference if solved else None)
        rows += [(number, game.answer, *move, *verdict) for move in (moves if per == "move" else [()])]
        won += [(len(moves), reference)] * solved
        illegal += not legal
    print_csv(("game", "answer", *(MoveGrade._fields if per == "move" else ()), *_GAME_COLUMNS), rows)
    note(
        f"{counted(len(games), 'game')}: {len(won):,} solved, {sum(depth > max_guesses for depth, _ in won):,} of "
        f"them over {max_guesses} guesses; {illegal:,} with an illegal guess. The solved games took "
        f"{sum(depth for depth, _ in won):,} guesses, and {strategy} takes {sum(other for _, other in won):,}."
    )
    if sorted(game.answer for game in games) == player.candidates():
        fault = tree_fault(games)
        note(f"They are not one tree: {fault}." if fault else "They form one tree over all answers.")
