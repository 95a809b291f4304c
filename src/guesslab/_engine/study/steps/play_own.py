"""A user's strategy on every answer of one contest, from each opener."""

from typing import Any

from guesslab._engine.own import user_chooser
from guesslab._engine.study.stored import stored_games
from guesslab._engine.study.tables import PlayedArm, export_arm
from guesslab._framework.tables import save_tables, stacked
from guesslab._store.job import Job
from guesslab._usercode.loading import start_user_code
from guesslab._usercode.spec import StrategySpec


def run(
    job: Job,
    *,
    contest: dict[str, str],
    max_guesses: int | None,
    openers: list[str],
    player: dict[str, Any],
    modules: list[str],
) -> None:
    stored = stored_games(job, modules)
    game, reply = stored.game(contest), stored.plain_rules(contest).reply
    spec = StrategySpec(**player)
    code = start_user_code(job, spec, f"strategy '{spec.name}'")
    parts = []
    for opening in map(stored.opening, openers):
        tree = game.play_all(user_chooser(game, reply, code.load(job.seed)), opening)
        games = game.games_of(tree)
        parts.append(
            export_arm(stored, max_guesses, PlayedArm(contest, spec, opening, 0, games, games), game.total(tree))
        )
    save_tables(job, stacked(parts))
