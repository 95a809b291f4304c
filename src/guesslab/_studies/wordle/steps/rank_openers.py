"""Statistics of every allowed word as a first guess."""

import polars as pl

from guesslab._store.job import Job
from guesslab._studies.wordle.game.openers import rank_openers
from guesslab._studies.wordle.stored import load_game
from guesslab._study.stored import save_tables
from guesslab._study.tables import digest, labelled


def run(job: Job, *, name: str) -> None:
    game = load_game(job)
    ranked = rank_openers(game)
    columns = {
        "word": pl.Series(game.lists.guesses).gather(ranked.guess),
        "entropy": ranked.entropy.round(10),
        "buckets": ranked.classes,
        "min": ranked.smallest,
        "mean": len(game.lists.answers) / ranked.classes,
        "max": ranked.largest,
    }
    table = pl.DataFrame(columns).with_row_index("rank", 1)
    answers, guesses = game.lists.answers, game.lists.guesses
    sizes = {"answers": len(answers), "guesses": len(guesses), "length": game.lists.length}
    weights = [str(weight) for weight in game.lists.weights or []]
    lists = pl.DataFrame([sizes | {"digest": digest([*answers, "", *guesses, *weights]), "weight": game.lists.weight}])
    save_tables(job, labelled({"wordle_openers": table, "wordle_lists": lists}, list=name))
