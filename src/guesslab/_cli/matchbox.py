"""`guesslab menace box`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._store.lookup import find_artefact
from guesslab._store.workspace import Workspace
from guesslab._terminal.options import Directory


def box(
    experiment: str,
    board: Annotated[str, Argument(help="Nine of X, O and '.', row by row, such as X...O....")] = ".........",
    variant: Annotated[str | None, Option(help="As in menace_summary.csv. Default: the first.")] = None,
    trial: Annotated[int, Option(min=0, help="Counted from 0.")] = 0,
    directory: Directory = Path(),
) -> None:
    """Open one matchbox of a trained machine: its final beads, or values, on the board."""
    from guesslab._studies.menace.game.board import canonical, children, positions
    from guesslab._study.stored import read_table

    artefact, board = find_artefact(Workspace(directory), f"train_menace/{experiment}"), board.upper()
    if "call" in artefact.manifest["parameters"]:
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
    prefix = f"variant-{list(variants).index(name)}/boxes-"
    starts = [int(Path(file).stem.rpartition("-")[2]) for file in artefact.outputs if file.startswith(prefix)]
    table = read_table(artefact, f"{prefix}{max(start for start in starts if start <= trial)}")
    contents = {view[square]: amount for _, _, square, amount in table.filter(trial=trial, board=lid).iter_rows()}
    print(f"{artefact.id}, {name}, trial {trial}: {table.columns[-1]}")
    cells = [f"{round(contents[square], 3):,}" if square in contents else board[square] for square in range(9)]
    for row in range(3):
        print(*(cell.rjust(max(map(len, cells)) + 2) for cell in cells[3 * row : 3 * row + 3]))
