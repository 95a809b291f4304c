"""Wordle's rules in plain Python, and the replay of a tree by them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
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
        unused = list(guess)
        for old, new, tile in zip(earlier, guess, pattern, strict=True):
            if tile == "B":
                continue
            if old not in unused or (tile == "G" and old != new):
                return False
            unused.remove(old)
    return True


def check_tree(
    lines: Iterable[str],
    answers: Collection[str],
    allowed: Collection[str],
    mode: str,
    total: int,
    cap: int | None,
    weights: Mapping[str, int] | None = None,
) -> None:
    """Raise unless the lines are one legal strategy that solves every answer in `total` guesses, by weight."""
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
            if (chosen := choices.get(history)) is None:
                # The answer gave the history, so no mode can forbid it.
                if guess not in allowed or not (guess == answer or obeys(guess, history, mode)):
                    raise GuesslabError(f"'{guess}' is illegal in the game for '{answer}'")
                choices[history] = guess
            elif chosen != guess:
                raise GuesslabError(f"the tree plays both '{chosen}' and '{guess}' after {history}")
            if guess != answer:
                history += ((guess, score(guess, answer)),)
    if (played := sum(len(game) * (weights[game[-1]] if weights else 1) for game in games)) != total:
        raise GuesslabError(f"the tree takes {played} guesses, not the {total} claimed")
