"""What takes all of an experiment's artefacts to settle."""

import polars as pl

from guesslab._study.tables import Tables


def finish(tables: Tables) -> Tables:
    """Each artefact tests its own best variant afresh. Only a test of the whole experiment's best is kept."""
    if "menace_best" not in tables:
        return tables
    highest = tables["menace_summary"].group_by("experiment").agg(selection_reward=pl.col("final_reward").max())
    best = tables["menace_best"].join(highest, on=highest.columns, how="semi", maintain_order="left")
    return tables | {"menace_best": best.unique("experiment", keep="first", maintain_order=True)}
