"""One strategy for each word game. docs/your-own.md describes the arguments."""

from collections import Counter


def choose_guess(candidates: list[str], history: list[tuple[str, str]]) -> str:
    """Wordle: the candidate whose distinct letters are the commonest. A candidate is legal in every mode."""
    holders = Counter(letter for word in candidates for letter in set(word))
    return max(candidates, key=lambda word: sum(holders[letter] for letter in set(word)))


def choose_letter(candidates: list[str], history: list[tuple[str, tuple[int, ...]]]) -> str:
    """The letter game: the new letter that is in nearest to half of the candidates."""
    asked = {letter for letter, _ in history}
    holders = Counter(letter for word in candidates for letter in set(word) - asked)
    return min(sorted(holders), key=lambda letter: abs(2 * holders[letter] - len(candidates)))
