"""The built-in strategies. Every run reads these records, so each function imports what it needs."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from guesslab._base.arrays import Array

OPTIMAL = "optimal"


class Record(NamedTuple):
    """A greedy strategy picks the guess whose classes cost least. The cost must be convex in a class's size."""

    name: str
    class_cost: "Callable[..., Array] | None"  # of the sizes 0, 1, 2, …; None where a search finds the tree
    only_largest: bool = False  # rather than the sum over all classes
    by_weight: str | None = None  # the field of `weighted.Splits` that scores weighted answers; None goes by size
    parameters: Mapping[str, Any] = {}  # the further arguments of `class_cost`, with their defaults


def _entropy(sizes: "Array") -> "Array":
    from guesslab._trees.entropy import entropy_weights

    return entropy_weights(int(sizes[-1]))


STRATEGIES = {
    record.name: record
    for record in (
        Record("entropy", _entropy, by_weight="entropy"),
        Record("expected-size", lambda sizes: sizes**2, by_weight="squares"),
        Record("minimax", lambda sizes: sizes, only_largest=True),
        Record("most-parts", lambda sizes: (sizes - 1).clip(0)),
        Record(OPTIMAL, None),
    )
}
GREEDY = tuple(name for name, record in STRATEGIES.items() if record.class_cost)
