"""From the totals that a search claims to the file of rows that proves them."""

import csv
import gzip
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import log2
from pathlib import Path
from typing import NamedTuple

import numpy as np

from guesslab._base import limits
from guesslab._base.arrays import Array
from guesslab._base.errors import GuesslabError
from guesslab._base.threads import in_parallel, repeating
from guesslab._proofs.rules import CertifiedGame
from guesslab._proofs.search import (
    BOUND,
    MOVE,
    NONE,
    PARENT,
    ROOM,
    ROWS,
    WORD,
    ProofState,
    new_state,
    raise_bound,
    top_merit,
)

ALL_PLAY = ""  # in place of a first move
CAP_BINDS = "a certificate ignores the cap, and a longer game would lower the total"
_SHARDS = 16
_MOVES_IN_A_SHARD = 100  # at least


class ProofGame(NamedTuple):
    """The words of one length."""

    rules: CertifiedGame
    replies: Array  # [word, move] in whole blocks of lanes: equal where the replies are equal
    cap: int | None  # that the search kept


class Proof(NamedTuple):
    game: ProofGame
    goals: Mapping[str, int]  # by first move
    bounds: dict[str, int]  # what the rows prove of each goal, if they prove anything
    shards: list[Array]  # of rows

    @property
    def size(self) -> int:
        return len(self.bounds) + sum(map(len, self.shards))

    def shortfall(self, move: str) -> str | None:
        """Why a goal was not reached, if it was not."""
        if move not in self.bounds:
            return f"the file reached its limit of {limits.CERTIFICATE_ROWS:,} rows"
        return CAP_BINDS if self.bounds[move] < self.goals[move] else None


class _Shard(NamedTuple):
    """Some first moves of one game, with a memo of their own, so that no row depends on the number of threads."""

    claim: int
    targets: dict[int, int]  # by move
    room: int


def prove(
    claims: Sequence[tuple[ProofGame, Mapping[str, int]]], threads: int, progress: Callable[[float, str], None]
) -> list[Proof]:
    """A proof for each game and its goals. They share one file, the easiest first, until one does not fit.

    Raises if some play that keeps the cap costs less than its goal.
    """
    easiest_first = sorted(range(len(claims)), key=lambda claim: _difficulty(*claims[claim]))
    shards = [shard for claim in easiest_first for shard in _shards(claim, *claims[claim])]
    states: dict[int, ProofState] = {}
    rows_made = [0] * len(shards)
    reached: list[dict[int, int]] = [{} for _ in shards]
    stopped = False

    def rows_so_far(number: int) -> int:
        state = states.get(number)
        return int(state.counter[ROWS]) if state else rows_made[number]

    def is_past_the_limit(claim: int) -> bool:
        """Rows only grow, so what is past it now is past it at the end, on any number of threads."""
        up_to_it = easiest_first[: easiest_first.index(claim) + 1]
        rows = sum(rows_so_far(number) for number, shard in enumerate(shards) if shard.claim in up_to_it)
        return rows + sum(len(claims[each][1]) for each in up_to_it) > limits.CERTIFICATE_ROWS

    def run(number: int) -> Array:
        shard = shards[number]
        game = claims[shard.claim][0]
        state = states[number] = _new_state(game, shard.room)
        members = np.arange(len(game.rules.words), dtype=np.int32)
        most = top_merit(state, members)
        for move, target in shard.targets.items():
            if stopped or is_past_the_limit(shard.claim):
                break
            bound, height = raise_bound(state, 0, NONE, members, move, most, target)
            if bound == NONE:
                break
            if bound < target and height <= (game.cap or height):
                raise GuesslabError(
                    f"the search is wrong: it claims {target:,} for words of length {len(game.rules.words[0])}, "
                    f"but a tree that opens with '{game.rules.moves[move]}' takes {bound:,}. Please report this"
                )
            reached[number][move] = bound
        rows_made[number] = rows_so_far(number)
        del states[number]
        return state.rows[: rows_made[number]].copy() if reached[number] else state.rows[:0].copy()

    def stop() -> None:
        nonlocal stopped
        stopped = True
        for state in list(states.values()):
            state.counter[ROOM] = 0

    def watch() -> None:
        for number, state in list(states.items()):
            if is_past_the_limit(shards[number].claim):
                state.counter[ROOM] = 0
        done, planned = sum(map(len, reached)), sum(len(shard.targets) for shard in shards)
        rows = sum(map(rows_so_far, range(len(shards))))
        progress(done / max(planned, 1), f"certificate: {done:,} of {planned:,} first moves, {rows:,} rows")

    with repeating(watch):
        rows = list(in_parallel(run, range(len(shards)), threads, stop))
    proofs = []
    for claim, (game, goals) in enumerate(claims):
        own = [number for number, shard in enumerate(shards) if shard.claim == claim]
        by_move = {game.rules.moves[move]: bound for number in own for move, bound in reached[number].items()}
        bounds = {} if is_past_the_limit(claim) else _bounds(game, goals, by_move)
        proofs.append(Proof(game, goals, bounds, [rows[number] for number in own] if bounds else []))
    return proofs


def _difficulty(game: ProofGame, goals: Mapping[str, int]) -> float:
    """A guess at how the rows compare: they grow with the words, and far faster with the depth of the tree."""
    return log2(len(game.rules.words)) + max(goals.values()) / len(game.rules.words)


def _new_state(game: ProofGame, room: int) -> ProofState:
    number = {move: place for place, move in enumerate(game.rules.moves)}
    winning = np.array([number[word] if game.rules.wins(word, word) else NONE for word in game.rules.words], np.int32)
    return new_state(
        game.rules.bounds,
        game.replies,
        len(game.rules.moves),
        winning,
        ",".join([*game.rules.words, *game.rules.moves]),
        room,
    )


def _splitting(game: ProofGame) -> list[str]:
    splits = (game.replies != game.replies[0]).any(axis=0)
    return [move for move, counts in zip(game.rules.moves, splits.tolist(), strict=False) if counts]


def _shards(claim: int, game: ProofGame, goals: Mapping[str, int]) -> list[_Shard]:
    """Openers with the same letters make many of the same classes, so they share a shard.

    Where the moves are letters and no words, any two make the same classes in either order, so all share one.
    """
    targets = dict.fromkeys(_splitting(game), goals[ALL_PLAY]) if ALL_PLAY in goals else {}
    targets |= {move: max(goal, targets.get(move, 0)) for move, goal in goals.items() if move != ALL_PLAY}
    count = min(_SHARDS, 1 + len(targets) // _MOVES_IN_A_SHARD) if game.rules.bounds.last else 1
    shards = [_Shard(claim, {}, (limits.CERTIFICATE_ROWS - len(goals)) // count) for _ in range(count)]
    number = {move: place for place, move in enumerate(game.rules.moves)}
    alike = sorted(targets, key=lambda move: (sorted(set(move)), move))
    for place, move in enumerate(alike):
        shards[place * count // len(alike)].targets[number[move]] = targets[move]
    return shards


def _bounds(game: ProofGame, goals: Mapping[str, int], by_move: Mapping[str, int]) -> dict[str, int]:
    bounds = {}
    for move, goal in goals.items():
        needed = _splitting(game) if move == ALL_PLAY else [move]
        if all(each in by_move for each in needed):
            # With no move to split it, the set is one word, and costs its floor.
            bounds[move] = min(goal, min((by_move[each] for each in needed), default=game.rules.bounds.last))
    return bounds


def write_certificate(path: Path, proofs: Iterable[Proof]) -> None:
    """With gzip, if the name ends in .gz."""
    with path.open("wb") as file:
        packed = gzip.GzipFile("", "wb", 6, file, mtime=0) if path.suffix.lower() == ".gz" else file
        with io.TextIOWrapper(packed, "utf-8", newline="") as text:
            writer = csv.writer(text, lineterminator="\n")
            writer.writerow(("depth", "move", "reply", "at_least"))
            for game, _, bounds, shards in proofs:
                # All rows of depth 0 name the same words, so the others can follow the last of them.
                writer.writerows(
                    (0, _cell(move), "B" * len(game.rules.words[0]), bound) for move, bound in bounds.items()
                )
                for rows in shards:
                    writer.writerows(_depth_first(game, rows))


def _cell(move: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{move}" if move.startswith(("=", "+", "-", "@")) else move


def _depth_first(game: ProofGame, rows: Array) -> Iterator[tuple[int, str, str, int]]:
    moves, words, bounds = (rows[:, column].data for column in (MOVE, WORD, BOUND))
    children = rows[:, PARENT].argsort(kind="stable")
    # The children of row r are children[starts[r + 1] : starts[r + 2]], and NONE is -1.
    starts = rows[children, PARENT].searchsorted(np.arange(NONE, len(rows) + 1)).data

    @cache
    def turn(move: int, word: int) -> tuple[str, str]:
        return _cell(game.rules.moves[move]), game.rules.reply(game.rules.moves[move], game.rules.words[word])

    waiting = [(1, row) for row in reversed(children[: starts[1]].tolist())]
    while waiting:
        depth, row = waiting.pop()
        yield depth, *turn(moves[row], words[row]), bounds[row]
        if starts[row + 1] < starts[row + 2]:
            waiting += [(depth + 1, child) for child in reversed(children[starts[row + 1] : starts[row + 2]].tolist())]
