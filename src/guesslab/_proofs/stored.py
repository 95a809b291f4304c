"""A certificate as an artefact."""

import polars as pl

from guesslab._framework.tables import Row, save_tables
from guesslab._proofs.prover import Proof, write_certificate
from guesslab._store.job import Job

NOT_PROVEN = "the search has not proven a total"


def save_certificate(job: Job, name: str, claims: list[Row], proofs: list[Proof]) -> None:
    """Each claim has a `length`, and either the `move` that was given to the prover or the `reason` why none was."""
    by_length = {len(proof.game.rules.words[0]): proof for proof in proofs}
    rows = []
    for claim in claims:
        reason = claim.get("reason") or by_length[claim["length"]].shortfall(claim["move"])
        rows.append(claim | {"move": claim.get("move"), "reason": reason})
    types = {"total": pl.Int64, "move": pl.String, "reason": pl.String}
    save_tables(job, {"claims": pl.DataFrame(rows, schema_overrides=types)})
    for length, proof in by_length.items():
        job.log(f"length {length}: {proof.size:,} rows")
    if any(proof.bounds for proof in proofs):
        write_certificate(job.path(f"proofs/{name}.csv.gz"), proofs)
