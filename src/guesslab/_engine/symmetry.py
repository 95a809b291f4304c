"""Symmetries, found in the matrix itself, so that a search tries only one of the guesses that must cost the same.

A symmetry is a permutation of the words that keeps every reply. Those that also fix each guess played so far map the
candidates onto themselves, so the guesses of one orbit are equally good there. Any subgroup will do, and so the groups
are made from a few random elements: too few could cost time, but never truth.
"""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.draws import STEP, below, mix
from guesslab._base.jit import as_int, by_reference, helper, inlined, kernel
from guesslab._base.lanes import LANES
from guesslab._base.splitmix import Stream
from guesslab._engine.game import Game, ReplyMatrix, once_per_game

_DEEPEST = 6  # guesses, after which no symmetry is sought
_GENERATORS = 6
_SAMPLES = 9  # drawn for each subgroup, of which some are the identity
_LONGEST_BASE = 100
_MOST_STEPS = 3_000  # in the search for one permutation


@by_reference
class Groups(NamedTuple):
    """For each depth of the current line of play, the symmetries that fix the guesses before it."""

    played: Array  # by depth
    made: Array  # how many depths are up to date, and the depth of the search's first level
    generators: Array  # [depth, generator, guess]
    counts: Array  # of generators, by depth
    leaders: Array  # [depth, block]: the first guess of each orbit
    inverses: Array  # [generator, guess]; this and the rest are scratch
    spare: Array  # [row, guess]


_VIA, _QUEUE, _WALK = range(3)


@once_per_game
def symmetries(game: Game) -> Array:
    """[generator, guess]. Each takes answers to answers."""
    matrix, size = game.matrix, len(game.lists.guesses)
    found = []
    if game.may_be_symmetric and (base := _Base.of(matrix, size)):
        found = [base.random_symmetry(Stream(0, number)) for number in range(_GENERATORS)]
    return np.array([each for each in found if each is not None], np.int32).reshape(-1, size)


def orbit_leaders(game: Game, order: Array) -> Array:
    """For each guess, the one of its orbit that comes first in this order of all guesses."""
    leader = np.empty(len(order), np.int64)
    leader[order] = np.arange(len(order))
    while True:
        before = leader.copy()
        for generator in symmetries(game):
            leader = np.minimum(leader, leader[generator])
        if np.array_equal(leader, before):
            leaders: Array = order[leader]
            return leaders


def new_groups(game: Game, guesses: Array) -> Groups | None:
    """For a search that numbers the game's guesses in this order."""
    found = symmetries(game)
    if not len(found):
        return None
    size = len(guesses)
    generators = np.zeros((_DEEPEST, _GENERATORS, size), np.int32)
    generators[0, : len(found)] = np.argsort(guesses)[found[:, guesses]]
    counts = np.zeros(_DEEPEST, np.int64)
    counts[0] = len(found)
    return Groups(
        np.full(_DEEPEST, -1),
        np.zeros(2, np.int64),
        generators,
        counts,
        np.zeros((_DEEPEST, len(game.matrix.allowed)), np.int64),
        np.zeros((_GENERATORS, size), np.int32),
        np.zeros((_WALK + 1, size), np.int32),
    )


def start_after(groups: Groups, played: list[int]) -> None:
    """The search's first level is the position that these guesses have led to."""
    for depth, guess in enumerate(played[:_DEEPEST]):
        if groups.played[depth] != guess:
            groups.played[depth] = guess
            groups.made[0] = min(groups.made[0], depth + 1)
    groups.made[1] = len(played)


class _Base(NamedTuple):
    """A few answers, by whose replies all answers differ. A symmetry is known by what it makes of them."""

    matrix: ReplyMatrix
    answer_of: Array  # each guess's number among the answers, or -1
    words: list[int]
    colours: list[Array]  # of all guesses: at first, and after the replies to each word of the base

    @classmethod
    def of(cls, matrix: ReplyMatrix, guesses: int) -> "_Base | None":
        """None if there is no symmetry, or too much to find soon."""
        answer_of, weights = np.full(guesses, -1), np.zeros(guesses, np.uint64)
        answer_of[matrix.guess_of], weights[matrix.guess_of] = np.arange(len(matrix.guess_of)), matrix.weights
        base, stream = cls(matrix, answer_of, [], []), Stream(0, _GENERATORS)
        base.colours.append(base.refined_by_all(weights))
        while len(base.words) < _LONGEST_BASE:
            _, colour, counts = np.unique(base.colours[-1][matrix.guess_of], return_inverse=True, return_counts=True)
            tied = matrix.guess_of[counts[colour] > 1]
            if not len(tied):
                return base if base.words else None
            base.words.append(int(tied[stream.below(len(tied))]))
            base.colours.append(base.refined(base.colours[-1], base.words[-1]))
        return None

    def refined(self, colours: Array, word: int) -> Array:
        finer = np.empty_like(colours)
        _refine(self.matrix.replies[self.answer_of[word]], colours, finer)
        return finer

    def refined_by_all(self, colours: Array) -> Array:
        finer = colours.copy()
        _refine_by_all(self.matrix.replies, colours[self.matrix.guess_of], finer)
        return finer

    def order(self, colours: Array) -> Array:
        """Of the guesses, once all answers differ in colour. Those that then tie have the same replies."""
        further = len(colours) > len(self.matrix.guess_of)
        return np.argsort(self.refined_by_all(colours) if further else colours, kind="stable")

    def random_symmetry(self, stream: Stream) -> Array | None:
        """Look for other words that give the same census of colours as the base does, one word after another."""
        steps = iter(range(_MOST_STEPS))

        def extend(depth: int, colours: Array) -> Array | None:
            if depth == len(self.words):
                permutation = np.empty(len(colours), np.int32)
                permutation[self.order(self.colours[-1])] = self.order(colours)
                images = self.answer_of[permutation[self.matrix.guess_of]]
                kept = images.min() >= 0 and _keeps_all(self.matrix.replies, self.matrix.weights, images, permutation)
                return permutation if kept else None
            alike = np.flatnonzero(colours == self.colours[depth][self.words[depth]]).tolist()
            while alike and next(steps, None) is not None:
                finer = self.refined(colours, alike.pop(stream.below(len(alike))))
                if finer.sum() == self.colours[depth + 1].sum() and (found := extend(depth + 1, finer)) is not None:
                    return found
            return None

        return extend(0, self.colours[0])


@kernel
def _refine_by_all(replies: Array, answer_colours: Array, colours: Array) -> None:
    for answer, colour in enumerate(answer_colours):
        row, start = replies[answer], mix(colour + STEP)
        for guess in range(len(colours)):
            colours[guess] += mix(start + np.uint64(row[guess]))


@kernel
def _refine(replies: Array, colours: Array, finer: Array) -> None:
    for word in range(len(colours)):
        finer[word] = mix(colours[word] + np.uint64(replies[word]))


@kernel
def _keeps_all(replies: Array, weights: Array, images: Array, permutation: Array) -> bool:
    """The check on which all else rests. `images` is what the permutation of the guesses does to the answers."""
    for answer in range(len(images)):
        row, image = replies[answer], replies[images[answer]]
        differences = weights[answer] ^ weights[images[answer]]
        for guess in range(len(permutation)):
            differences |= row[guess] ^ image[np.uint32(permutation[guess])]
        if differences:
            return False
    return True


@inlined
def play(groups: Groups, level: int, guess: int) -> None:
    depth = groups.made[1] + level
    if depth < _DEEPEST and groups.played[depth] != guess:
        groups.played[depth] = guess
        groups.made[0] = min(groups.made[0], depth + 1)


@helper
def keep_leaders(groups: Groups, level: int, legal: Array, tried: Array) -> int:
    """Set `tried` to one legal guess of each orbit. Returns the work done."""
    depth = groups.made[1] + level
    work = 0
    while groups.made[0] <= min(depth, _DEEPEST - 1):
        if groups.made[0]:
            _stabilise(groups, groups.made[0])
        if groups.counts[groups.made[0]]:
            _mark_leaders(groups, groups.made[0])
            work += 8 * groups.spare.shape[1]
        groups.made[0] += 1
    symmetric = depth < _DEEPEST and groups.counts[depth] > 0
    for block in range(len(legal)):
        tried[block] = legal[block] & (groups.leaders[depth, block] if symmetric else -1)
    return work


@inlined
def _visit_orbit(generators: Array, count: int, first: int, via: Array, queue: Array) -> int:
    """Note in `via` the generator that led to each guess of the orbit, and return its size."""
    via[first] = 0
    queue[0] = first
    visited, size = 0, 1
    while visited < size:
        for number in range(count):
            image = generators[number, np.uint32(queue[visited])]
            if via[image] < 0:
                via[image] = number
                queue[size] = image
                size += 1
        visited += 1
    return size


@inlined
def _mark_leaders(groups: Groups, depth: int) -> None:
    via, leaders = groups.spare[_VIA], groups.leaders[depth]
    via.fill(-1)
    leaders.fill(0)
    for guess in range(len(via)):
        if via[guess] < 0:
            leaders[guess // LANES] |= 1 << guess % LANES
            _visit_orbit(groups.generators[depth], groups.counts[depth], guess, via, groups.spare[_QUEUE])


@inlined
def _compose(permutation: Array, then: Array, out: Array) -> None:
    for guess in range(len(out)):
        out[guess] = then[np.uint32(permutation[guess])]


@inlined
def _stabilise(groups: Groups, depth: int) -> None:
    """Schreier's lemma: a random symmetry, followed by the way back to the guess, is a random one that fixes it."""
    above, count, guess = groups.generators[depth - 1], groups.counts[depth - 1], groups.played[depth - 1]
    groups.counts[depth] = 0
    if not count:
        return
    via, walk = groups.spare[_VIA], groups.spare[_WALK]
    via.fill(-1)
    _visit_orbit(above, count, guess, via, groups.spare[_QUEUE])
    for each in range(len(walk)):
        walk[each] = each
    for number in range(count):
        for each in range(len(walk)):
            groups.inverses[number, np.uint32(above[number, each])] = each
    state = np.uint64(guess)  # so the groups of a line of play do not depend on what was searched before
    for sample in range(_SAMPLES):
        state += STEP
        _compose(walk, above[below(state, count)], walk)
        fixing = groups.generators[depth, groups.counts[depth]]
        _compose(walk, above[sample % count], fixing)
        while fixing[guess] != guess:
            _compose(fixing, groups.inverses[via[fixing[guess]]], fixing)
        moved = as_int(0)
        for each in range(len(walk)):
            moved |= fixing[each] ^ each
        groups.counts[depth] += moved != 0
        if groups.counts[depth] == _GENERATORS:
            return
