"""Wordle's rules in plain Python. The fast matrix is tested against them, and they check trees and certificates."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._engine.lists import WordLists
from guesslab._proofs.replay import PlainRules
from guesslab._proofs.rules import GUESSING, CertifiedGame

if TYPE_CHECKING:
    from guesslab._base.arrays import Array

History = Sequence[tuple[str, str]]
MODES = ("normal", "hard", "strict")


@lru_cache(maxsize=1 << 16)
def score(guess: str, answer: str) -> str:
    """Greens first, then yellows from left to right while the answer has copies left."""
    spare = [wanted for played, wanted in zip(guess, answer, strict=True) if played != wanted]
    tiles = ""
    for played, wanted in zip(guess, answer, strict=True):
        if played == wanted:
            tiles += "G"
        elif played in spare:
            spare.remove(played)
            tiles += "Y"
        else:
            tiles += "B"
    return tiles


def obeys(guess: str, history: History, mode: str) -> bool:
    """Whether the mode lets an allowed word be played after these turns."""
    if mode == "normal":
        return True
    for earlier, pattern in history:
        if mode == "strict" and score(earlier, guess) != pattern:
            return False
        unused = list(guess)
        for old, new, tile in zip(earlier, guess, pattern, strict=True):
            if tile == "B":
                continue
            if old not in unused or (tile == "G" and old != new):
                return False
            unused.remove(old)
    return True


def plain_rules(mode: str) -> PlainRules:
    return PlainRules(score, partial(obeys, mode=mode))


def wordle_lists(
    answers: Iterable[str], guesses: Iterable[str], length: int | None = None, weights: Mapping[str, int] | None = None
) -> WordLists:
    """The words of that length, which all must have if it is not given."""
    kept = [word for word in answers if length in (None, len(word))]
    if length and not kept:
        raise GuesslabError(f"no answer has {length} letters")
    lists = WordLists.of(kept, (word for word in guesses if length in (None, len(word))), weights)
    if len(set(map(len, lists.guesses))) > 1:
        usual = Counter(map(len, lists.answers)).most_common(1)[0][0]
        odd = min(word for word in lists.guesses if len(word) != usual)
        raise GuesslabError(
            f"the words differ in length ('{odd}' has {len(odd)} letters, most answers have {usual}); "
            f"set `length` to keep one length"
        )
    if lists.length > limits.WORDLE_LETTERS:
        raise GuesslabError(f"words of {lists.length} letters are over the limit of {limits.WORDLE_LETTERS}")
    lists.check_size(code_bytes(lists))
    return lists


def code_bytes(lists: WordLists) -> int:
    """The width of an integer that holds any pattern's code and any letter's number."""
    largest = max(3**lists.length, len(set("".join(lists.guesses))))
    return next(width for width in (1, 2, 4, 8) if largest <= 256**width)


def unweighted_warning(counts: Mapping[str, int], lists: WordLists) -> str | None:
    """`counts` are those of the file that the answers came from."""
    if lists.weights is None and len({counts.get(word) for word in lists.answers}) > 1:
        return "the answers' counts differ, but every answer weighs 1; give the same file as `weights` to use them"
    return None


def certified_game(answers: Sequence[str], guesses: Sequence[str]) -> CertifiedGame:
    return CertifiedGame(answers, guesses, GUESSING, score, "BYG", _tile_numbers, "an allowed guess")


def _tile_numbers(secret: "Array", guess: "Array", green: "Array", position: int) -> "Array":
    """Yellow needs a copy of the letter beyond those that earlier tiles and later greens have taken."""
    same = guess == guess[position]
    copies = (secret == guess[position]).view("u1").sum(axis=0, dtype="u1")
    taken = (same[position + 1 :, None] & green[position + 1 :]).view("u1").sum(axis=0, dtype="u1")
    taken += same[:position].sum(axis=0, dtype="u1")
    tile: Array = ((copies > taken) | green[position]).view("u1") + green[position].view("u1")
    return tile
