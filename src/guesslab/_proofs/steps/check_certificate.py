"""Check a certificate against the word lists, and note beside each claim the bound that the file proves."""

import importlib
from collections.abc import Callable

import polars as pl

from guesslab._framework.tables import read_table, save_tables
from guesslab._proofs.certificate import RootClaim, check_certificate
from guesslab._proofs.rules import CertifiedGame
from guesslab._store.job import Job


def run(job: Job, *, table: str, modules: list[str]) -> None:
    proof = job.inputs["proof"]

    def game_of(length: int) -> CertifiedGame:
        certified_game: Callable[..., CertifiedGame] = importlib.import_module(modules[0]).certified_game
        if "corpus" in job.inputs:
            return certified_game(read_table(job.inputs["corpus"], "words")["word"].to_list(), length)
        return certified_game(
            *(read_table(job.inputs["matrix"], name)["word"].to_list() for name in ("answers", "guesses"))
        )

    checked: list[RootClaim] = []
    for file in proof.published:
        checked += check_certificate(proof.file(file), game_of, job.threads, job.progress)
        job.log(f"every row of {file} holds")
    bounds = pl.DataFrame(checked, {"length": int, "move": str, "at_least": int}, orient="row")
    claims = read_table(proof, "claims").join(bounds, ["length", "move"], "left", maintain_order="left")
    save_tables(
        job, {table: claims.select(pl.exclude("reason"), "reason").with_columns(pl.col("move").replace("", None))}
    )
