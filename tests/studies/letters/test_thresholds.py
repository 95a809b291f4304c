"""The curve from one tree, against plain play at each threshold."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import letters as plain

from guesslab._studies.letters.game.game import LetterGame
from guesslab._studies.letters.game.strategies import play_heuristic
from guesslab._studies.letters.study import LettersConfig
from guesslab._trees.costs import threshold_curve


@settings(max_examples=40)
@given(
    st.dictionaries(st.text("abcdefż", min_size=2, max_size=3), st.integers(1, 9), min_size=1, max_size=25),
    st.sampled_from(["frequency", "frequency-hits"]),
)
def test_the_curve_has_a_row_wherever_plain_play_changes(counts, name):
    counts = dict(sorted(counts.items()))
    game = LetterGame(list(counts), list(counts.values()))
    played = play_heuristic(game, name)
    curve = threshold_curve(played.tree.total, played.changes, len(counts))
    totals = [sum(len(plain.play(counts, word, name, at)[0]) for word in counts) for at in range(len(counts) + 3)]
    changed = [(at, total) for at, total in enumerate(totals) if not at or total != totals[at - 1]]
    assert curve.select("threshold", "total").rows() == changed


def test_always_is_a_threshold():
    assert LettersConfig(thresholds=["always", 5], featured_threshold="always").thresholds == [5, 10_000_000]
    with pytest.raises(ValueError, match="or 'always', not 'never'"):
        LettersConfig(thresholds=["never"])
