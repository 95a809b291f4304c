"""Branch and bound for the fewest guesses in total, each answer's counted by its weight.

The cost of candidates of weight W is the minimum over guesses of W plus the costs of the classes that the
guess does not win. The method follows Alex Selby's; docs/wordle.md says what differs.
"""

from math import sqrt

from guesslab._base.arrays import Array
from guesslab._base.jit import as_bool, as_int, inlined, kernel
from guesslab._base.lanes import LANES, first_lane, largest, load, spread, where_equal
from guesslab._studies.wordle.solver.bounds import (
    BOUND,
    SETTLED,
    SIZE,
    START,
    SearchState,
    borrow_ceilings,
    enter,
    key_of,
    rate,
    split,
    survey,
    tighten,
    weight_of,
)
from guesslab._studies.wordle.solver.trap import breaks_cap, trapped_words
from guesslab._trees.memo import IMPOSSIBLE, UNSETTLED, WORK, exhausted, recall, remember

ANY_GUESS = -1


@inlined
def next_guess(search: SearchState, level: int) -> tuple[int, int]:
    """Take the first guess with the highest merit that has not been tried. Its merit is 0 if none is left."""
    merits, tops = search.merits[level], search.block_tops[level]
    merit = block = 0
    for start in range(0, len(tops), LANES):
        top = largest(load(tops, start))
        if top > merit:
            merit = top
            block = start + first_lane(where_equal(load(tops, start), spread(tops, top)))
    guess = block * LANES + first_lane(where_equal(load(merits, block * LANES), spread(merits, merit)))
    merits[guess] = 0
    tops[block] = largest(load(merits, block * LANES))
    return merit, guess


@kernel
def solve(search: SearchState, level: int, members: Array, left: int, budget: int, forced: int) -> tuple[int, int]:
    """The cost and best guess if the cost is below the budget; else maybe just a bound and UNSETTLED.

    There are at least two candidates and two guesses left, and the level's legal guesses are set. Guesses
    are tried in a fixed order and a later one must be strictly better, so the chosen guess does not depend
    on what the memo holds.
    """
    weight = weight_of(search, members)
    classes = search.classes[level]
    low, high = key_of(search, members, search.legal[level], left)
    known = 0
    top_merit = search.scratch.most
    least = IMPOSSIBLE
    if forced == ANY_GUESS:
        known, move = recall(search.memo, low, high)
        if not known:
            known, move = survey(search, level, members, left, low, high)
        if move != UNSETTLED or known >= budget or exhausted(search.meter):
            return known, move
        # A guess that tells nothing has the merit of the heaviest word, and can only take legal guesses away.
        # With two turns left, only a guess that tells all the words apart will do.
        floor = weight - 1 if left == 2 else search.matrix.weights[members[0]]
        if 3 * weight - budget > floor:
            floor = 3 * weight - budget
            least = budget
        top_merit, _ = rate(search, level, members, floor, as_bool(False))
        for block in range(search.legal.shape[1]):
            search.block_tops[level, block] = largest(load(search.merits[level], block * LANES))
    # Supersets pay where many first guesses are held against one total.
    best = budget
    best_guess = UNSETTLED
    borrowing = forced != ANY_GUESS and budget < IMPOSSIBLE
    trapped = 0 if search.charging else trapped_words(search.trap, members)
    if forced != ANY_GUESS and breaks_cap(search.trap, trapped, forced, left):
        return IMPOSSIBLE, UNSETTLED
    tried = 0
    while tried < search.breadth:
        guess = forced
        if forced == ANY_GUESS:
            merit, guess = next_guess(search, level)
            if not merit or best <= max(known, 3 * weight - merit):
                break
            if breaks_cap(search.trap, trapped, guess, left):
                search.meter[WORK] += 8
                continue
        tried += 1
        total, unsettled = split(search, level, members, guess, left, top_merit)
        total = tighten(search, level, guess, unsettled, left, total, best, borrowing)
        # Each unit of a class's bound costs more than the last, so the first round asks every class for only a
        # share of what would refute the guess. The second asks each in turn for all of it.
        for sharing in range(1 if total < best < IMPOSSIBLE else 0, -1, -1):
            for index in range(unsettled - 1, -1, -1):
                if total >= best or exhausted(search.meter):
                    break
                start, size, bound = classes[index, START], classes[index, SIZE], classes[index, BOUND]
                if level == 0:
                    search.progress[0], search.progress[1] = total, size
                if classes[index, SETTLED]:
                    continue
                part = search.grouped[level, start : start + size]
                enter(search, level, guess, part)
                if borrowing:
                    borrow_ceilings(search, guess, part)
                needed = _share_of(best - total, classes, index) if sharing else best - total
                allowance = IMPOSSIBLE if best == IMPOSSIBLE else bound + needed
                cost, move = solve(search, level + 1, part, left - 1, allowance, as_int(ANY_GUESS))
                total += max(cost - bound, 0)
                classes[index, BOUND], classes[index, SETTLED] = max(cost, bound), move != UNSETTLED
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


@inlined
def _share_of(needed: int, classes: Array, index: int) -> int:
    """A class's part of what it and the larger open classes must add, by the roots of their sizes."""
    shares = 0.0
    for larger in range(index + 1):
        if not classes[larger, SETTLED]:
            shares += sqrt(classes[larger, SIZE])
    return min(needed, 1 + as_int(needed * sqrt(classes[index, SIZE]) / shares))


@kernel
def bound_guesses(search: SearchState, members: Array, left: int, guesses: Array, enough: int, bounds: Array) -> None:
    weight = weight_of(search, members)
    top = rate(search, as_int(0), members, as_int(0), as_bool(False))[0]
    for index, guess in enumerate(guesses):
        bounds[index] = 3 * weight - as_int(search.merits[0, guess])
        if bounds[index] <= enough:
            by_classes, _ = split(search, as_int(0), members, as_int(guess), left, top)
            bounds[index] = max(bounds[index], by_classes)
