"""Seeded games for the Wordle tests."""

import random

from guesslab._engine.greedy import Greedy
from guesslab._studies.wordle.rules import wordle_lists


def random_words(draw, count, length, alphabet, related=0.5):
    """Some words are one letter away from another, since such families are what make a game hard."""
    words = []
    for _ in range(count):
        word = list(draw.choice(words)) if words and draw.random() < related else draw.choices(alphabet, k=length)
        word[draw.randrange(length)] = draw.choice(alphabet)
        words.append("".join(word))
    return words


def random_lists(seed, length, answers, guesses, alphabet="abcdeżя"):
    draw = random.Random(seed)
    words = random_words(draw, answers + guesses, length, alphabet[: draw.randint(2, len(alphabet))])
    return wordle_lists(words[: draw.randint(1, answers)], words[answers:])


def large_lists(seed, length, answers, guesses, alphabet="abcdefghijkl"):
    """Exactly so many answers."""
    words = list(dict.fromkeys(random_words(random.Random(seed), 2 * (answers + guesses), length, alphabet, 0.3)))
    return wordle_lists(words[:answers], words[answers : answers + guesses])


def weighted(lists, seed, heaviest):
    """Weights spread over every order of magnitude, with many ties where `heaviest` is small."""
    draw = random.Random(seed)
    weights = {word: round(heaviest ** draw.random()) for word in lists.answers} if heaviest > 1 else None
    return wordle_lists(lists.answers, lists.guesses, weights=weights)


def greedy_tree(game, strategy, threshold=0, opening=()):
    return game.play_all(Greedy(game.matrix, strategy).chooser(threshold), opening, ask_always=threshold % 2 == 0)


def lines_of(game, tree):
    return [",".join(guesses) for guesses in game.games_of(tree)]
