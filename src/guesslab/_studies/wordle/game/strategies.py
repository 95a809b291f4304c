"""The built-in strategies. Every run reads these records, so each function imports what it needs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from guesslab._base.arrays import Array


class Record(NamedTuple):
    """A greedy strategy picks the guess whose classes cost least. The cost must be convex in a class's size."""

    name: str
    label: str  # for readers
    class_cost: "Callable[[Array], Array] | None"  # of the sizes 0, 1, 2, …; None where a search finds the tree
    only_largest: bool = False  # rather than the sum over all classes
    by_weight: str | None = None  # the field of `weighted.Splits` that scores weighted answers; None goes by size


def _entropy(sizes: "Array") -> "Array":
    from guesslab._trees.entropy import entropy_weights

    return entropy_weights(int(sizes[-1]))


STRATEGIES = {
    record.name: record
    for record in (
        Record("entropy", "most information", _entropy, by_weight="entropy"),
        Record("expected-size", "fewest left on average", lambda sizes: sizes**2, by_weight="squares"),
        Record("minimax", "smallest worst case", lambda sizes: sizes, only_largest=True),
        Record("most-parts", "most patterns", lambda sizes: (sizes - 1).clip(0)),
        Record("optimal", "optimal", None),
    )
}
GREEDY = tuple(name for name, record in STRATEGIES.items() if record.class_cost)
