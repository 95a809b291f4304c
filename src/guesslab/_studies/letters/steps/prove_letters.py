"""A certificate for the fewest questions, for each word length of one corpus that the search has settled."""

import numpy as np

from guesslab._base.lanes import padded_rows
from guesslab._framework.tables import read_table
from guesslab._proofs.prover import ALL_PLAY, ProofGame, prove
from guesslab._proofs.stored import NOT_PROVEN, save_certificate
from guesslab._store.job import Job
from guesslab._studies.letters.game.game import LetterGame
from guesslab._studies.letters.rules import certified_game


def run(job: Job, *, corpus: str) -> None:
    words = read_table(job.inputs["corpus"], "words")["word"].to_list()
    lengths = read_table(job.inputs["optimum"], "letters_by_length").select("length", "total", "proven").to_dicts()
    games, claims = [], []
    for row in lengths:
        claim = {"corpus": corpus, "length": row["length"], "total": row["total"]}
        claims.append(claim | ({"move": ALL_PLAY} if row["proven"] else {"reason": NOT_PROVEN}))
        if row["proven"]:
            game = proof_game([word for word in words if len(word) == row["length"]])
            games.append((game, {ALL_PLAY: row["total"]}))
    save_certificate(job, f"letters.{corpus}", claims, prove(games, job.threads, job.progress))


def proof_game(words: list[str]) -> ProofGame:
    game = LetterGame(words, [1] * len(words))
    # The counting needs the highest two numbers of a lane for itself.
    replies = padded_rows(len(words), len(game.alphabet), np.min_scalar_type(game.replies.max() + 3))
    replies[:, : len(game.alphabet)] = game.replies
    return ProofGame(certified_game(words, len(words[0])), replies, None)
