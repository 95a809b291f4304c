"""Branch and bound for the fewest guesses in total, each answer's counted by its weight.

The cost of candidates of weight W is the minimum over guesses of W plus the costs of the classes that the
guess does not win. The method follows Alex Selby's; docs/wordle.md says what differs.
"""

from guesslab._base.arrays import Array
from guesslab._base.jit import as_bool, as_int, helper, inlined, kernel
from guesslab._base.lanes import LANES, first_lane, largest, load, spread, where_equal
from guesslab._kit.trees.memo import BEST_MOVE, IMPOSSIBLE, UNSETTLED, exhausted, recall, remember
from guesslab._studies.wordle.game.bounds import (
    BOUND,
    SETTLED,
    SIZE,
    START,
    Search,
    enter,
    key_of,
    rate,
    split,
    survey,
    tighten,
    weight_of,
)

ANY_GUESS = -1


@inlined
def next_guess(search: Search, level: int) -> tuple[int, int]:
    """Take the first guess with the highest merit that has not been tried. Its merit is 0 if none is left."""
    merits, tops = search.merits[level], search.block_tops[level]
    merit = block = 0
    for start in range(0, len(tops), LANES):
        top = largest(load(tops, start))
        if top > merit:
            merit, block = top, start + first_lane(where_equal(load(tops, start), spread(tops, top)))
    guess = block * LANES + first_lane(where_equal(load(merits, block * LANES), spread(merits, merit)))
    merits[guess] = 0
    tops[block] = largest(load(merits, block * LANES))
    return merit, guess


@helper
def _solve(search: Search, level: int, members: Array, left: int, budget: int, forced: int) -> tuple[int, int]:
    """The cost and best guess if the cost is below the budget; else maybe just a bound and UNSETTLED.

    There are at least two candidates and two guesses left. Guesses are tried in a fixed order and a
    later one must be strictly better, so the chosen guess does not depend on what the memo holds.
    """
    weight, classes = weight_of(search, members), search.classes[level]
    low, high = key_of(search, members, search.legal[level], left)
    known, top_merit, least = 0, search.scratch.most, IMPOSSIBLE
    if forced == ANY_GUESS:
        known, move = recall(search.memo, low, high)
        if not known:
            known, move = survey(search, level, members, left, low, high)
        if move != UNSETTLED or known >= budget or exhausted(search.meter):
            return known, move
        # A guess that tells nothing has the merit of the heaviest word, and can only take legal guesses away.
        # With two turns left, only a guess that tells all the words apart will do.
        floor = weight - 1 if left == 2 else search.board.weights[members[0]]
        if 3 * weight - budget > floor:
            floor, least = 3 * weight - budget, budget
        top_merit, _ = rate(search, level, members, floor, as_bool(False))
        for block in range(search.legal.shape[1]):
            search.block_tops[level, block] = largest(load(search.merits[level], block * LANES))
    best, best_guess = budget, UNSETTLED
    for _ in range(search.breadth):
        guess = forced
        if forced == ANY_GUESS:
            merit, guess = next_guess(search, level)
            if not merit or best <= max(known, 3 * weight - merit):
                break
        total, unsettled = split(search, level, members, guess, left, top_merit)
        total = tighten(search, level, guess, unsettled, left, total, best)
        for index in range(unsettled - 1, -1, -1):
            if total >= best or exhausted(search.meter):
                break
            if level == 0:
                search.news[0], search.news[1] = total, search.news[1] + classes[index, SIZE]
            if not classes[index, SETTLED]:
                rest = total - classes[index, BOUND]
                start = classes[index, START]
                part = search.grouped[level, start : start + classes[index, SIZE]]
                enter(search, level, guess, part)
                allowance = IMPOSSIBLE if best == IMPOSSIBLE else best - rest
                cost, _ = _solve(search, level + 1, part, left - 1, allowance, as_int(ANY_GUESS))
                total = max(total, rest + cost)
        total = min(total, IMPOSSIBLE)
        if exhausted(search.meter):
            return (known if forced == ANY_GUESS else total), UNSETTLED
        least = min(least, total)
        if total < best:
            best, best_guess = total, guess
        if forced != ANY_GUESS:
            return total, best_guess
    cost = max(least, known) if best_guess == UNSETTLED else best
    remember(search.memo, low, high, cost, best_guess)
    return cost, best_guess


@kernel
def solve(search: Search, members: Array, left: int, budget: int, forced: int) -> int:
    """Search from the legal guesses of level 0, and leave the best guess in the meter."""
    cost, search.meter[BEST_MOVE] = _solve(search, as_int(0), members, left, budget, forced)
    return cost
