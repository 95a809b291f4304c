"""`guesslab menace`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.wording import chance
from guesslab._store.artefact import Artefact
from guesslab._store.lookup import find_artefact
from guesslab._store.workspace import Workspace
from guesslab._terminal.options import Directory, command_group

if TYPE_CHECKING:
    from guesslab._studies.menace.game.players import Policy

COMMANDS = command_group("Look inside trained MENACE machines.")


@COMMANDS.command()
def box(
    experiment: str,
    board: Annotated[str, Argument(help="Nine of X, O and '.', row by row, such as X...O....")] = ".........",
    variant: Annotated[str | None, Option(help="As in menace_summary.csv. Default: the first.")] = None,
    trial: Annotated[int, Option(min=0, help="Counted from 0.")] = 0,
    directory: Directory = Path(),
) -> None:
    """Open one matchbox of a trained machine: each move's beads or value, its chance, and whether it is best."""
    from guesslab._framework.tables import read_table
    from guesslab._studies.menace.game.board import canonical, children, positions
    from guesslab._studies.menace.game.players import best_squares

    artefact = find_artefact(Workspace(directory), f"train_menace/{experiment}")
    board = board.upper()
    if not any("/boxes-" in name for name in artefact.outputs):
        raise GuesslabError(f"the learner of {experiment} is a user's own, so its boxes cannot be opened")
    variants = {settings["variant"]: settings for settings in artefact.manifest["parameters"]["variants"]}
    name = variant or next(iter(variants))
    if name not in variants:
        raise GuesslabError(f"{experiment} has no variant '{name}'.{suggestion(name, variants)}")
    if variants[name]["learner"] == "random":
        raise GuesslabError(f"the learner of {experiment}, {name} is random, so it has no boxes")
    if trial >= variants[name]["trials"]:
        raise GuesslabError(f"--trial: the trials are numbered 0 to {variants[name]['trials'] - 1}")
    if board not in positions() or len(children(board)) < 2:
        raise GuesslabError(f"'{board}' has no box: it must be a legal position that leaves a choice of moves")
    shared = variants[name]["symmetry"] != "none"
    lid, view = canonical(board) if shared else (board, tuple(range(9)))
    folder = f"variant-{list(variants).index(name)}"
    prefix = f"{folder}/boxes-"
    starts = [int(Path(file).stem.rpartition("-")[2]) for file in artefact.outputs if file.startswith(prefix)]
    table = read_table(artefact, f"{prefix}{max(start for start in starts if start <= trial)}")
    contents = {view[square]: amount for _, _, square, amount in table.filter(trial=trial, board=lid).iter_rows()}
    chances = _chances(contents, variants[name])
    opponent = _opponent(artefact, folder, variants[name])
    best = best_squares(opponent, board) if opponent else []
    print(f"{artefact.id}, {name}, trial {trial}: {table.columns[-1]}, and the chance of each move")
    cells = [
        f"{round(contents[square], 3):,} ({chance(chances[square])})" if square in contents else board[square]
        for square in range(9)
    ]
    width = max(map(len, cells)) + 1
    for row in range(3):
        print(*(cells[at].rjust(width) + ("*" if at in best else " ") for at in range(3 * row, 3 * row + 3)))
    print(
        "* a best move against this opponent"
        if opponent
        else "No move is marked, since the opponent's play is not known exactly."
    )


def _chances(contents: dict[int, float], settings: dict[str, Any]) -> dict[int, float]:
    if settings["learner"] == "menace":
        return {square: beads / max(sum(contents.values()), 1) for square, beads in contents.items()}
    best = [square for square, value in contents.items() if value == max(contents.values())]
    exploring = settings["exploration"]
    return {square: exploring / len(contents) + (1 - exploring) * (square in best) / len(best) for square in contents}


def _opponent(artefact: Artefact, folder: str, settings: dict[str, Any]) -> "Policy | None":
    from fractions import Fraction

    from guesslab._framework.tables import read_table
    from guesslab._studies.menace.game.players import built_in_opponent

    if isinstance(settings["opponent"], str):
        return built_in_opponent(settings["opponent"], settings["noise"])
    policy: Policy = {}
    if f"{folder}/opponent.parquet" in artefact.outputs:
        for board, square, fraction in read_table(artefact, f"{folder}/opponent").iter_rows():
            policy.setdefault(board, {})[int(square)] = Fraction(fraction)
    return policy or None
