"""The games at every threshold from one tree, against play at each threshold."""

from hypothesis import given, settings
from hypothesis import strategies as st
from wordle_games import greedy_tree, random_lists, weighted

from guesslab._studies.wordle.game.game import MODES, Game
from guesslab._studies.wordle.game.play import games_of
from guesslab._studies.wordle.game.strategies import GREEDY
from guesslab._studies.wordle.steps.apply_threshold import games_at
from guesslab._studies.wordle.steps.play_greedy import Strategy
from guesslab._usercode.spec import StrategySpec


@settings(max_examples=60)
@given(
    st.integers(0, 10**6), st.sampled_from([1, 40]), st.sampled_from(GREEDY), st.sampled_from(MODES), st.integers(0, 2)
)
def test_the_games_and_the_curve_are_those_of_plain_play(seed, heaviest, strategy, mode, forced):
    game = Game(lists := weighted(random_lists(seed, 3, 40, 25), seed, heaviest))
    opening = tuple(range(len(lists.guesses)))[: forced if mode == "normal" else min(forced, 1)]
    trees = [greedy_tree(game, strategy, mode, at, opening) for at in range(len(lists.answers) + 3)]
    tables = Strategy(game, StrategySpec(strategy)).play(mode, opening)
    assert [games_at(at, tables["games"]) for at in range(len(trees))] == [games_of(game, tree) for tree in trees]
    totals = list(map(game.total, trees))
    changed = [(at, total) for at, total in enumerate(totals) if not at or total != totals[at - 1]]
    assert tables["wordle_thresholds"].select("threshold", "total").rows() == changed
