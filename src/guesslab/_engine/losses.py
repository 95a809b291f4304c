"""Branch and bound for the least weight of candidates that a number of guesses must leave unsolved.

With two guesses left, the first is followed by the heaviest word of each class, so the best merit says it all.
No guess has more merit in a class than the best has in the whole set, which bounds the loss with three left.
"""

from guesslab._base.arrays import Array
from guesslab._base.jit import as_bool, as_int, helper, kernel
from guesslab._base.lanes import LANES, largest, load
from guesslab._engine.bounds import (
    SIZE,
    START,
    WEIGHT,
    SearchState,
    enter,
    key_of,
    rate,
    split,
    weight_of,
)
from guesslab._engine.game import Position
from guesslab._engine.search import Searcher, next_guess
from guesslab._trees.counting import EFFORT, count_classes
from guesslab._trees.memo import BEST_MOVE, LIMIT, UNLIMITED, UNSETTLED, WORK, exhausted, recall, remember


class LossSearch(Searcher):
    def least_loss(self, position: Position, left: int, work: int) -> tuple[int, int, bool]:
        """The weight lost, a guess that holds it to that, and whether no play loses less. 0 < left < len(members)."""
        search = self._search
        members = self._enter(position)
        search.meter[LIMIT] = self.spent + work
        # Most positions can be won for sure, which is far cheaper to find than each poor guess's exact loss.
        for limit in (1, int(search.matrix.weights[members].sum())):
            lost = 0 if self._stopped else _least_loss(search, members, left, limit)
            if not lost:
                break
        if self._stopped:
            raise KeyboardInterrupt
        exact = not lost or left <= 2 or self.spent <= search.meter[LIMIT]
        return lost, int(self._order.guesses[search.meter[BEST_MOVE]]), bool(exact)


@helper
def _lost_in_two(search: SearchState, level: int, members: Array, weight: int, limit: int) -> tuple[int, int]:
    """Merits without a candidate's bonus: the guess that wins at once is its class's heaviest word."""
    replies = search.matrix.replies
    scratch = search.scratch
    floor = max(weight - limit, 0)
    won, guess = count_classes(
        replies, members, search.legal[level], scratch, search.merits[level], floor, as_bool(True)
    )
    search.meter[WORK] += scratch.clock[EFFORT]
    scratch.clock[EFFORT] = 0
    return weight - won, guess


@helper
def _lost(search: SearchState, level: int, members: Array, left: int, limit: int) -> tuple[int, int]:
    """The loss and its guess if the loss is below the limit; else maybe just a bound and UNSETTLED.

    Once the work has run out each position tries one guess only, so a loss below the limit can still be reached.
    """
    weight = weight_of(search, members)
    heaviest = search.matrix.weights[members[0]]
    classes = search.classes[level]
    if left == 1:
        return weight - heaviest, as_int(search.matrix.guess_of[members[0]])
    low, high = key_of(search, members, search.legal[level], left)
    known, best_guess = recall(search.memo, low, high)
    if best_guess != UNSETTLED or known >= limit:
        return known, best_guess
    if left == 2:
        best, best_guess = _lost_in_two(search, level, members, weight, limit)
        remember(search.memo, low, high, best, best_guess)
        return best, best_guess
    top, _ = rate(search, level, members, search.legal[level], heaviest, as_bool(False))
    for block in range(search.legal.shape[1]):
        search.block_tops[level, block] = largest(load(search.merits[level], block * LANES))
    best = limit
    reach = top if left == 3 else weight  # the most that can be won in one class
    while best > known:
        merit, guess = next_guess(search, level)
        if not merit:
            break
        _, large = split(search, level, members, guess, as_int(UNLIMITED), top)
        loss = 0
        for index in range(large):
            loss += max(classes[index, WEIGHT] - reach, 0)
        for index in range(large):
            start, size = classes[index, START], classes[index, SIZE]
            if loss >= best or size < left:
                break
            part = search.grouped[level, start : start + size]
            enter(search, level, guess, part)
            others = loss - max(classes[index, WEIGHT] - reach, 0)
            loss = others + _lost(search, level + 1, part, left - 1, best - others)[0]
        if loss < best:
            best, best_guess = loss, guess
        if exhausted(search.meter):
            return best, best_guess
    remember(search.memo, low, high, best, best_guess)
    return best, best_guess


@kernel
def _least_loss(search: SearchState, members: Array, left: int, limit: int) -> int:
    lost, search.meter[BEST_MOVE] = _lost(search, as_int(0), members, left, limit)
    return lost
