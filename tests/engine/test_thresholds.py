"""The games at every threshold from one tree, against play at each threshold."""

from hypothesis import given, settings
from hypothesis import strategies as st
from wordle_games import greedy_tree, random_lists, weighted

from guesslab._engine.greedy import Greedy, Heuristic
from guesslab._engine.lists import Opening
from guesslab._engine.strategies import GREEDY
from guesslab._engine.study.steps.apply_threshold import games_at
from guesslab._engine.study.steps.play_greedy import at_every_threshold
from guesslab._studies.wordle.game import WordleGame
from guesslab._studies.wordle.rules import MODES


@settings(max_examples=60)
@given(
    st.integers(0, 10**6), st.sampled_from([1, 40]), st.sampled_from(GREEDY), st.sampled_from(MODES), st.integers(0, 2)
)
def test_the_games_and_the_curve_are_those_of_plain_play(seed, heaviest, strategy, mode, forced):
    game = WordleGame(lists := weighted(random_lists(seed, 3, 40, 25), seed, heaviest), mode)
    opening = Opening(lists.guesses[: forced if mode == "normal" else min(forced, 1)])
    trees = [greedy_tree(game, strategy, at, opening) for at in range(len(lists.answers) + 3)]
    games, curve = at_every_threshold(game, Heuristic(game, Greedy(game.matrix, strategy)), opening)
    assert [games_at(at, games) for at in range(len(trees))] == [game.games_of(tree) for tree in trees]
    totals = list(map(game.total, trees))
    changed = [(at, total) for at, total in enumerate(totals) if not at or total != totals[at - 1]]
    assert curve.select("threshold", "total").rows() == changed
