"""One agent's tables."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from guesslab._studies.wordle.logs.reading import PlayedGame
from guesslab._studies.wordle.player.moves import Turn
from guesslab._study.means import mean_and_error
from guesslab._study.tables import Tables

_MOVES = {"game": int, "answer": str, **Turn.__annotations__, "legal": bool, "id": str}
_GAMES = {"game": int, "line": int, "answer": str, "status": str, "reason": str, "guesses": int, "charged": int}
_GAMES |= {"regret": float, "luck": float, "all_legal": bool, "exact": bool, "id": str}
_TURNS = {"turn": int, "moves": int, "mean_regret": float, "mean_regret_se": float, "best_share": float, "exact": bool}
_FLOATS = dict.fromkeys(("mean_regret", "mean_regret_se"), pl.Float64)


class Reviewed(NamedTuple):
    game: PlayedGame
    turns: Sequence[Turn] = ()  # none in an invalid game
    legal: Sequence[bool] = ()


def agent_tables(reviews: Sequence[Reviewed], max_guesses: int) -> Tables:
    moves = [
        (number, game.answer, *turn, allowed, game.id)
        for number, (game, turns, legal) in enumerate(reviews, 1)
        for turn, allowed in zip(turns, legal, strict=True)
    ]
    games = [_game_row(number, review, max_guesses) for number, review in enumerate(reviews, 1)]
    longest = max(len(review.turns) for review in reviews)
    turns = [_turn_row([r.turns[index] for r in reviews if len(r.turns) > index]) for index in range(longest)]
    return {
        "wordle_agents": pl.DataFrame([_summary(reviews, max_guesses)], schema_overrides=_FLOATS),
        "wordle_agent_games": pl.DataFrame(games, _GAMES),
        "wordle_agent_moves": pl.DataFrame(moves, _MOVES, orient="row"),
        "wordle_agent_turns": pl.DataFrame(turns, _TURNS, orient="row"),
    }


def _summary(reviews: Sequence[Reviewed], max_guesses: int) -> dict[str, object]:
    statuses = Counter(review.game.status(max_guesses) for review in reviews)
    regret, error = mean_and_error([[turn.regret for turn in review.turns] for review in reviews if review.turns])
    return {
        "games": len(reviews),
        **{status: statuses[status] for status in ("solved", "lost", "invalid")},
        "win_rate": statuses["solved"] / len(reviews),
        "mean_regret": regret,
        "mean_regret_se": error,
        "mean_charged": sum(review.game.charge(max_guesses) for review in reviews) / len(reviews),
        "moves": sum(len(review.turns) for review in reviews),
        "illegal_moves": sum(not legal for review in reviews for legal in review.legal),
        "inexact_moves": sum(not turn.exact for review in reviews for turn in review.turns),
    }


def _game_row(number: int, review: Reviewed, max_guesses: int) -> dict[str, object]:
    game, turns, legal = review
    row: dict[str, object] = {
        "game": number,
        "line": game.line,
        "answer": game.answer,
        "reason": game.fault,
        "id": game.id,
    }
    row |= {"status": game.status(max_guesses), "charged": game.charge(max_guesses)}
    if turns:
        row |= {"regret": sum(turn.regret for turn in turns), "luck": sum(turn.luck for turn in turns)}
        row |= {"guesses": len(turns), "all_legal": all(legal), "exact": all(turn.exact for turn in turns)}
    return row


def _turn_row(moves: Sequence[Turn]) -> tuple[object, ...]:
    best_share = sum(move.regret <= 0 for move in moves) / len(moves)
    regret, error = mean_and_error([[move.regret] for move in moves])
    return moves[0].turn, len(moves), regret, error, best_share, all(move.exact for move in moves)
