"""Lower bounds on the cost of a position, and of a guess in it, that need no recursion.

A guess's merit is the weight of each class's heaviest member, plus its own weight if it is a candidate;
without weights, its number of classes plus one. The guess itself is won in one turn, at most one word of
each other class in two, and all the rest need three. So among candidates of weight W it costs at least
3W - merit. Legality and a cap only take strategies away, so that holds for them too.

A guess has no more merit in a subset: its classes there lie in distinct classes of the set, and a candidate
there is a candidate in the set. The legal guesses only shrink as well. So a position's top merit holds for
every later position, and a guess's merit among all the answers is its ceiling everywhere.
"""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.draws import mix
from guesslab._base.jit import as_bool, as_int, by_reference, helper, inlined
from guesslab._base.lanes import LANES, largest, load
from guesslab._engine.game import NO_FACT, Clues, ReplyMatrix
from guesslab._engine.shortcuts import Supersets, Trap, fact_of, narrowest
from guesslab._trees.counting import EFFORT, TICK, Scratch, classes_of, count_classes
from guesslab._trees.memo import IMPOSSIBLE, UNSETTLED, WORK, exhausted, recall, remember

# The columns that describe one class of the guess being tried.
START, SIZE, WEIGHT, BOUND, SETTLED = range(5)
# Up to this size a class is often settled by one of its own candidates, which is cheaper than its key.
_SMALL = 16
_LOOSEST = 4  # a superset more times the size of a class rules out too little


@by_reference
class SearchState(NamedTuple):
    """Arrays whose first axis is the level hold the state of one position on the current line of play."""

    matrix: ReplyMatrix  # with the answers heaviest first, an order that every set of members keeps
    weighted: bool
    legality: Clues
    charging: bool  # a game that breaks the cap costs one guess more than the cap, where it would be impossible
    breadth: int  # how many guesses are tried in a position; fewer than all give trees, and no bounds
    branches: int  # the most classes in which any guess leaves a game open; 0 where that would bound nothing
    scratch: Scratch
    supersets: Supersets
    trap: Trap
    memo: Array
    meter: Array
    progress: Array  # the first guess's bound so far, and the size of its class in hand
    slack: Array  # how much looser a cap the memo has seen already, if any
    glancing: Array  # whether to stop once the forced guess's classes are surveyed
    answer_keys: Array
    block_keys: Array
    turn_keys: Array
    by_reply: Array  # for a split: each class's size, which is zero between two of them, and its start
    by_member: Array  # and each member's reply, and its rank in its class; then the replies that occur
    legal: Array  # [level, block]
    tried: Array  # [block]: those of the legal guesses that are worth rating
    merits: Array  # [level, guess], of the guesses not yet tried
    block_tops: Array  # [level, block]: the highest of those merits
    grouped: Array  # [level, answer]: the candidates, sorted into the classes of the guess being tried
    classes: Array  # [level, class, column]


@helper
def key_of(search: SearchState, members: Array, legal: Array, left: int) -> tuple[int, int]:
    # No sensible line is longer than the number of candidates, so further guesses change nothing.
    turns = min(left, len(members))
    low, high = search.turn_keys[turns, 0], search.turn_keys[turns, 1]
    for member in members:
        low ^= search.answer_keys[np.uint32(member), 0]
        high ^= search.answer_keys[np.uint32(member), 1]
    if search.legality.probes.shape[1]:
        for block in range(len(legal)):
            low ^= as_int(mix(np.uint64(legal[block] ^ search.block_keys[0, block])))
            high ^= as_int(mix(np.uint64(legal[block] ^ search.block_keys[1, block])))
    return low, high


@inlined
def known_of(search: SearchState, size: int, left: int, low: int, high: int) -> tuple[int, int]:
    """What the memo knows of a position. Whatever it costs under a looser cap, it costs at least under this one."""
    cost, move = recall(search.memo, low, high)
    if not cost and search.slack[0] and left < size:
        own, looser = search.turn_keys[left], search.turn_keys[min(left + search.slack[0], size)]
        cost, _ = recall(search.memo, low ^ own[0] ^ looser[0], high ^ own[1] ^ looser[1])
    return cost, move


@inlined
def weight_of(search: SearchState, members: Array) -> int:
    weight = 0
    for member in members:
        weight += search.matrix.weights[np.uint32(member)]
    return weight


@helper
def rate(
    search: SearchState, level: int, members: Array, guesses: Array, floor: int, only_best: bool
) -> tuple[int, int]:
    """Fill in these guesses' merits above the floor, and return the top merit and its guess."""
    matrix, scratch = search.matrix, search.scratch
    for member in members:
        scratch.bonus[matrix.guess_of[member]] = matrix.weights[member]
    found = count_classes(matrix.replies, members, guesses, scratch, search.merits[level], floor, only_best)
    for member in members:
        scratch.bonus[matrix.guess_of[member]] = 0
    search.meter[WORK] += scratch.clock[EFFORT]
    scratch.clock[EFFORT] = 0
    return found


@inlined
def _best_candidate(search: SearchState, members: Array, weight: int, first: int) -> tuple[int, int]:
    """The top merit among the first candidates, and the first of them that has it."""
    best = 0
    best_guess = UNSETTLED
    for member in members[:first]:
        if weight + search.matrix.weights[member] <= best:
            break
        guess = as_int(search.matrix.guess_of[member])
        merit = classes_of(search.matrix.replies, members, guess, search.scratch) + search.matrix.weights[member]
        if merit > best:
            best, best_guess = merit, guess
    return best, best_guess


@inlined
def _meets_bound(search: SearchState, members: Array, guess: int, left: int) -> bool:
    """Whether a guess costs just 3W - merit: its classes are single words, or pairs with two turns to go."""
    if left == 2 and search.charging:  # all that it cannot win are charged just the third guess
        return True
    stamps, clock = search.scratch.stamps, search.scratch.clock
    once, twice = clock[TICK] + 1, clock[TICK] + 2
    clock[TICK] = twice
    for member in members:
        reply = search.matrix.replies[member, guess]
        if stamps[reply] == twice or (stamps[reply] == once and left == 2):
            return False
        stamps[reply] = twice if stamps[reply] == once else once
    return True


@inlined
def _beyond_three(search: SearchState, size: int, top_merit: int, left: int) -> int:
    """What candidates cost beyond 3W - merit: a turn multiplies those that can be won by at most the branches."""
    branches = min(top_merit, search.branches)
    if not branches or left < 3:
        return 0
    won = min(top_merit, 1 + search.branches)  # within two guesses
    cost = 0
    for _ in range(3, left + 1):
        won = 1 + branches * won
        if won >= size:
            return cost
        cost += size - won
    return cost if search.charging else IMPOSSIBLE


@helper
def survey(search: SearchState, level: int, members: Array, left: int, low: int, high: int) -> tuple[int, int]:
    """Bound a position by the top merit of any legal guess, and settle it if that guess meets the bound."""
    weight = weight_of(search, members)
    # No candidate is likely to settle a large set, so two of them only give the other guesses a floor.
    merit, move = _best_candidate(search, members, weight, len(members) if len(members) <= _SMALL else 2)
    # Only a candidate has more merit than the weight. With two turns left, a guess with less cannot win.
    if merit < weight:
        floor = weight - 1 if left == 2 and not search.charging else merit
        top, better = rate(search, level, members, search.legal[level], floor, as_bool(True))
        if better != UNSETTLED:
            merit, move = top, better
    if merit >= weight and len(members) > _SMALL:  # both searches may have stopped short of a better candidate
        top, better = _best_candidate(search, members, weight, len(members))
        if top > merit:
            merit, move = top, better
    cost = 3 * weight - merit
    if not _meets_bound(search, members, move, left):
        cost = IMPOSSIBLE if left == 2 and merit < weight else cost + _beyond_three(search, weight, merit, left)
        cost = min(cost, IMPOSSIBLE)
        move = as_int(UNSETTLED)
    remember(search.memo, low, high, cost, move)
    return cost, move


@helper
def split(search: SearchState, level: int, members: Array, guess: int, left: int, top_merit: int) -> tuple[int, int]:
    """Sort the candidates into a guess's classes and bound its cost by their weights alone.

    Returns the bound and the number of classes that are still open, which come first, largest first.
    """
    replies, weights = search.matrix.replies, search.matrix.weights
    classes, grouped = search.classes[level], search.grouped[level]
    sizes, starts = search.by_reply[0], search.by_reply[1]
    reply_of, rank_of, present = search.by_member[0], search.by_member[1], search.by_member[2]
    search.meter[WORK] += 32 + 4 * len(members)
    # Each reply is in a cache line of its own, so no branch may hold up their loading.
    for place in range(len(members)):
        reply_of[place] = replies[np.uint32(members[place]), np.uint32(guess)]
    count = np.uint64(0)
    for place in range(len(members)):
        present[count] = reply = reply_of[place]
        rank_of[place] = rank = sizes[reply]
        sizes[reply] = rank + 1
        count += np.uint64(rank == 0)
    end = 0
    for reply in present[:count]:
        starts[reply] = end
        end += sizes[reply]
    for place in range(len(members)):
        grouped[starts[reply_of[place]] + rank_of[place]] = members[place]
    total = unsettled = 0
    for reply in present[:count]:
        start, size = as_int(starts[reply]), as_int(sizes[reply])
        sizes[reply] = 0
        first = np.uint32(grouped[np.uint64(start)])
        weight = weight_of(search, grouped[start : start + size]) if search.weighted else size
        # With two turns for it, a class needs a guess that tells all its words apart, whose merit is its weight.
        if not search.charging and ((left == 2 and size > 1) or (left == 3 and weight > top_merit)):
            total = IMPOSSIBLE
        bound = 0 if search.matrix.guess_of[first] == guess else 2 * weight - weights[first]
        bound = max(bound, 3 * weight - top_merit) if size > 1 and left > 2 else bound
        if search.branches and size > 3 and left > 3:
            bound = max(bound, 3 * weight - top_merit + _beyond_three(search, size, top_merit, left - 1))
        total = min(total + weight + bound, IMPOSSIBLE)
        if size > 2 and left > 2:
            slot = unsettled
            while slot and classes[slot - 1, SIZE] < size:
                for column in range(SETTLED):
                    classes[slot, column] = classes[slot - 1, column]
                slot -= 1
            classes[slot, START], classes[slot, SIZE] = start, size
            classes[slot, WEIGHT], classes[slot, BOUND] = weight, bound
            classes[unsettled, SETTLED] = 0
            unsettled += 1
    return total, unsettled * (total < IMPOSSIBLE)


@inlined
def enter(search: SearchState, level: int, guess: int, members: Array) -> None:
    """Give the next level the legal guesses of one class of a guess."""
    clues = search.legality
    if clues.probes.shape[1]:
        above, legal = search.legal[level], search.legal[level + 1]
        for block in range(len(legal)):
            legal[block] = above[block]
        for slot in range(clues.probes.shape[1]):
            fact = fact_of(clues, guess, slot, members[0])
            if fact != NO_FACT:
                kept = clues.legal[fact]
                for block in range(len(legal)):
                    legal[block] &= kept[block]
        search.meter[WORK] += len(legal) // 2


@helper
def borrow_ceilings(search: SearchState, guess: int, members: Array) -> int:
    """Give one class of the first guess the ceilings of a superset, and return the highest.

    They hold for every position within the class. The last level is free to work in.
    """
    sets = search.supersets
    ceilings = search.scratch.block_ceilings
    level = len(search.legal) - 1
    high, low = narrowest(sets, guess, members[0])
    if sets.sizes[high, low] > _LOOSEST * len(members) or len(members) < _SMALL // 2:
        for block in range(len(ceilings)):
            ceilings[block] = search.scratch.most
        return search.scratch.most
    stored = sets.ceilings[high * (high + 1) // 2 + low]
    complete = True
    top = 0
    for block in range(len(ceilings)):
        entry = stored[block]
        complete &= entry > 0
        ceilings[block] = entry - 1
    if not complete:
        size = 0
        work = search.meter[WORK]
        effort = search.scratch.clock[EFFORT]
        for answer in range(sets.answers.shape[1]):
            search.grouped[level, size] = answer
            size += sets.answers[high, answer] & sets.answers[low, answer]
        for block in range(len(ceilings)):
            ceilings[block] = search.scratch.most
            search.legal[level, block] = sets.clues.legal[high, block] & sets.clues.legal[low, block]
        # A block far below the best is ruled out in any of these classes, whatever its exact merit.
        superset = search.grouped[level, :size]
        floor = (
            2 * classes_of(search.matrix.replies, superset, search.matrix.guess_of[superset[-1]], search.scratch) // 3
        )
        rate(search, level, superset, search.legal[level], floor, as_bool(False))
        for block in range(len(ceilings)):
            ceilings[block] = max(largest(load(search.merits[level], block * LANES)), floor)
            stored[block] = ceilings[block] + 1
        # This is not counted, or a result would depend on which thread came first.
        search.meter[WORK], search.scratch.clock[EFFORT] = work, effort
    for ceiling in ceilings:
        top = max(top, as_int(ceiling))
    return top


@helper
def tighten(
    search: SearchState, level: int, guess: int, unsettled: int, left: int, total: int, goal: int, borrowing: bool
) -> int:
    """Raise a guess's bound without recursion, by the memo and then by surveys, until it reaches the goal."""
    classes = search.classes[level]
    for surveying in range(2):
        for index in range(unsettled - 1, -1, -1):  # smallest first: they give the most for their cost
            if total >= goal or (level == 0 and surveying and exhausted(search.meter)):
                return total
            if classes[index, SETTLED]:
                continue
            start, size, weight = classes[index, START], classes[index, SIZE], classes[index, WEIGHT]
            members = search.grouped[level, start : start + size]
            search.meter[WORK] += 16 + size
            if size <= _SMALL and not surveying:
                merit, move = _best_candidate(search, members, weight, size)
                cost = 3 * weight - max(merit, weight)  # no other guess has more merit than the weight
                settled = merit >= weight and _meets_bound(search, members, move, left - 1)
            else:
                enter(search, level, guess, members)
                low, high = key_of(search, members, search.legal[level + 1], left - 1)
                cost, move = known_of(search, size, left - 1, low, high)
                if not cost:
                    if borrowing:
                        cost = 3 * weight - borrow_ceilings(search, guess, members)
                    if surveying:
                        cost, move = survey(search, level + 1, members, left - 1, low, high)
                settled = move != UNSETTLED
            total += max(cost - classes[index, BOUND], 0)
            classes[index, BOUND], classes[index, SETTLED] = max(cost, classes[index, BOUND]), settled
    return total
