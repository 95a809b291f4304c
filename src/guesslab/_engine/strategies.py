"""The built-in strategies. Every run reads these records, so each function imports what it needs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from guesslab._base.arrays import Array

OPTIMAL = "optimal"
SMALLEST_CAP = "smallest-cap"


class GuessingStrategy(NamedTuple):
    """A greedy strategy picks the guess whose classes cost least. The cost must be convex in a class's size."""

    name: str
    class_cost: "Callable[[Array], Array] | None"  # of the sizes 0, 1, 2, …; None where a search finds the tree
    only_largest: bool = False  # rather than the sum over all classes
    by_weight: str | None = None  # the field of `splits.Splits` that scores weighted answers; None goes by size


def _entropy(sizes: "Array") -> "Array":
    from guesslab._trees.entropy import entropy_weights

    return entropy_weights(int(sizes[-1]))


STRATEGIES = {
    record.name: record
    for record in (
        GuessingStrategy("entropy", _entropy, by_weight="entropy"),
        GuessingStrategy("expected-size", lambda sizes: sizes**2, by_weight="squares"),
        GuessingStrategy("minimax", lambda sizes: sizes, only_largest=True),
        GuessingStrategy("most-parts", lambda sizes: (sizes - 1).clip(0)),
        GuessingStrategy(OPTIMAL, None),
        GuessingStrategy(SMALLEST_CAP, None),
    )
}
GREEDY = tuple(name for name, record in STRATEGIES.items() if record.class_cost)
