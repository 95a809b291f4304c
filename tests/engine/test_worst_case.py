"""The smallest cap and the ordinary player, on games of no particular kind, against brute force."""

import itertools
import math
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import RandomGame, draws, in_both_widths

from guesslab._base import limits
from guesslab._engine.caps import CapSearch
from guesslab._engine.lists import Opening
from guesslab._engine.ordinary import look_alikes, ordinary_play
from guesslab._engine.outcome import Terms
from guesslab._engine.smallest_cap import SmallestCap


@pytest.mark.long
@in_both_widths
@given(draws, st.integers(1, 6))
@settings(max_examples=100)
def test_a_cap_is_kept_just_where_brute_force_keeps_it(codes, draw, cap):
    random_game = RandomGame(*draw, codes)
    words, search = tuple(random_game.lists.answers), CapSearch(random_game.game, cap)
    for guess in random_game.lists.guesses:
        truth = random_game.cost(words, cap, (guess,)) < math.inf
        assert search.keeps(guess, 50) in (truth, None)
        assert search.keeps(guess, 10**12) == truth


@in_both_widths
@given(draws, st.sampled_from([None, 0, 300]), st.booleans())
@settings(max_examples=50)
def test_the_smallest_cap_and_its_total_are_brute_forces(codes, draw, budget, named):
    random_game = RandomGame(*draw, codes)
    words, opening = tuple(random_game.lists.answers), tuple(random_game.lists.guesses[:2]) * named
    cap = next(cap for cap in itertools.count(1) if random_game.cost(words, cap, opening) < math.inf)
    search = SmallestCap(random_game.game, Terms(shortlist=0 if named else "all", budget=budget))
    best = search.run([Opening(opening)] * named)[0]
    assert search.at_least <= cap <= best.worst_case <= search.cap
    if budget is None:
        assert (search.at_least, search.cap, best.total) == (cap, cap, random_game.cost(words, cap, opening))


@in_both_widths
@given(draws, st.sampled_from([None, 1, 2, 3, 4, 100]), st.integers(1, 3))
@settings(max_examples=60)
def test_an_ordinary_player_is_the_mean_of_all_its_games(codes, draw, cap, given_guesses):
    random_game = RandomGame(*draw, codes)
    answers, opening = tuple(random_game.lists.answers), tuple(random_game.lists.guesses[::-1][:given_guesses])

    @cache
    def lengths(words, secret, forced):
        """The chance of each number of guesses."""
        chances = dict.fromkeys(range(1, 20), Fraction())
        for guess in (options := forced[:1] or words):
            part = next((part for part in random_game.classes(words, guess) if secret in part), None)
            for length, chance in (lengths(part, secret, forced[1:]) if part else {0: 1}).items():
                chances[length + 1] += Fraction(chance, len(options))
        return {length: chance for length, chance in chances.items() if chance}

    found = ordinary_play(random_game.game, opening, cap)
    for number, secret in enumerate(answers):
        chances = lengths(answers, secret, opening)
        assert found.mean[number] == pytest.approx(sum(length * chance for length, chance in chances.items()))
        assert found.lost[number] == pytest.approx(sum(p for length, p in chances.items() if cap and length > cap))
        for other in look_alikes(random_game.game, opening, number, 3):
            assert all(random_game.replies[g, secret] == random_game.replies[g, answers[other]] for g in opening)


@given(draws)
@settings(max_examples=5)
def test_an_ordinary_player_gives_up_at_its_limit(draw):
    random_game = RandomGame(*draw, 9)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "ORDINARY_WORK", 0)
        opener = random_game.lists.guesses[:1]
        assert (ordinary_play(random_game.game, opener, 6) is None) == (random_game.lists.answers != opener)
