"""Wordle's rules in plain Python, and the replay of a tree by them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from guesslab._base.errors import GuesslabError

History = Sequence[tuple[str, str]]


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
        if any(tile == "G" and old != new for old, new, tile in zip(earlier, guess, pattern, strict=True)):
            return False
        coloured = Counter(letter for letter, tile in zip(earlier, pattern, strict=True) if tile != "B")
        if any(guess.count(letter) < copies for letter, copies in coloured.items()):
            return False
    return True


def check_tree(
    lines: Iterable[str],
    answers: Collection[str],
    allowed: Collection[str],
    mode: str,
    total: int,
    cap: int | None,
) -> None:
    """Raise unless the lines are one legal strategy that solves every answer in `total` guesses."""
    games = [line.split(",") for line in lines]
    if sorted(game[-1] for game in games) != sorted(answers):
        raise GuesslabError("the tree does not end one game on each answer")
    choices: dict[History, str] = {}
    for game in games:
        answer = game[-1]
        if answer in game[:-1]:
            raise GuesslabError(f"the game for '{answer}' goes on after it is won")
        if cap is not None and len(game) > cap:
            raise GuesslabError(f"the game for '{answer}' takes more than {cap} guesses")
        history: tuple[tuple[str, str], ...] = ()
        for guess in game:
            if history not in choices and not (guess in allowed and obeys(guess, history, mode)):
                raise GuesslabError(f"'{guess}' is illegal in the game for '{answer}'")
            if choices.setdefault(history, guess) != guess:
                raise GuesslabError(f"the tree plays both '{choices[history]}' and '{guess}' after {history}")
            history += ((guess, score(guess, answer)),)
    if (played := sum(map(len, games))) != total:
        raise GuesslabError(f"the tree takes {played} guesses, not the {total} claimed")
