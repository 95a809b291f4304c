"""One MENACE from Python."""

from collections import Counter

import polars as pl
import pytest

from guesslab import GuesslabError, Menace
from guesslab._studies.menace.config import Variant
from guesslab._studies.menace.game.board import children
from guesslab._studies.menace.game.boxes import beads_of
from guesslab._studies.menace.game.players import built_in_opponent
from guesslab._studies.menace.game.trials import REWARD, Trainer, TrialSettings
from guesslab._studies.menace.tables import window_means
from guesslab._studies.menace.variants import SETTINGS
from guesslab._studies.menace.wording import changed_rules, setting


@pytest.mark.parametrize(
    "keys", [{}, {"symmetry": "moves", "opponent": "menace", "window": 7}, {"learner": "q-learning", "seats": "second"}]
)
def test_it_is_trial_0_however_its_games_are_divided(keys):
    variant = Variant(games=700, **keys)
    policy = built_in_opponent(variant.opponent, variant.noise)
    trial = Trainer(TrialSettings.of(variant.model_dump()), policy and beads_of(policy)).run(5, [0, 1])
    whole, pieces = Menace(seed=5, games=700, **keys), Menace(seed=5, **keys)
    curve = whole.train()
    assert curve["mean"].to_list() == pytest.approx(window_means(trial.tallies[0].sum(axis=1)))
    parts = [(pieces.move("........."), pieces.train(games))[1] for games in (1, 250, 449)]
    assert whole.reward() == pieces.reward() == pytest.approx(trial.measures[0, -1, REWARD])
    games = pl.col("last_game") - pl.col("first_game") + 1
    sums = [
        table.select(games.sum(), reward=(games * pl.col("mean")).sum()).row(0) for table in (curve, pl.concat(parts))
    ]
    assert sums[0] == pytest.approx(sums[1]) and (parts[1]["first_game"][0], parts[1]["last_game"][-1]) == (2, 251)


@pytest.mark.parametrize("symmetry", ["none", "boards", "moves"])
def test_moves_are_drawn_by_the_beads_of_the_board_as_it_lies(symmetry):
    machine = Menace(symmetry=symmetry, seats="first")
    machine.train(30_000)
    for board, winning in ((".XX.OO...", 0), ("..X.OX.O.", 8)):
        beads = machine.beads(board.lower())
        assert set(beads) <= set(children(board)) and winning in beads
        drawn = Counter(machine.move(board) for _ in range(400))
        assert all(abs(drawn[square] / 400 - count / sum(beads.values())) < 0.1 for square, count in beads.items())
    assert machine.beads(".XX.OO...")[0] >= 3  # a winning move never loses a bead


def test_an_opponent_may_be_a_function_and_bad_values_are_named():
    uniform = Menace(opponent=lambda board: dict.fromkeys(children(board), 1 / board.count(".")))
    assert uniform.reward() == Menace().reward() == pytest.approx(1, abs=0.001)
    assert uniform.move("XOXXOOOX.") == 8
    for call, message in [
        (lambda: Menace(bead=3), "Did you mean 'beads'"),
        (lambda: Menace(learner={"file": "a.py", "class": "A"}), "runs no files"),
        (lambda: uniform.move("XX......."), "no legal board"),
        (lambda: uniform.move("XXXOO...."), "is over"),
        (lambda: uniform.train(0), "games"),
        (lambda: Menace(learner="q-learning").beads("........."), "has no beads"),
    ]:
        with pytest.raises(GuesslabError, match=message):
            call()


def test_captions_name_only_the_rules_that_differ_from_the_defaults():
    usual = Variant()
    row = dict.fromkeys(SETTINGS) | usual.model_dump() | {f"reinforcement_{k}": v for k, v in usual.reinforcement}
    assert changed_rules([row]) == []
    assert changed_rules([row | {"beads": 4, "reinforcement_draw": 0}]) == ["beads", "reinforcement_draw"]


def test_a_small_noise_is_not_rounded_away():
    labels = [setting({"noise": noise}, "noise") for noise in (0.005, 0.07)]
    assert labels == ["slips 0.5% of the time", "slips 7% of the time"]
