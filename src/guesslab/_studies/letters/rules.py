"""The letter game's rules in plain Python, which check trees and certificates."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from guesslab._base.errors import GuesslabError
from guesslab._proofs.rules import ASKING, CertifiedGame


def reply(letter: str, secret: str) -> tuple[int, ...]:
    """The letter's positions in the secret, counted from 0."""
    if letter not in secret:
        return ()
    return tuple([position for position, found in enumerate(secret) if found == letter])


def certified_game(vocabulary: Sequence[str], length: int) -> CertifiedGame:
    def tiles(letter: str, word: str) -> str:
        return "".join("G" if found == letter else "B" for found in word)

    words, letters = [word for word in vocabulary if len(word) == length], sorted(set("".join(vocabulary)))
    return CertifiedGame(
        words, letters, ASKING, tiles, "BG", lambda word, letter, green, place: green[place], "a letter of the words"
    )


def check_tree(lines: Iterable[str], words: Collection[str], total: int, misses: int, lost: int, lives: int) -> None:
    """Raise unless the lines are one strategy that isolates every word with these questions, misses and lost words.

    A line is the letters asked and then the secret, separated by commas.
    """
    games = [(fields[:-1], fields[-1]) for fields in (line.split(",") for line in lines)]
    if sorted(secret for _, secret in games) != sorted(words):
        raise GuesslabError("the tree does not hold one game for each word")
    by_length = defaultdict(list)
    for game in games:
        by_length[len(game[1])].append(game)
    waiting = [(0, group) for group in by_length.values()]
    while waiting:
        turn, group = waiting.pop()
        asked, secret = group[0]
        if len(group) == 1:
            if len(asked) != turn:
                raise GuesslabError(f"the game for '{secret}' goes on after only one candidate is left")
            continue
        if any(len(letters) == turn for letters, _ in group):
            raise GuesslabError(f"a game ends while '{secret}' and others are still candidates")
        letter = asked[turn]
        if any(letters[turn] != letter for letters, _ in group):
            raise GuesslabError(f"the tree has two choices for question {turn + 1} about '{secret}'")
        if len(letter) != 1 or letter in asked[:turn]:
            raise GuesslabError(f"'{letter}' is illegal in the game for '{secret}'")
        classes = defaultdict(list)
        for game in group:
            classes[reply(letter, game[1])].append(game)
        waiting += [(turn + 1, part) for part in classes.values()]
    missed = [sum(letter not in secret for letter in asked) for asked, secret in games]
    for unit, played, claimed in (
        ("questions", sum(len(asked) for asked, _ in games), total),
        ("misses", sum(missed), misses),
        ("lost words", sum(count >= lives for count in missed), lost),
    ):
        if played != claimed:
            raise GuesslabError(f"the tree has {played} {unit}, not the {claimed} claimed")
