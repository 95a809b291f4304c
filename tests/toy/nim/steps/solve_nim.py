import polars as pl

from guesslab._framework.tables import save_tables


def run(job, *, stones):
    take = [0]  # for each heap, a move that wins, or 0
    for heap in range(1, stones + 1):
        take.append(next((move for move in (1, 2, 3) if move <= heap and not take[heap - move]), 0))
    save_tables(job, {"nim_summary": pl.DataFrame({"heap": range(1, stones + 1), "take": take[1:]})})
