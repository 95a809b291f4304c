"""What tiles tell the search: which guesses stay legal, and which answers go together."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from guesslab._base.arrays import Array, spell
from guesslab._engine.game import NO_FACT, Clues, lane_masks

_MOST_FACTS = 400
_ABSENT, _THERE, _ELSEWHERE = range(3)


class SpeltWords:
    """Sets of these words, by their letters."""

    def __init__(self, words: Sequence[str]) -> None:
        self.alphabet, self.letters = spell(words)
        self.everything = lane_masks(np.ones(len(words), bool))
        self.placed = cache(lambda position, letter: lane_masks(self.letters[:, position] == letter))
        self.copies = cache(lambda letter: (self.letters == letter).sum(axis=1, dtype=np.uint8))
        self.holding = cache(lambda copies, letter: lane_masks(self.copies(letter) >= copies))

    def after_tile(self, position: int, letter: int, played: int, green: bool, coloured: int, mode: str) -> Array:
        """The words that stay legal, if a guess has the letter `played` times, once here, and so many were coloured.

        Hard mode demands the greens, and as many copies as were coloured. To fit all feedback, a word must also lack
        the letter wherever it was not green, and have no further copy if one was black.
        """
        legal: Array = self.holding(coloured, letter) & (self.placed(position, letter) if green else -1)
        if mode == "strict" and not green:
            legal &= ~self.placed(position, letter)
        if mode == "strict" and played > coloured:
            legal &= ~self.holding(coloured + 1, letter)
        return legal

    def legal_after(self, guess: str, answer: str, mode: str) -> Array:
        """For any guess, even one with letters that none of the words has."""
        legal = self.everything.copy()
        for position, letter in enumerate(guess):
            played, coloured = guess.count(letter), min(guess.count(letter), answer.count(letter))
            green = answer[position] == letter
            legal &= self.after_tile(position, self.alphabet.find(letter), played, green, coloured, mode)
        return legal


def legality(guesses: Sequence[str], answers: Sequence[str], mode: str) -> Clues:
    """A probe is a letter in a position, with its copies in the guess. Its outcome is twice those that are coloured,
    and one more for a green."""
    words = SpeltWords(guesses)
    spelt = _spelt_like(words, guesses, answers)
    played = (words.letters[:, :, None] == words.letters[:, None, :]).sum(axis=2)
    shape = spelt.shape[1], len(words.alphabet), spelt.shape[1] + 1
    distinct, probes = np.unique(
        np.ravel_multi_index((np.arange(shape[0]), words.letters, played), shape), return_inverse=True
    )
    outcomes = np.zeros((len(distinct), len(answers)), np.uint8)
    facts = np.full((len(distinct), 2 * shape[2]), NO_FACT, np.int32)
    legal = [words.everything]
    for probe, (position, letter, copies) in enumerate(np.transpose(np.unravel_index(distinct, shape)).tolist()):
        there = spelt == letter
        outcomes[probe] = 2 * there.sum(axis=1).clip(max=copies) + there[:, position]
        for outcome in np.flatnonzero(np.bincount(outcomes[probe])).tolist():
            if outcome or mode == "strict":
                facts[probe, outcome] = len(legal)
                legal.append(words.after_tile(position, letter, copies, outcome % 2 == 1, outcome // 2, mode))
    return Clues(probes.astype(np.int32), outcomes, facts, np.array(legal))


def supersets(guesses: Sequence[str], answers: Sequence[str], mode: str) -> Clues:
    """A probe is one of the commonest letters in a position, and finds it absent, there or elsewhere.

    The answers that fit two such facts are seldom more than twice the class that they come from. Outside normal mode a
    fact leaves the guesses that hard mode would.
    """
    words = SpeltWords(guesses)
    spelt = _spelt_like(words, guesses, answers)
    length = spelt.shape[1]
    probe_of = np.zeros((length, len(words.alphabet)), np.int32)
    outcomes, facts, legal = [np.zeros(len(answers), np.uint8)], [[NO_FACT] * 3], [words.everything]
    for letter in np.argsort(-np.bincount(spelt.ravel()), kind="stable")[: _MOST_FACTS // (2 * length + 1)].tolist():
        there = spelt == letter
        absent = len(legal)
        legal.append(words.everything)
        for position in range(length):
            probe_of[position, letter] = len(outcomes)
            outcomes.append(np.where(there[:, position], _THERE, np.where(there.any(axis=1), _ELSEWHERE, _ABSENT)))
            facts.append([absent, len(legal), len(legal) + 1])
            legal += [words.placed(position, letter), words.holding(1, letter)]
    return Clues(
        probe_of[np.arange(length), words.letters],
        np.array(outcomes, np.uint8),
        np.array(facts, np.int32),
        np.array([words.everything] * len(legal) if mode == "normal" else legal),
    )


def largest_family(answers: Sequence[str]) -> list[int]:
    """Of answers that differ in one place only, such as bills, fills and gills."""
    families = defaultdict(list)
    for number, word in enumerate(answers):
        for place in range(len(word)):
            families[word[:place], word[place + 1 :]].append(number)
    return max(families.values(), key=len)


def _spelt_like(words: SpeltWords, guesses: Sequence[str], answers: Sequence[str]) -> Array:
    numbers = {word: number for number, word in enumerate(guesses)}
    spelt: Array = words.letters[[numbers[word] for word in answers]]
    return spelt
