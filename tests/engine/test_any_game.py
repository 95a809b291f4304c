"""The engine on games that have nothing of Wordle, against brute force."""

import math
import subprocess
import sys

from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import RandomGame, draws, in_both_widths
from searching import assert_true_to

from guesslab._engine.greedy import Greedy
from guesslab._engine.search import Solver
from guesslab._engine.strategies import GREEDY
from guesslab._engine.values import MoveValues, WorkBudget
from guesslab._proofs.replay import PlainRules, check_tree

MASTERMIND = """
import itertools, sys
import numpy as np
from guesslab._engine.game import Game, numbered
from guesslab._engine.lists import WordLists
from guesslab._engine.openers import OpenerSearch
from guesslab._engine.outcome import Terms

def pegs(guess, secret):
    return 5 * sum(map(str.__eq__, guess, secret)) + sum(min(guess.count(c), secret.count(c)) for c in "1234")

lists = WordLists.of(map("".join, itertools.product("1234", repeat=4)), [])
game = Game(lists, *numbered(lists, np.array([[pegs(g, s) for s in lists.answers] for g in lists.guesses])))
results = OpenerSearch(game, Terms(shortlist="all")).run()
print(results[0].total, min(each.lower_bound for each in results), [name for name in sys.modules if "wordle" in name])
"""


def test_mastermind_is_solved_without_importing_anything_of_wordles():
    assert subprocess.check_output([sys.executable, "-c", MASTERMIND], text=True) == "905 905 []\n"


@in_both_widths
@given(draws, st.integers(1, 7), st.integers(0, 2000))
@settings(max_examples=120)
def test_openers_sequences_and_totals_to_beat_agree_with_brute_force(codes, draw, cap, budget):
    random_game = RandomGame(*draw, codes)
    words, guesses = tuple(random_game.lists.answers), random_game.lists.guesses
    openings = {*((guess,) for guess in guesses), tuple(guesses[:2]), tuple(guesses[::-3])}
    truth = {",".join(opening): random_game.cost(words, cap, opening) for opening in sorted(openings)}
    assert_true_to(truth, random_game.game, cap, [budget])
    unforced = Solver(random_game.game).value(random_game.game.start, cap)
    assert (math.inf if unforced.status == "impossible" else unforced.cost) == random_game.cost(words, cap)


@in_both_widths
@given(draws, st.integers(1, 6))
@settings(max_examples=80)
def test_the_values_of_moves_agree_with_brute_force(codes, draw, cap):
    random_game = RandomGame(*draw, codes)
    game, words = random_game.game, tuple(random_game.lists.answers)
    values, budget = MoveValues(game, cap), WorkBudget(None)
    for guess in game.lists.guesses:
        assert values.total(game.start, guess, budget) == (guess, random_game.cost(words, cap, (guess,), True), True)
        assert values.loss(game.start, guess, budget) == (
            guess,
            game.lists.weight - random_game.won(words, cap, guess),
            True,
        )


@in_both_widths
@given(draws, st.sampled_from(GREEDY), st.integers(0, 5))
@settings(max_examples=40)
def test_greedy_trees_replay_by_the_plain_replies(codes, draw, strategy, threshold):
    random_game = RandomGame(*draw, codes)
    game, lists = random_game.game, random_game.lists
    tree = game.play_all(Greedy(game.matrix, strategy).chooser(threshold))
    rules = PlainRules(lambda guess, secret: random_game.replies[guess, secret])
    check_tree(game.games_of(tree), lists.answers, lists.guesses, rules, game.total(tree), None, lists.weight_of)
    assert game.total(tree) >= random_game.cost(tuple(lists.answers), len(lists.answers))
