import math
from dataclasses import fields
from fractions import Fraction
from functools import cache

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import menace as plain
from support import reference

from guesslab import GuesslabError
from guesslab._base.splitmix import GAMMA, mix
from guesslab._studies.menace.config import Variant
from guesslab._studies.menace.figures.curves import outline
from guesslab._studies.menace.game.board import EMPTY, SEATS, canonical, children, mover, positions
from guesslab._studies.menace.game.boxes import beads_of, layout
from guesslab._studies.menace.game.learning import EMPTY_BOX_RULES
from guesslab._studies.menace.game.players import expected_reward, noisy_player, perfect_player, random_player, tabulate
from guesslab._studies.menace.game.trials import DIED, LOSS_TO_PERFECT, REWARD, Trainer, TrialSettings
from guesslab._studies.menace.tables import describe_boxes, mean_and_error, window_means

MICHIE = {"seats": "first", "symmetry": "moves", "empty_box": "resign", "beads": [4, 3, 2, 1]}
POLICIES = {
    "random": random_player(),
    "perfect": perfect_player(),
    "noisy": noisy_player(0.25),
    "lopsided": tabulate(lambda board: {board.index("."): 0.75, board.rindex("."): 0.25}, "lopsided"),
}


@cache
def opponent_beads(name):
    return None if name == "menace" else beads_of(POLICIES[name])


def laboratory(opponent="random", **chosen):
    values = Variant(**{"checkpoints": 1, **chosen}).model_dump()
    return Trainer(TrialSettings(**{f.name: values[f.name] for f in fields(TrialSettings)}), opponent_beads(opponent))


def assert_close(values, expected, error):
    """Within four combined standard errors."""
    assert abs(values.mean() - expected) < 4 * math.hypot(values.std(ddof=1) / math.sqrt(len(values)), error)


def test_a_long_zigzag_curve_is_drawn_at_its_true_level():
    zigzag = pl.Series([3.0, -1.0] * 5000)
    drawn = zigzag[outline(zigzag)]
    assert (len(drawn), drawn.mean()) == (2000, 1)


def test_the_stream_is_splitmix64():
    assert [mix(GAMMA * step % 2**64) for step in (1, 2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_positions_games_and_boxes():
    @cache
    def games(board):
        return sum(map(games, children(board).values())) or 1

    assert (len(positions()), len({canonical(board)[0] for board in positions()}), games(EMPTY)) == (5478, 765, 255168)
    for symmetry, expected in (("none", [2201, 2097]), ("boards", [304, 289]), ("moves", [304, 289])):
        assert [sum(mover(lid) == seat for lid in layout(symmetry).boards) for seat in (0, 1)] == expected


def test_exact_values_against_random():
    players = (random_player(), perfect_player(), None)
    assert [expected_reward(player, random_player(), seat) for player in players for seat in (0, 1)] == [
        Fraction(text) for text in ("502/315", "128/315", "114137/38880", "4346/1701", "287/96", "2693/945")
    ]
    assert expected_reward(None, perfect_player(), 0) == 1


@given(
    st.sampled_from(["menace", "menace", "menace", "random", "q-learning", "td-afterstate"]),
    st.sampled_from([*POLICIES, "menace"]),
    st.fixed_dictionaries(
        {
            "seats": st.sampled_from(list(SEATS)),
            "symmetry": st.sampled_from(["none", "boards", "moves"]),
            "empty_box": st.sampled_from(EMPTY_BOX_RULES),
            "beads": st.integers(1, 3) | st.lists(st.integers(1, 4), min_size=4, max_size=4),
            "reinforcement": st.fixed_dictionaries({result: st.integers(-3, 3) for result in plain.RESULTS}),
            "step_size": st.sampled_from(["1/sqrt(n)", "1/n", 0.5]),
            "exploration": st.sampled_from([0, 0.25]),
        }
    ),
    st.integers(0, 2**64 - 1),
)
@settings(max_examples=70)
def test_the_kernels_agree_with_plain_players_game_for_game(kind, opponent, chosen, seed):
    trainer = laboratory(opponent, learner=kind, games=300, window=1, checkpoints=2, **chosen)
    trials = trainer.run(seed, [6, 7])
    learner = {"menace": plain.MenaceConfig, "random": lambda _: plain.Fixed(random_player())}.get(
        kind, plain.ValueLearner
    )
    learner = learner(trainer.settings)
    rival = plain.MenaceConfig(trainer.settings) if opponent == "menace" else plain.Fixed(POLICIES[opponent])
    expected = plain.run_trial(trainer.settings, learner, rival, seed, 7)
    assert [tuple(cell[1:]) for cell in np.argwhere(trials.tallies[1])] == expected
    if kind == "menace":
        for _, lid, square, beads in describe_boxes(trainer, range(1), trials.finals[1:]).iter_rows():
            assert lid not in learner.boxes or learner.boxes[lid][square] == beads
    for measure, other, payoff in (
        (REWARD, rival, (3, 1, -1)),
        (LOSS_TO_PERFECT, plain.Fixed(perfect_player()), (0, 0, 1)),
    ):
        exact = np.mean([plain.expectation(learner, other, seat, payoff) for seat in SEATS[chosen["seats"]]])
        assert trials.measures[1, -1, measure] == pytest.approx(exact, abs=1e-9)


def test_a_trial_depends_only_on_the_seed_and_its_number():
    many = laboratory(games=500, checkpoints=5).run(1, range(12), threads=2)
    few = laboratory(games=500).run(1, [9, 3])
    assert np.array_equal(many.tallies[[9, 3]], few.tallies)
    assert np.array_equal(many.finals[[9, 3]], few.finals)
    assert not np.array_equal(few.tallies, laboratory(games=500).run(2, [9, 3]).tallies)


@pytest.mark.parametrize("setting", sorted({(r["symmetry"], r["empty_box"]) for r in reference("menace_curves")}))
def test_reference_curves(setting):
    trials = laboratory(symmetry=setting[0], empty_box=setting[1]).run(2026, range(100))
    means = window_means(trials.tallies.sum(axis=2))
    for row in reference("menace_curves"):
        if (row["symmetry"], row["empty_box"]) == setting:
            final = row["last_game"] == "final_reward"
            values = trials.measures[:, -1, REWARD] if final else means[:, int(row["last_game"]) // 100 - 1]
            assert_close(values, float(row["mean"]), float(row["se"]))


@pytest.mark.parametrize(("first", "died", "error"), [(4, 0.612, 0.005), (8, 0.140, 0.004)])
def test_michies_machine_dies_as_often_as_reported(first, died, error):
    beads = [4, 3, 2, 1] if first == 4 else [8, 4, 2, 1]
    trials = laboratory("perfect", games=500, **MICHIE | {"beads": beads}).run(2026, range(4000))
    assert_close(trials.measures[:, -1, DIED], died, error)


def test_training_against_random_is_not_enough():
    final = laboratory(games=5000, **MICHIE).run(2026, range(500)).measures[:, -1]
    assert_close(final[:, REWARD], 2.617, 0.003)
    assert_close(final[:, LOSS_TO_PERFECT], 0.42, 0.005)


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        ({"reinforcement": {"win": 1, "draw": -1, "loss": -3}, "empty_box": "refill", "symmetry": "moves"}, 2.847),
        ({"learner": "td-afterstate"}, 2.912),
    ],
)
def test_reference_last_windows(chosen, expected):
    tallies = laboratory(**chosen).run(2026, range(100)).tallies
    assert_close(window_means(tallies.sum(axis=2))[:, -1], expected, 0.002)


def test_the_standard_error_is_across_trials():
    columns = mean_and_error(np.array([[1.0], [2.0], [6.0]]), "mean", "se")
    assert (columns["mean"][0], columns["se"][0]) == pytest.approx((3, math.sqrt(7 / 3)))
    assert mean_and_error(np.array([[1.0]]), "mean", "se")["se"][0] is None


def test_beads_go_past_32_bits_without_overflow():
    gains = dict.fromkeys(plain.RESULTS, 10**6)
    trainer = laboratory(seats="first", beads=10**9, reinforcement=gains, games=20_000)
    assert trainer.run(1, [0]).finals[0, :9].sum() == 9 * 10**9 + 20_000 * 10**6


@pytest.mark.parametrize(
    ("answer", "fault"),
    [({0: 1}, "not free"), ({0: 0.5}, "add up to 0.5"), ({0: 2, 1: -1}, "negative"), (4, "expected a mapping")],
)
def test_a_bad_opponent_is_named_with_the_board(answer, fault):
    with pytest.raises(GuesslabError, match=f"mine returned .* on board '.{{9}}': .*{fault}"):
        tabulate(lambda board: answer, "mine")
