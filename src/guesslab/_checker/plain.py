"""The rules of a certificate in plain Python. This is the version to read, and `fast` must agree with it."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from guesslab._base.errors import GuesslabError
from guesslab._checker import letters, wordle

Words = frozenset[str]


@dataclass(frozen=True)
class Game:
    """The words of one length, and the moves: Wordle's allowed guesses, or the alphabet."""

    is_wordle: bool
    words: Sequence[str]
    moves: Sequence[str]

    @classmethod
    def of_letters(cls, vocabulary: Sequence[str], length: int) -> "Game":
        return cls(False, [word for word in vocabulary if len(word) == length], sorted(set("".join(vocabulary))))

    @property
    def tiles(self) -> str:
        return "BYG" if self.is_wordle else "BG"

    @cached_property
    def move_numbers(self) -> dict[str, int]:
        return {move: number for number, move in enumerate(self.moves)}

    def reply(self, move: str, word: str) -> str:
        if self.is_wordle:
            return wordle.score(move, word)
        positions = letters.reply(move, word)
        return "".join("G" if position in positions else "B" for position in range(len(word)))

    def wins(self, move: str, word: str) -> bool:
        return self.is_wordle and move == word

    def classes(self, move: str, words: Words) -> list[Words]:
        by_reply = defaultdict(set)
        for word in words:
            if not self.wins(move, word):
                by_reply[self.reply(move, word)].add(word)
        return [frozenset(part) for part in by_reply.values()]

    def floor(self, size: int) -> int:
        if self.is_wordle:
            return 2 * size - 1
        return size if size > 1 else 0

    def capacity(self, size: int, most_classes: int) -> int:
        if size < 2:
            return 0
        return (3 if self.is_wordle else 2) * size - most_classes

    def most_classes(self, words: Words) -> int:
        return max(
            len(self.classes(move, words)) + (2 if self.is_wordle and move in words else 0) for move in self.moves
        )


class Rows:
    """A certificate's rows about one game, as columns, since there can be millions."""

    def __init__(self, game: Game) -> None:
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
        if not moves:  # one word of the letter game, which costs just its floor
            raise does_not_hold(line, at_least, game.floor(len(words)), None)
        most_classes = game.most_classes(words)
        for move in moves:
            total = len(words)
            for part in game.classes(move, words):
                total += max(game.floor(len(part)), game.capacity(len(part), most_classes), cited.get(part, 0))
            if total < at_least:
                raise does_not_hold(line, at_least, total, move)
