"""What a certificate can say of a search of openers, and the game as the prover reads it."""

from collections.abc import Collection

from guesslab._engine.arranged import arranged
from guesslab._engine.game import Game
from guesslab._engine.outcome import OpenerResult, verdict_of
from guesslab._proofs.prover import ALL_PLAY, ProofGame
from guesslab._studies.wordle.rules import certified_game


def goals_of(results: Collection[OpenerResult], allowed: int) -> dict[str, int]:
    """One goal for all play if every opener was searched, and else one for each. There are none without a bound."""
    verdict = verdict_of(results, allowed)
    if verdict.lower_bound is None:
        return {}
    if not verdict.left_out:
        return {ALL_PLAY: verdict.lower_bound}
    return {
        result.opener: result.total if result.proven and result.total else verdict.lower_bound for result in results
    }


def proof_game(game: Game, cap: int) -> ProofGame:
    order = arranged(game)
    moves, words = order.lists
    return ProofGame(certified_game(words, moves), order.matrix.replies, cap)
