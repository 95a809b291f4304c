"""The rules of a certificate in plain Python. This is the version to read, and checker.py must agree with it."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from guesslab._base.errors import GuesslabError

Words = frozenset[str]


class Bounds(NamedTuple):
    """A game's two rules that need no search. Each bounds the total cost of m words."""

    last: int  # the cost of a word that is alone: 1 if it must still be named
    floor_slope: int  # the floor is floor_slope × m - last, unless m is 1
    capacity_slope: int  # the capacity is capacity_slope × m - K


GUESSING = Bounds(last=1, floor_slope=2, capacity_slope=3)
ASKING = Bounds(last=0, floor_slope=1, capacity_slope=2)


@dataclass(frozen=True, eq=False)
class CertifiedGame:
    """The words of one length, the moves, and the rules by which a certificate is read."""

    words: Sequence[str]
    moves: Sequence[str]
    bounds: Bounds
    reply: Callable[[str, str], str]  # to a move, from a word: a tile for each letter
    tiles: str  # those that a reply may hold
    tile_numbers: Callable[[Any, Any, Any, int], Any]  # `reply` for arrays: see checker.py
    move_name: str  # for messages

    @cached_property
    def move_numbers(self) -> dict[str, int]:
        return {move: number for number, move in enumerate(self.moves)}

    def wins(self, move: str, word: str) -> bool:
        return self.bounds.last > 0 and move == word

    def classes(self, move: str, words: Words) -> list[Words]:
        by_reply = defaultdict(set)
        for word in words:
            if not self.wins(move, word):
                by_reply[self.reply(move, word)].add(word)
        return [frozenset(part) for part in by_reply.values()]

    def floor(self, size: int) -> int:
        return self.bounds.floor_slope * size - self.bounds.last if size > 1 else self.bounds.last

    def capacity(self, size: int, most_classes: int) -> int:
        return self.bounds.capacity_slope * size - most_classes if size > 1 else 0

    def most_classes(self, words: Words) -> int:
        return max(
            len(self.classes(move, words)) + 2 * (move in words and self.wins(move, move)) for move in self.moves
        )


class Rows:
    """A certificate's rows about one game, as columns, since there can be millions."""

    def __init__(self, game: CertifiedGame) -> None:
        self.game = game
        self.line = array("i")
        self.parent = array("i")  # -1 at depth 0
        self.turn = array("i")  # the row's number in `turns`
        self.at_least = array("q")
        self.turns: dict[tuple[str, str], int] = {}  # each distinct move and reply, numbered in order


class FaultyLine(GuesslabError):
    def __init__(self, line: int, fault: str) -> None:
        super().__init__(f"line {line}: {fault}")


def does_not_hold(line: int, at_least: int, bound: int, move: str | None) -> FaultyLine:
    after = "" if move is None else f" after '{move}'"
    return FaultyLine(line, f"this row does not hold: it claims {at_least}, but the rules give only {bound}{after}")


def check_rows(rows: Rows) -> None:
    """Raise at the first row that does not hold."""
    game = rows.game
    turns = list(rows.turns)
    sets: list[Words] = []
    cited: dict[Words, int] = {}
    for line, parent, turn, at_least in zip(rows.line, rows.parent, rows.turn, rows.at_least, strict=True):
        move, reply = turns[turn]
        if parent < 0:
            words = frozenset(game.words)
        else:
            words = frozenset(word for word in sets[parent] if game.reply(move, word) == reply)
            cited[words] = max(cited.get(words, 0), at_least)
        if not words:
            raise FaultyLine(line, "this row names no word")
        sets.append(words)

    for line, parent, turn, at_least, words in zip(rows.line, rows.parent, rows.turn, rows.at_least, sets, strict=True):
        if at_least <= game.floor(len(words)):
            continue
        opener, _ = turns[turn]
        if parent < 0 and opener:
            moves = [opener]  # even one that splits nothing, or any claim about it would hold
        else:
            moves = [move for move in game.moves if words not in game.classes(move, words)]
        if not moves:  # one word that need not be named, which costs just its floor
            raise does_not_hold(line, at_least, game.floor(len(words)), None)
        most_classes = game.most_classes(words)
        for move in moves:
            total = len(words)
            for part in game.classes(move, words):
                total += max(game.floor(len(part)), game.capacity(len(part), most_classes), cited.get(part, 0))
            if total < at_least:
                raise does_not_hold(line, at_least, total, move)
