"""`guesslab wordle grade`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from guesslab._base.wording import counted
from guesslab._studies.wordle.player.budget import BUDGET
from guesslab._terminal.options import (
    Answers,
    Budget,
    Guesses,
    Language,
    Length,
    MaxGuesses,
    Mode,
    Opener,
    Strategy,
    Symbols,
    Threshold,
    Weights,
)
from guesslab._terminal.output import note, print_csv, rounded, warn

if TYPE_CHECKING:
    from guesslab._studies.wordle.player.engine import Engine
    from guesslab._studies.wordle.player.transcripts import PlayedGame

_GAME_COLUMNS = ("solved", "all_legal", "depth", "reference_depth", "over_reference")
_Row = dict[str, Any]


def grade(
    file: Annotated[
        Path,
        Argument(help="A game a line: JSON, or its guesses with the answer last. A lost game is ANSWER: guesses."),
    ],
    per: Annotated[Literal["move", "game"], Option(help="What one row of the output is.")] = "move",
    exact: Annotated[bool, Option("--exact", help="Add the regret: expected guesses lost to the best move.")] = False,
    answer_field: Annotated[str, Option(metavar="NAME", help="The JSON field that holds the answer.")] = "answer",
    guesses_field: Annotated[str, Option(metavar="NAME", help="The JSON field that holds the guesses.")] = "guesses",
    strategy: Strategy = "entropy",
    mode: Mode = "normal",
    opener: Opener = None,
    threshold: Threshold = 0,
    max_guesses: MaxGuesses = 6,
    budget: Budget = BUDGET,
    answers: Answers = None,
    guesses: Guesses = None,
    weights: Weights = None,
    length: Length = None,
    language: Language = None,
    symbols: Symbols = "letters",
) -> None:
    """Score played games, or a whole tree, against a reference strategy. Prints CSV."""
    own = ("file", "per", "exact", "answer_field", "guesses_field", "budget")
    settings = {key: value for key, value in locals().items() if key not in (*own, "own")}
    from guesslab._studies.wordle.player.grading import MoveGrade, fault_notes
    from guesslab._studies.wordle.player.player import engine_of
    from guesslab._studies.wordle.player.transcripts import Transcripts

    engine = engine_of(**settings)
    games = Transcripts(engine.answers, engine.spelling, answer_field, guesses_field).read(file)
    for fault in fault_notes(games):
        warn(f"{file}: {fault}")
    graded = [_graded(engine, number, game, budget if exact else None) for number, game in enumerate(games, 1)]
    verdicts, moves = [verdict for verdict, _ in graded], [move for _, played in graded for move in played]
    columns = (*MoveGrade._fields, *_GAME_COLUMNS) if per == "move" else (*_GAME_COLUMNS, "status", "reason")
    header = ("game", "answer", *columns, *("regret", "exact") * exact)
    print_csv(header, (rounded(map(row.get, header)) for row in (moves if per == "move" else verdicts)))
    _summarise(engine, games, verdicts)
    if exact:
        _summarise_regrets(moves)


def _graded(engine: "Engine", number: int, game: "PlayedGame", budget: int | None) -> tuple[_Row, list[_Row]]:
    """The game's row, and its moves' rows. Without a budget they have no regret."""
    from guesslab._studies.wordle.player.grading import grade_moves

    row: _Row = {"game": number, "answer": game.answer, "status": game.status(engine.settings.max_guesses)}
    if game.fault or not game.answer:
        return row | {"solved": False, "reason": f"line {game.line}: {game.fault}"}, []
    grades = list(grade_moves(engine.positions, game.guesses, game.answer))
    solved, depth, reference = game.guesses[-1] == game.answer, len(grades), len(engine.strategy.path(game.answer))
    verdict = (solved, all(move.legal for move in grades), depth, reference, depth - reference if solved else None)
    row |= zip(_GAME_COLUMNS, verdict, strict=True)
    moves = [row | move._asdict() for move in grades]
    if budget is not None:
        regrets = engine.grader.regrets(game.guesses, game.answer, budget)
        for move, (regret, exact) in zip(moves, regrets, strict=True):
            move |= {"regret": regret, "exact": exact}
        row |= {"regret": sum(regret for regret, _ in regrets), "exact": all(exact for _, exact in regrets)}
    return row, moves


def _summarise(engine: "Engine", games: "list[PlayedGame]", verdicts: list[_Row]) -> None:
    """Every game counts, or an agent that gave up on its hard games would seem to beat the optimum."""
    from guesslab._studies.wordle.player.grading import tree_fault, win_rate_sentence

    cap, strategy = engine.settings.max_guesses, engine.settings.strategy
    charged = sum(game.charge(cap) for game in games) / len(games)
    depths = [min(len(engine.strategy.path(game.answer)), cap + 1) for game in games if game.answer]
    illegal = sum(verdict.get("all_legal") is False for verdict in verdicts)
    note(f"{win_rate_sentence(games, cap)} {illegal:,} with an illegal guess.")
    note(
        f"With {cap + 1} guesses for each game that was not solved, the mean is {charged:.3f}; "
        f"{strategy} averages {sum(depths) / len(depths):.3f} on the same answers."
    )
    if sorted(game.answer or "" for game in games) == engine.lists.answers:
        fault = tree_fault(games)
        note(f"They are not one tree: {fault}." if fault else "They form one tree over all answers.")


def _summarise_regrets(moves: list[_Row]) -> None:
    note(f"The mean regret of {counted(len(moves), 'move')} is {sum(m['regret'] for m in moves) / len(moves):.4f}.")
    if inexact := sum(not move["exact"] for move in moves):
        warn(f"the work ran out on {counted(inexact, 'move')}; a larger --budget may settle them")
