"""Whether a cap can be kept at all. That is far quicker to decide than what keeping it costs.

A core is a small set of answers that no guess tells apart. With three guesses left, a guess that leaves a core in one
class fails, whichever guesses are legal. Each class that proves too large for two guesses teaches one.
"""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.jit import as_bool, as_int, by_reference, helper, inlined, kernel
from guesslab._base.lanes import LANES, lane_count, largest, load, where_equal
from guesslab._engine.bounds import SIZE, START, SearchState, enter, key_of, rate, split, survey, weight_of
from guesslab._engine.game import Game
from guesslab._engine.search import ANY_GUESS, Searcher, next_guess
from guesslab._engine.shortcuts import breaks_cap, trapped_words
from guesslab._trees.memo import IMPOSSIBLE, LIMIT, UNSETTLED, WORK, exhausted, recall, remember

_CORE = 16  # the most answers in one
_CLASS = 64  # a core is sought among so many answers of a class
_LEARNING_FROM = 60  # candidates; a core of a smaller position is seldom met again
_CORE_BYTES = 2**26


@by_reference
class Lessons(NamedTuple):
    learnt: Array  # how many cores
    cores: Array  # [core, place]; a short one repeats its first answer
    whole: Array  # [core, block]: the guesses that leave it in one class
    blame: Array  # [answer]: grows whenever a class that holds it breaks the cap
    present: Array  # [answer]
    confused: Array  # [answer of a class, block]: the guesses that give it the reply of an answer in the core
    telling: Array  # [block]: the guesses that tell the core apart so far
    hopeful: Array  # [block]: the guesses of the position with three left that no core has struck out


@inlined
def _alike(replies: Array, first: int, second: int, block: int) -> int:
    width = replies.shape[1]
    start = block * LANES
    mask: int = where_equal(load(replies, first * width + start), load(replies, second * width + start))
    return mask


@helper
def _learn(search: SearchState, lessons: Lessons, members: Array) -> None:
    """Grow a core from the class, always by the answer that rules out the most guesses, and strike its guesses out."""
    replies, telling, confused = search.matrix.replies, lessons.telling, lessons.confused
    if lessons.learnt[0] == len(lessons.cores):
        return
    members = members[:_CLASS]
    core, whole = lessons.cores[lessons.learnt[0]], lessons.whole[lessons.learnt[0]]
    chosen = most = 0
    for index, member in enumerate(members):
        company = 0
        for other in members:
            for block in range(0, len(telling), 32):
                company += lane_count(_alike(replies, member, other, block)) ** 2
        if company > most:
            chosen, most = index, company
    for block in range(len(telling)):
        telling[block] = whole[block] = search.matrix.allowed[block]
        for index in range(len(members)):
            confused[index, block] = 0
    core.fill(members[chosen])
    taken = 0
    for place in range(min(_CORE, len(members))):
        search.meter[WORK] += len(members) * len(telling)
        answer = core[place] = members[chosen]
        taken |= 1 << chosen
        left_over = 0
        for block in range(len(telling)):
            telling[block] &= ~confused[chosen, block]
            whole[block] &= _alike(replies, core[0], answer, block)
            left_over |= telling[block]
        if not left_over:
            lessons.learnt[0] += 1
            for block in range(len(telling)):
                lessons.hopeful[block] &= ~whole[block]
            return
        most = -1
        for index, member in enumerate(members):
            ruled_out = 0
            for block in range(len(telling)):
                if telling[block]:
                    confused[index, block] |= _alike(replies, answer, member, block)
                    ruled_out += lane_count(confused[index, block] & telling[block])
            if ruled_out > most and not taken >> index & 1:
                chosen, most = index, ruled_out


@helper
def _strike_out(search: SearchState, lessons: Lessons, members: Array, guesses: Array) -> None:
    """Set `hopeful` to the guesses that part every core among the members."""
    for block in range(len(guesses)):
        lessons.hopeful[block] = guesses[block]
    if len(members) < _LEARNING_FROM:
        return
    for member in members:
        lessons.present[member] = True
    search.meter[WORK] += lessons.learnt[0]
    for core in range(lessons.learnt[0]):
        place = 0
        while place < _CORE and lessons.present[lessons.cores[core, place]]:
            place += 1
        if place == _CORE:
            search.meter[WORK] += len(guesses) // 8
            whole = lessons.whole[core]
            for block in range(len(guesses)):
                lessons.hopeful[block] &= ~whole[block]
    for member in members:
        lessons.present[member] = False


@inlined
def _take_most_blamed(search: SearchState, lessons: Lessons, level: int, count: int, left: int) -> tuple[int, int]:
    """Where the class lies that is likeliest to break the cap. The last of the `count` takes its place."""
    classes = search.classes[level]
    chosen, most = 0, -1.0
    for index in range(count):
        blame = 0.0
        for member in search.grouped[level, classes[index, START] : classes[index, START] + classes[index, SIZE]]:
            blame += lessons.blame[member]
        if search.legality.probes.shape[1] and left > 3:  # with few legal guesses small classes fail too, and sooner
            blame /= classes[index, SIZE] ** 3
        if blame > most:
            chosen, most = index, blame
    start, size = classes[chosen, START], classes[chosen, SIZE]
    classes[chosen, START], classes[chosen, SIZE] = classes[count - 1, START], classes[count - 1, SIZE]
    return start, start + size


@kernel
def suffices(search: SearchState, lessons: Lessons, level: int, members: Array, left: int, forced: int) -> bool:
    """Whether every candidate can be won, with at least two guesses left. False also if the work runs out."""
    guesses = search.legal[level]
    low, high = key_of(search, members, guesses, left)
    top_merit = search.scratch.most
    if forced == ANY_GUESS:
        if len(members) <= left:  # a candidate is always legal
            return True
        known, move = recall(search.memo, low, high)
        if not known and left == 2:
            known, move = survey(search, level, members, left, low, high)
        if move != UNSETTLED or known >= IMPOSSIBLE or exhausted(search.meter):
            return move != UNSETTLED
        if left == 3:
            _strike_out(search, lessons, members, guesses)
            guesses = lessons.hopeful
        floor = weight_of(search, members) - 1 if left == 2 else search.matrix.weights[members[0]]
        rate(search, level, members, guesses, floor, as_bool(False))
        for block in range(len(guesses)):
            search.block_tops[level, block] = largest(load(search.merits[level], block * LANES))
    trapped = trapped_words(search.trap, members)
    kept = False
    guess = forced
    while not kept:
        if forced == ANY_GUESS:
            merit, guess = next_guess(search, level)
            search.meter[WORK] += 8
            if not merit:
                break
            if left == 3 and not lessons.hopeful[guess // LANES] >> guess % LANES & 1:
                continue
        if not breaks_cap(search.trap, trapped, guess, left):
            bound, count = split(search, level, members, guess, left, top_merit)
            kept = bound < IMPOSSIBLE
            while kept and count:
                start, end = _take_most_blamed(search, lessons, level, count, left)
                part = search.grouped[level, start:end]
                count -= 1
                enter(search, level, guess, part)
                kept = suffices(search, lessons, level + 1, part, left - 1, as_int(ANY_GUESS))
                if not kept and (left > 3 or forced != ANY_GUESS):
                    for member in part:
                        lessons.blame[member] += 1 + 1024 // len(part)
                elif not kept and left == 3 and len(members) >= _LEARNING_FROM:
                    _learn(search, lessons, part)
        if forced != ANY_GUESS or exhausted(search.meter):
            return kept
    remember(search.memo, low, high, len(members) if kept else IMPOSSIBLE, guess if kept else UNSETTLED)
    return kept


class CapSearch(Searcher):
    """What it learns from one opener serves the next."""

    def __init__(self, game: Game, cap: int) -> None:
        super().__init__(game, longest=cap)
        answers, blocks = len(game.lists.answers), len(game.matrix.allowed)
        room = min(_CORE_BYTES // (8 * blocks), 16 * answers)
        self._lessons = Lessons(
            np.zeros(1, np.int64),
            np.zeros((room, _CORE), np.uint16),
            np.zeros((room, blocks), np.int64),
            np.ones(answers, np.int64),
            np.zeros(answers, bool),
            np.zeros((_CLASS, blocks), np.int64),
            np.zeros(blocks, np.int64),
            np.zeros(blocks, np.int64),
        )

    def keeps(self, opener: str, work: int) -> bool | None:
        """Whether some play from this opener wins every game within the cap. None if the work runs out."""
        game, search = self._game, self._search
        if self._longest < 2:
            return game.lists.answers == [opener]
        search.meter[LIMIT] = self.spent + work
        (forced,) = self._numbers([opener])
        kept = suffices(search, self._lessons, 0, self._enter(game.start), self._longest, forced)
        return None if not kept and self.spent > search.meter[LIMIT] else kept
