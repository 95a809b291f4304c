"""The stored matrix as a game. Apart from wordle_inputs, which the steps without Numba read."""

import numpy as np

from guesslab._store.job import Job
from guesslab._studies.wordle.game.game import Game
from guesslab._studies.wordle.stored import lists_from_matrix


def load_game(job: Job) -> Game:
    matrix = job.inputs["matrix"]
    return Game(lists_from_matrix(matrix), np.load(matrix.file("patterns.npy"), mmap_mode="r"))
