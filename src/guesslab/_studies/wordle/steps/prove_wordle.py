"""A certificate for the searched arms of one list, in normal mode."""

from guesslab._base.verdict import Verdict
from guesslab._engine.lists import Opening
from guesslab._engine.outcome import OpenerResult
from guesslab._framework.tables import Row, read_table
from guesslab._proofs.prover import prove
from guesslab._proofs.stored import NOT_PROVEN, save_certificate
from guesslab._store.job import Job
from guesslab._studies.wordle.certifying import goals_of, proof_game
from guesslab._studies.wordle.stored import WordleGames

_SEQUENCE = "a certificate cannot state a sequence of openers"


def run(job: Job, *, name: str, max_guesses: int) -> None:
    game = WordleGames(job).game({})
    table = read_table(job.inputs["optimum"], "wordle_optimal").select("opener", "total", "lower_bound", "status")
    results = [OpenerResult.of(*row) for row in table.iter_rows()]
    claims = []
    goals: dict[str, int] = {}
    for arm in read_table(job.inputs["optimum"], "wordle_summary").to_dicts():
        claim = {key: arm[key] for key in ("list", "mode", "opener", "auto", "total")} | {"length": game.lists.length}
        if Opening.of(arm["opener"]).is_sequence:
            claims.append(claim | {"reason": _SEQUENCE})
        elif not arm["total"] or not Verdict(arm["total"], arm["searched_lower_bound"]).settled:
            claims.append(claim | {"reason": NOT_PROVEN})
        else:
            own = goals_of([each for each in results if _belongs(each, arm)], len(game.lists.guesses))
            goals |= {move: max(goal, goals.get(move, 0)) for move, goal in own.items()}
            claims += [claim | {"move": move} for move in own]
    proofs = prove([(proof_game(game, max_guesses), goals)], job.threads, job.progress) if goals else []
    save_certificate(job, f"wordle.{name}", claims, proofs)


def _belongs(result: OpenerResult, arm: Row) -> bool:
    """A named opener may be better than all of the shortlist, and is then no part of the claim of `auto`."""
    if not arm["auto"]:
        return bool(result.opener == arm["opener"])
    return not result.opening.is_sequence and (result.lower_bound or arm["total"]) >= arm["total"]
