"""Branch and bound for the fewest guesses in total.

The cost of n candidates is the minimum over guesses of n plus the costs of the classes that the
guess does not win. A guess's merit is its number of classes, plus one if it is a candidate. A class
of m costs at least 2m - 1, so a guess costs at least 3n - merit. The method follows Alex Selby's;
docs/wordle.md says what differs.
"""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.draws import mix
from guesslab._base.jit import as_bool, as_int, helper, inlined, kernel
from guesslab._base.lanes import LANES, first_lane, load, spread, where_equal
from guesslab._kit.trees.memo import BEST_MOVE, IMPOSSIBLE, UNSETTLED, WORK, exhausted, recall, remember
from guesslab._studies.wordle.game.counting import Scratch, best_candidate, count_classes
from guesslab._studies.wordle.game.game import NORMAL, Board
from guesslab._studies.wordle.game.legality import restrict

ANY_GUESS = -1
# The columns that describe one class of the guess being tried.
START, SIZE, BOUND, SETTLED = range(4)
# Up to this size a class is usually settled by one of its own candidates, which is cheaper than its key.
_SMALL = 16


class Search(NamedTuple):
    """Arrays whose first axis is the level hold the state of one position on the current line of play."""

    board: Board
    mode: int
    scratch: Scratch
    memo: Array
    meter: Array
    answer_keys: Array
    block_keys: Array
    turn_keys: Array
    class_of_reply: Array
    legal: Array  # [level, block]
    merits: Array  # [level, guess]
    grouped: Array  # [level, answer]: the candidates, sorted into the classes of the guess being tried
    classes: Array  # [level, class, column]


@helper
def _key(search: Search, members: Array, legal: Array, left: int) -> tuple[int, int]:
    # No sensible line is longer than the number of candidates, so further guesses change nothing.
    turns = min(left, len(members))
    low, high = search.turn_keys[turns, 0], search.turn_keys[turns, 1]
    for member in members:
        low ^= search.answer_keys[member, 0]
        high ^= search.answer_keys[member, 1]
    if search.mode != NORMAL:
        for block in range(len(legal)):
            if legal[block]:
                low ^= as_int(mix(np.uint64(legal[block] ^ search.block_keys[block, 0])))
                high ^= as_int(mix(np.uint64(legal[block] ^ search.block_keys[block, 1])))
    return low, high


@inlined
def _by_candidates(size: int, classes: int, left: int) -> int:
    """The exact cost where the best candidate makes that many classes and settles it; else 0."""
    if classes == size:
        return 2 * size - 1
    return 2 * size if classes == size - 1 and left > 2 else 0


@helper
def _survey(search: Search, level: int, members: Array, left: int, low: int, high: int) -> tuple[int, int]:
    """Bound a position by the best merit of any legal guess, and settle it if that leaves no doubt."""
    size, legal = len(members), search.legal[level]
    classes, move = best_candidate(search.board, members, search.scratch)
    cost = _by_candidates(size, classes, left)
    if not cost:
        # With two guesses left, only a split into single words will do.
        floor = size - 1 if left == 2 else classes + 1
        if floor >= len(search.scratch.stamps):
            cost, move = IMPOSSIBLE, UNSETTLED
        else:
            search.meter[WORK] += size * len(legal)
            merit, move = count_classes(
                search.board.replies,
                members,
                legal,
                search.scratch,
                search.merits[level],
                floor,
                as_bool(True),
            )
            cost = 3 * size - merit
            if merit < size:
                cost, move = IMPOSSIBLE if left == 2 else cost, UNSETTLED
    remember(search.memo, low, high, cost, move)
    return cost, move


@helper
def _split(search: Search, level: int, members: Array, guess: int, left: int, top_merit: int) -> tuple[int, int]:
    """Sort the candidates into a guess's classes and bound its cost by their sizes alone.

    Returns the bound and the number of classes that are still open, which come first, largest first.
    """
    replies, classes, grouped = search.board.replies, search.classes[level], search.grouped[level]
    stamps, class_of_reply = search.scratch.stamps, search.class_of_reply
    search.scratch.clock[0] += 1
    tick, count, total = search.scratch.clock[0], 0, len(members)
    search.meter[WORK] += len(members)
    for member in members:
        reply = replies[member, guess]
        if stamps[reply] != tick:
            stamps[reply], class_of_reply[reply], classes[count, SIZE] = tick, count, 0
            count += 1
        classes[class_of_reply[reply], SIZE] += 1
        total -= search.board.guess_of[member] == guess
    end = 0
    for index in range(count):
        end += classes[index, SIZE]
        classes[index, START] = end
    for position in range(len(members) - 1, -1, -1):
        index = class_of_reply[replies[members[position], guess]]
        classes[index, START] -= 1
        grouped[classes[index, START]] = members[position]
    unsettled = 0
    for index in range(count):
        start, size = classes[index, START], classes[index, SIZE]
        if (left == 2 and size > 1) or (left == 3 and size > top_merit):
            return IMPOSSIBLE, 0
        # No guess has more merit in a class than the best guess has in the whole set.
        bound = max(2 * size - 1, 3 * size - top_merit)
        total += bound
        if size > 2:
            slot = unsettled
            while slot and classes[slot - 1, SIZE] < size:
                for column in range(SETTLED):
                    classes[slot, column] = classes[slot - 1, column]
                slot -= 1
            classes[slot, START], classes[slot, SIZE], classes[slot, BOUND] = start, size, bound
            classes[unsettled, SETTLED] = 0
            unsettled += 1
    return total, unsettled


@inlined
def _enter(search: Search, level: int, guess: int, members: Array) -> None:
    """Give the next level the legal guesses of one class of a guess."""
    if search.mode != NORMAL:
        board = search.board
        answer = board.letters[board.guess_of[members[0]]]
        restrict(board, search.mode, search.legal[level], board.letters[guess], answer, search.legal[level + 1])


@helper
def _tighten(search: Search, level: int, guess: int, unsettled: int, left: int, total: int, goal: int) -> int:
    """Raise a guess's bound without recursion, by the memo and then by surveys, until it reaches the goal."""
    classes = search.classes[level]
    for surveying in range(2):
        for index in range(unsettled - 1, -1, -1):  # smallest first: they give the most for their cost
            if total >= goal:
                return total
            if classes[index, SETTLED]:
                continue
            start, size = classes[index, START], classes[index, SIZE]
            members = search.grouped[level, start : start + size]
            if size <= _SMALL and not surveying:
                cost = _by_candidates(size, best_candidate(search.board, members, search.scratch)[0], left - 1)
                cost, settled = max(cost, 0 if cost else 2 * size), cost > 0
            else:
                _enter(search, level, guess, members)
                low, high = _key(search, members, search.legal[level + 1], left - 1)
                cost, move = recall(search.memo, low, high)
                if surveying and not cost:
                    cost, move = _survey(search, level + 1, members, left - 1, low, high)
                settled = move != UNSETTLED
            total += max(cost - classes[index, BOUND], 0)
            classes[index, BOUND], classes[index, SETTLED] = max(cost, classes[index, BOUND]), settled
    return total


@helper
def _rate_guesses(search: Search, level: int, members: Array, budget: int) -> int:
    """Fill in the merit of every legal guess that could come in under the budget; return the best."""
    board, merits = search.board, search.merits[level]
    search.meter[WORK] += len(members) * search.legal.shape[1]
    floor = max(3 * len(members) - budget - 1, 0)
    top, _ = count_classes(board.replies, members, search.legal[level], search.scratch, merits, floor, as_bool(False))
    for member in members:
        merits[board.guess_of[member]] += 1
        top = max(top, as_int(merits[board.guess_of[member]]))
    return max(top, floor + 1)


@helper
def _solve(search: Search, level: int, members: Array, left: int, budget: int, forced: int) -> tuple[int, int]:
    """The cost and best guess if the cost is below the budget; else maybe just a bound and UNSETTLED.

    There are at least two candidates and two guesses left. Guesses are tried in a fixed order and a
    later one must be strictly better, so the chosen guess does not depend on what the memo holds.
    """
    size, merits, classes = len(members), search.merits[level], search.classes[level]
    low, high = _key(search, members, search.legal[level], left)
    known, top_merit = 0, size + 1
    if forced == ANY_GUESS:
        known, move = recall(search.memo, low, high)
        if not known:
            known, move = _survey(search, level, members, left, low, high)
        if move != UNSETTLED or known >= budget:
            return known, move
        top_merit = _rate_guesses(search, level, members, budget)
    best, best_guess, least = budget, UNSETTLED, IMPOSSIBLE
    # A guess of merit 1 tells nothing, and can only take legal guesses away.
    for merit in range(top_merit, 1, -1):
        if forced == ANY_GUESS and 3 * size - merit >= best:
            least = min(least, 3 * size - merit)
            break
        for block in range(search.legal.shape[1]):
            mask = where_equal(load(merits, block * LANES), spread(merits, merit)) if forced == ANY_GUESS else 1
            while mask and best > known:
                guess = block * LANES + first_lane(mask) if forced == ANY_GUESS else forced
                mask &= mask - 1
                total, unsettled = _split(search, level, members, guess, left, top_merit)
                total = _tighten(search, level, guess, unsettled, left, total, best)
                for index in range(unsettled - 1, -1, -1):
                    if total >= best or exhausted(search.meter):
                        break
                    if not classes[index, SETTLED]:
                        rest = total - classes[index, BOUND]
                        start = classes[index, START]
                        part = search.grouped[level, start : start + classes[index, SIZE]]
                        _enter(search, level, guess, part)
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
