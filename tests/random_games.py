"""Guessing games whose replies are drawn at random, with their values by brute force."""

import itertools
import math
import random
from collections import defaultdict
from functools import cache

import numpy as np
import pytest
from hypothesis import strategies as st

from guesslab._engine.game import Game, numbered
from guesslab._engine.lists import WordLists


class RandomGame:
    """A few kinds of reply, drawn anyhow. The secret's own guess often shares its reply with others."""

    def __init__(self, seed, heaviest, codes):
        draw = random.Random(seed)
        words = [f"w{number}" for number in range(draw.randint(1, 16))]
        answers = draw.sample(words, min(len(words), draw.randint(1, 11)))
        self.weights = {word: round(heaviest ** draw.random()) for word in answers}
        self.lists = lists = WordLists.of(answers, words, self.weights if heaviest > 1 else None)
        kinds = draw.sample(range(codes), draw.randint(1, 5))
        self.replies = {pair: draw.choice(kinds) for pair in itertools.product(lists.guesses, lists.answers)}
        codes = np.array(list(self.replies.values())).reshape(len(words), -1)
        self.game = Game(lists, *numbered(lists, codes))
        self.cost, self.won = cache(self.cost), cache(self.won)

    def classes(self, words, guess):
        parts = defaultdict(tuple)
        for word in words:
            parts[self.replies[guess, word]] += (word,) if word != guess else ()
        return filter(None, parts.values())

    def cost(self, words, left, opening=(), charging=False):
        weight = sum(map(self.weights.get, words))
        if not left:
            return weight if charging else math.inf
        return weight + min(
            sum(self.cost(part, left - 1, opening[1:], charging) for part in self.classes(words, guess))
            for guess in opening[:1] or self.lists.guesses
        )

    def won(self, words, left, guess=None):
        if not left or guess is None:
            return left and max(self.won(words, left, each) for each in self.lists.guesses)
        return (guess in words and self.weights[guess]) + sum(self.won(p, left - 1) for p in self.classes(words, guess))


draws = st.tuples(st.integers(0, 10**6), st.sampled_from([1, 1, 40]))
# Replies that need two bytes have every kernel compiled again.
in_both_widths = pytest.mark.parametrize("codes", [9, pytest.param(10**9, marks=pytest.mark.long)])
