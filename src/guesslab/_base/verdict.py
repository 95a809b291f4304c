"""What a search has established. `_framework/claims.py` has the words for it."""

from dataclasses import dataclass
from enum import Enum, auto


class Kind(Enum):
    OPTIMUM = auto()  # no play at all does better
    BEST_OF_SEARCHED = auto()  # no play does better that starts with a move that was searched
    BEST_FOUND = auto()  # the work ran out
    IMPOSSIBLE = auto()  # no play at all keeps the rules
    IMPOSSIBLE_FOR_SEARCHED = auto()
    NONE_FOUND = auto()  # the work ran out


@dataclass(frozen=True)
class Verdict:
    total: int | None  # of the best tree found
    lower_bound: int | None  # on all that was searched; None if all of that is impossible
    searched: int = 1  # first moves, where the search takes them one at a time
    left_out: int = 0  # the first moves that it did not look at
    certified: bool = False  # a checked certificate gives this total as a lower bound

    @property
    def kind(self) -> Kind:
        if self.lower_bound is None:
            return Kind.IMPOSSIBLE_FOR_SEARCHED if self.left_out else Kind.IMPOSSIBLE
        if self.total is None:
            return Kind.NONE_FOUND
        if self.lower_bound < self.total:
            return Kind.BEST_FOUND
        return Kind.BEST_OF_SEARCHED if self.left_out else Kind.OPTIMUM

    @property
    def settled(self) -> bool:
        """Whether nothing is left open about the first moves that were searched."""
        return self.total == self.lower_bound

    @property
    def proven(self) -> bool:
        """Whether nothing is left open about the whole game."""
        return self.settled and not self.left_out
