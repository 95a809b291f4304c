"""The built-in strategies. Every run reads these records, so each function imports what it needs."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from guesslab._studies.letters.game.game import Game
    from guesslab._trees.tree import Strategy

# What a search minimises, by the name of its column: questions, misses or lost words.
Aim = Literal["total", "misses", "lost"]


class Record(NamedTuple):
    name: str
    label: str  # for readers
    player: "Callable[[Game, int], Strategy] | None"  # from a game and a threshold; None where a search finds the tree
    has_threshold: bool = False
    aim: Aim | None = None  # of a search


def _by_frequency(game: "Game", threshold: int, *, hits_only: bool) -> "Strategy":
    from guesslab._studies.letters.game.frequency import Frequency

    return Frequency(game, threshold, hits_only)


def _by_split(game: "Game", threshold: int, *, score: str) -> "Strategy":
    from guesslab._studies.letters.game.greedy import greedy

    return greedy(game, score)


STRATEGIES = {
    record.name: record
    for record in (
        Record("frequency-hits", "letter frequency, hits only", partial(_by_frequency, hits_only=True), True),
        Record("frequency", "letter frequency", partial(_by_frequency, hits_only=False), True),
        Record("coverage", "likeliest letter", partial(_by_split, score="coverage")),
        Record("entropy", "most information", partial(_by_split, score="entropy")),
        Record("optimal", "fewest questions", None, aim="total"),
        Record("fewest-misses", "fewest misses", None, aim="misses"),
        Record("fewest-losses", "fewest losses", None, aim="lost"),
    )
}
HEURISTICS = tuple(name for name, record in STRATEGIES.items() if record.player)


def heuristic(game: "Game", name: str, threshold: int) -> "Strategy":
    player = STRATEGIES[name].player
    assert player, f"a search finds the tree of {name}"
    return player(game, threshold)
