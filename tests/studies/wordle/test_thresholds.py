"""The curve from one tree, against play at each threshold."""

from hypothesis import given, settings
from hypothesis import strategies as st
from wordle_games import greedy_tree, random_lists, weighted

from guesslab._studies.wordle.game.game import MODES, Game
from guesslab._studies.wordle.game.greedy import Greedy
from guesslab._studies.wordle.game.strategies import GREEDY
from guesslab._studies.wordle.game.thresholds import ThresholdCurves
from guesslab._trees.costs import threshold_curve


@settings(max_examples=60)
@given(
    st.integers(0, 10**6), st.sampled_from([1, 40]), st.sampled_from(GREEDY), st.sampled_from(MODES), st.integers(0, 2)
)
def test_the_curve_has_a_row_wherever_play_changes(seed, heaviest, strategy, mode, forced):
    game = Game(lists := weighted(random_lists(seed, 3, 40, 25), seed, heaviest))
    opening = tuple(range(len(lists.guesses)))[: forced if mode == "normal" else min(forced, 1)]
    trees = [greedy_tree(game, strategy, mode, at, opening) for at in range(len(lists.answers) + 3)]
    totals = list(map(game.total, trees))
    changes = ThresholdCurves(game, Greedy(game.matrix, strategy)).changes(trees[0], len(opening))
    changed = [(at, total) for at, total in enumerate(totals) if not at or total != totals[at - 1]]
    assert threshold_curve(totals[0], changes, lists.weight).select("threshold", "total").rows() == changed
