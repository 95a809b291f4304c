"""The built-in heuristics by name."""

from guesslab._studies.letters.game.frequency import Frequency
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.game.greedy import greedy
from guesslab._kit.trees.tree import Strategy

WITH_THRESHOLD = ("frequency-hits", "frequency")
HEURISTICS = (*WITH_THRESHOLD, "coverage", "entropy")


def heuristic(game: Game, name: str, threshold: int) -> Strategy:
    if name in WITH_THRESHOLD:
        return Frequency(game, threshold, hits_only=name == "frequency-hits")
    return greedy(game, name)
