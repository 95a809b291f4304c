"""The best tree for each word length, or the best found and a lower bound."""

from typing import NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.threads import in_parallel
from guesslab._kit.trees.memo import BEST_MOVE, IMPOSSIBLE, LIMIT, UNLIMITED, UNSETTLED, WORK
from guesslab._kit.trees.tree import Level, Tree
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.game.greedy import greedy
from guesslab._studies.letters.game.search import Search, new_search, solve

# The sets of one tree nest, so the first word and the size name a position.
Choices = dict[tuple[int, int], int]


class Optimum(NamedTuple):
    tree: Tree
    lower_bounds: dict[int, int]  # by word length


def find_optimum(game: Game, work: int | None, threads: int = 1) -> Optimum:
    """Each length has its own memo and its own `work`, so threads change no result."""
    searches: dict[int, Search] = {}

    def solve_length(length: int) -> tuple[int, Choices]:
        words = np.flatnonzero(game.lengths == length)
        group = Game([game.words[word] for word in words.tolist()], game.counts[words])
        searches[length] = new_search(group, work)
        bound, choices = _improve_on_entropy(group, searches[length], work)
        del searches[length]
        return bound, {
            (int(words[first]), size): game.alphabet.index(group.alphabet[letter])
            for (first, size), letter in choices.items()
        }

    def interrupt() -> None:
        for search in list(searches.values()):
            search.meter[LIMIT] = -1

    lengths = np.unique(game.lengths).tolist()
    results = list(in_parallel(solve_length, lengths, threads, interrupt))
    chosen = {position: letter for _, choices in results for position, letter in choices.items()}
    entropy = greedy(game, "entropy")

    def strategy(level: Level) -> tuple[Array, Array]:
        positions = zip(level.witness.tolist(), level.sizes.tolist(), strict=True)
        moves = [chosen.get(position, move) for position, move in zip(positions, entropy(level)[0], strict=True)]
        return np.array(moves, np.int32), level.sizes

    return Optimum(game.play_all(strategy), {length: r[0] for length, r in zip(lengths, results, strict=True)})


def _improve_on_entropy(game: Game, search: Search, work: int | None) -> tuple[int, Choices]:
    """Solve the entropy tree's positions from the smallest up, for as long as the work lasts.

    A search from the top would begin with the same positions. This way one that is cut short has still
    replaced whole subtrees by optimal ones, and their costs add up to a lower bound.
    """
    entropy = greedy(game, "entropy")
    sets: list[Array] = []

    def recording(level: Level) -> tuple[Array, Array]:
        sets.extend(level.groups())
        return entropy(level)

    tree = game.play_all(recording)
    bounds = np.zeros(len(sets), np.int64)
    solved: Choices = {}
    for node in np.argsort(tree.candidates, kind="stable").tolist():
        members = sets[node]
        if len(members) == 2:
            bounds[node] = 2
        elif len(members) > 2 and search.meter[WORK] <= search.meter[LIMIT]:
            # The classes below are solved, so entropy's letter sets the cost to match or beat.
            cost, letter = solve(search, members, len(members) + int(bounds[node]) + 1)
            bounds[node] = max(bounds[node], cost)
            letter = int(search.meter[BEST_MOVE]) if letter == UNSETTLED else letter
            if letter != UNSETTLED:
                solved[int(members[0]), len(members)] = letter
        if node:
            bounds[tree.parent[node]] += bounds[node]
    if search.meter[LIMIT] < 0:
        raise KeyboardInterrupt
    return int(bounds[0]), _read_out(game, search, solved)


def _read_out(game: Game, search: Search, solved: Choices) -> Choices:
    """Follow entropy down to the solved positions, and the search from there on."""
    search.meter[LIMIT] = UNLIMITED  # only what the memo has forgotten is searched again
    entropy = greedy(game, "entropy")
    choices: Choices = {}
    inside = np.zeros(1, bool)

    def strategy(level: Level) -> tuple[Array, Array]:
        nonlocal inside
        moves, inside = entropy(level)[0], inside[level.parent]
        for index, members in enumerate(level.groups()):
            position = (int(members[0]), len(members))
            if len(members) > 2 and (inside[index] or position in solved):
                letter = solve(search, members, IMPOSSIBLE)[1] if inside[index] else solved[position]
                moves[index] = choices[position] = letter
                inside[index] = True
        return moves, level.sizes

    game.play_all(strategy)
    return choices
