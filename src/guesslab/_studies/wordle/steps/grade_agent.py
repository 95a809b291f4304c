"""Put an exact price on every move of one agent's games."""

from contextlib import nullcontext
from typing import Any

import polars as pl

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import counted
from guesslab._engine.study.stored import read_results
from guesslab._framework.means import mean_and_error
from guesslab._framework.tables import labelled, save_tables, source_name
from guesslab._store.job import Job
from guesslab._studies.wordle.config import Settings
from guesslab._studies.wordle.grading.games import Row, Tally, game_warnings, graded, reviews, skipped_notes
from guesslab._studies.wordle.grading.grader import Turn
from guesslab._studies.wordle.grading.log_lines import LineReader
from guesslab._studies.wordle.grading.log_records import Fields
from guesslab._studies.wordle.grading.logs import read_log
from guesslab._studies.wordle.session import Session
from guesslab._studies.wordle.stored import WordleGames
from guesslab._studies.wordle.words import Words

_MOVES = {"game": int, "answer": str, **Turn.__annotations__, "legal": bool, "id": str}
_GAMES = {"game": int, "line": int, "answer": str, "status": str, "reason": str, "guesses": int, "charged": int}
_GAMES |= {"regret": float, "luck": float, "all_legal": bool, "exact": bool, "id": str}
_TURNS = {"turn": int, "moves": int, "mean_regret": float, "mean_regret_se": float, "best_share": float, "exact": bool}
_FLOATS = dict.fromkeys(("mean_regret", "mean_regret_se"), pl.Float64)


def run(
    job: Job, *, name: str, list_name: str, settings: dict[str, Any], fields: list[str], budget: int | None
) -> None:
    session = _session(job, Settings(**settings))
    file = source_name(job.inputs["games"])
    path = job.inputs["games"].file(file)
    try:
        log = read_log(path, LineReader(session.lists, session.words.spelling), Fields(*fields))
    except GuesslabError as error:  # the stored copy's path would mean nothing to the user
        raise GuesslabError(str(error).replace(str(path), file)) from None
    for note in skipped_notes(log):
        job.log(note)
    for note in game_warnings(session, log.games):
        job.warn(f"agent '{name}': {note}")
    games = list(graded(session, log.games, [reviews(budget)], job.progress))
    tally = Tally(session.settings.max_guesses)
    for game in games:
        tally.add(game)
    if inexact := tally.sums["inexact_moves"]:
        job.warn(f"agent '{name}': the work ran out on {counted(inexact, 'move')}; a larger `budget` may settle them")
    job.log(tally.win_rate_sentence)
    longest = max(len(game.moves) for game in games)
    turns = [_turn_row([game.moves[turn] for game in games if len(game.moves) > turn]) for turn in range(longest)]
    tables = {
        "wordle_agents": pl.DataFrame([tally.summary()], schema_overrides=_FLOATS),
        "wordle_agent_games": pl.DataFrame([game.row | {"guesses": game.row.get("depth")} for game in games], _GAMES),
        "wordle_agent_moves": pl.DataFrame([move for game in games for move in game.moves], _MOVES),
        "wordle_agent_turns": pl.DataFrame(turns, _TURNS, orient="row"),
    }
    save_tables(job, labelled(tables, agent=name, list=list_name, mode=session.settings.mode))


def _turn_row(moves: list[Row]) -> tuple[object, ...]:
    best_share = sum(move["regret"] <= 0 for move in moves) / len(moves)
    regret, error = mean_and_error([[move["regret"]] for move in moves])
    return moves[0]["turn"], len(moves), regret, error, best_share, all(move["exact"] for move in moves)


def _session(job: Job, settings: Settings) -> Session:
    stored = WordleGames(job)
    game = stored.game({"mode": settings.mode})
    words = Words(game.lists, stored.counts("weights") if "weights" in stored.corpora else None, stored.spelling)
    openers = read_results(job.inputs["openers"])
    return Session(
        words,
        settings,
        game=game,
        threads=job.threads,
        progress=lambda: nullcontext(job.progress),
        # Never the user's cache, which is no part of the recipe. A list with an added answer is searched here.
        recall=lambda searched, terms, search: openers if searched is game else search(),
    )
