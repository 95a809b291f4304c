"""A user's strategy on every answer of one list in one mode, from each opener."""

from typing import Any

from guesslab._store.job import Job
from guesslab._studies.wordle.arms import PlayedArm, export
from guesslab._studies.wordle.game.game import MODES
from guesslab._studies.wordle.game.play import games_of, play_all
from guesslab._studies.wordle.game.user import user_chooser
from guesslab._studies.wordle.stored import load_game, read_opening
from guesslab._study.stored import save_tables
from guesslab._study.tables import stacked
from guesslab._usercode.loading import start_user_code
from guesslab._usercode.spec import StrategySpec


def run(job: Job, *, name: str, mode: str, max_guesses: int, openers: list[str], player: dict[str, Any]) -> None:
    game = load_game(job)
    spec = StrategySpec(**player)
    code = start_user_code(job, spec, f"strategy '{spec.name}'")
    parts = []
    for opener in openers:
        opening = () if opener == "auto" else read_opening(job, game.lists, opener)
        tree = play_all(game, MODES.index(mode), user_chooser(game, MODES.index(mode), code.load(job.seed)), opening)
        games = games_of(game, tree)
        arm = PlayedArm(name, mode, spec, game.lists.written(opening), 0, games, games)
        parts.append(export(job, game.lists, max_guesses, arm, game.total(tree)))
    save_tables(job, stacked(parts))
