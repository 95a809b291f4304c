"""The built-in strategies. Every run reads these records, so each function imports what it needs."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from guesslab._studies.letters.game.game import LetterGame, PlainPlay
    from guesslab._trees.tree import Strategy

# What a search minimises, by the name of its column: questions, misses or lost words.
Aim = Literal["total", "misses", "lost"]


class LetterStrategy(NamedTuple):
    name: str
    player: "Callable[[LetterGame], Strategy] | None"  # None where a search finds the tree
    has_threshold: bool = False  # then the strategy marks its `idle` questions, which the heuristic skips
    aim: Aim | None = None  # of a search


def _by_frequency(game: "LetterGame", *, hits_only: bool) -> "Strategy":
    from guesslab._studies.letters.game.players import Frequency

    return Frequency(game, hits_only)


def _by_split(game: "LetterGame", *, score: str) -> "Strategy":
    from guesslab._studies.letters.game.players import greedy

    return greedy(game, score)


STRATEGIES = {
    record.name: record
    for record in (
        LetterStrategy("frequency-hits", partial(_by_frequency, hits_only=True), True),
        LetterStrategy("frequency", partial(_by_frequency, hits_only=False), True),
        LetterStrategy("coverage", partial(_by_split, score="coverage")),
        LetterStrategy("entropy", partial(_by_split, score="entropy")),
        LetterStrategy("optimal", None, aim="total"),
        LetterStrategy("fewest-misses", None, aim="misses"),
        LetterStrategy("fewest-losses", None, aim="lost"),
    )
}
HEURISTICS = tuple(name for name, record in STRATEGIES.items() if record.player)


def play_heuristic(game: "LetterGame", name: str) -> "PlainPlay":
    from guesslab._studies.letters.game.game import PlainPlay

    record = STRATEGIES[name]
    assert record.player, f"a search finds the tree of {name}"
    strategy: Any = record.player(game)
    tree = game.play_all(strategy)
    return PlainPlay(tree, strategy.idle) if record.has_threshold else PlainPlay.with_nothing_to_skip(tree)
