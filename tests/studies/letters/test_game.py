import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import letters as plain
from pydantic import ValidationError
from support import reference

from guesslab import GuesslabError
from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.sources import read_counts
from guesslab._framework.tables import labelled, stacked
from guesslab._studies.letters.game.game import LetterGame
from guesslab._studies.letters.game.strategies import HEURISTICS, STRATEGIES, play_heuristic
from guesslab._studies.letters.results import LettersResults
from guesslab._studies.letters.rules import check_tree
from guesslab._studies.letters.solver.optimal import find_optimum
from guesslab._studies.letters.study import LettersConfig
from guesslab._studies.letters.tables import describe_tree, sampling_error
from guesslab._trees.costs import p80, paired
from guesslab._trees.entropy import entropy_weights

vocabularies = st.dictionaries(st.text("abcdeżя", min_size=1, max_size=4), st.integers(1, 5), min_size=1, max_size=40)


def game_of(counts):
    return LetterGame(sorted(counts), [counts[word] for word in sorted(counts)])


@given(vocabularies, st.sampled_from(HEURISTICS), st.integers(0, 8))
@settings(max_examples=250)
def test_every_game_is_played_as_the_plain_rules_play_it(counts, strategy, threshold):
    game = game_of(counts)
    tree = play_heuristic(game, strategy).at(threshold)
    played = zip(game.words, game.questions(tree), tree.along_paths(tree.candidates), game.misses(tree), strict=True)
    for word, asked, sizes, misses in played:
        assert (asked, sizes[sizes > 0].tolist()) == plain.play(counts, word, strategy, threshold)
        assert misses == sum(letter not in word for letter in asked)


def reference_rows():
    slow = pytest.mark.slow
    return [
        pytest.param(row, id="-".join(list(row.values())[:3]), marks=[slow] if row["total"] == "15425" else [])
        for row in reference("letters")
    ]


@pytest.mark.parametrize("row", reference_rows())
def test_reference_totals(row):
    game = game_of(read_counts(row["corpus"], CleaningOptions()))
    if row["strategy"] == "optimal":
        tree, bounds = find_optimum(game, None)
        assert sum(bounds.values()) == tree.total
    else:
        tree = play_heuristic(game, row["strategy"]).at(int(row["threshold"]))
    found = {"words": len(game.words), "total": tree.total, "p80": p80(tree.costs), "max": tree.costs.max()}
    assert {key: value for key, value in found.items() if row[key]} == {key: int(row[key]) for key in found if row[key]}


def test_equal_entropies_tie_exactly():
    weights = entropy_weights(100)
    assert weights[[4, 1, 1, 1, 1]].sum() == weights[[2, 2, 2, 2]].sum()
    assert weights[[6, 1, 1, 1, 1, 1, 1]].sum() == weights[[3, 3, 2, 2, 2]].sum()


@pytest.mark.parametrize(
    ("lines", "total", "fault"),
    [
        (["b,ab", "b,c,ac"], 3, "one game for each word"),
        (["b,ab", "c,b,ac", "b,c,ad"], 5, "two choices"),
        (["b,ab", "b,ac", "b,ad"], 3, "still candidates"),
        (["b,c,ab", "b,c,ac", "b,c,ad"], 6, "goes on after"),
        (["b,ab", "b,b,c,ac", "b,b,c,ad"], 7, "illegal"),
        (["b,ab", "b,c,ac", "b,c,ad"], 4, "not the 4 claimed"),
    ],
)
def test_the_checker_rejects_each_kind_of_bad_tree(lines, total, fault):
    with pytest.raises(GuesslabError, match=fault):
        check_tree(lines, ["ab", "ac", "ad"], total, 3, 1, 2)


@pytest.mark.parametrize(
    ("misses", "lost", "fault"), [(2, 1, "3 misses, not the 2"), (3, 0, "1 lost words, not the 0")]
)
def test_the_checker_counts_misses_and_lost_words_itself(misses, lost, fault):
    lines, words = ["b,ab", "b,c,ac", "b,c,ad"], ["ab", "ac", "ad"]
    check_tree(lines, words, 5, 3, 1, 2)
    with pytest.raises(GuesslabError, match=fault):
        check_tree(lines, words, 5, misses, lost, 2)


def test_a_word_is_lost_once_its_misses_reach_the_lives():
    game = game_of(dict.fromkeys(["x", "ab", "ac", "ad"], 1))
    tree = play_heuristic(game, "coverage").tree
    tables = [describe_tree(game, tree, np.array([0]), lives) for lives in (1, 2, 3)]
    assert [found["letters_summary"]["lost"].item() for found in tables] == [2, 1, 0]
    assert tables[0]["letters_by_length"].select("length", "misses", "lost").rows() == [(1, 0, 0), (2, 3, 2)]
    assert tables[0]["letters_first_letters"].rows() == [(2, 3, "b", 1, None, None)]
    assert tables[0]["letters_hardest_by_misses"]["word"].to_list() == ["ad", "ac", "ab", "x"]


def test_bounds_speak_of_each_rows_aim_and_gaps_of_questions():
    game, parts = game_of(read_counts("lalka-summary", CleaningOptions())), []
    for name in ("optimal", "fewest-misses", "fewest-losses"):
        aim = STRATEGIES[name].aim
        tree, bounds = find_optimum(game, **LettersConfig().search_settings(aim))
        tables = describe_tree(game, tree, np.array([0]), 6, aim, bounds)
        parts.append(labelled(tables, corpus="lalka-summary", strategy=name, threshold=0))
    summary = LettersResults(stacked(parts)).finished()["letters_summary"]
    expected = [("total", 1914, True), ("misses", 796, True), ("lost", 4, True)]
    assert summary.select("aim", "lower_bound", "proven").rows() == expected
    assert (summary["total"] - 1914).to_list() == summary["gap"].to_list() == summary["gap_at_most"].to_list()
    assert LettersResults(stacked(parts[1:])).finished()["letters_summary"]["gap_at_most"].to_list() == [None, None]


@pytest.mark.parametrize(
    "bad",
    [
        {"lives": 0},
        {"lives": -1},
        {"lives": 2.5},
        {"lives": True},
        {"lives": None},
        {"lives_budget": -1},
        *({"hangman_budget": each} for each in ("lots", True, -1)),
    ],
)
def test_bad_hangman_settings_are_refused_by_name(bad):
    with pytest.raises(ValidationError, match=next(iter(bad))):
        LettersConfig(**bad)


def test_weighted_results_misses_and_pairs():
    game = game_of({"ab": 8, "ac": 1, "ad": 1})
    tables = describe_tree(game, play_heuristic(game, "entropy").tree, np.array([2, 0]), 2)
    summary = tables["letters_summary"].row(0, named=True)
    assert [summary[key] for key in ("total", "p80", "weighted_mean", "weighted_p80")] == [5, 2, 1.2, 1]
    for table in ("letters_summary", "letters_by_length"):
        assert tables[table].select("mean_attempts", "p80_attempts").row(0) == (8 / 3, 3)
    assert tables["letters_misses"]["weighted_share_solved"].to_list() == [0.8, 0.9, 1.0]
    assert tables["letters_repetitions"]["attempts"].to_list() == [3, 2]
    assert tables["letters_reductions"]["candidates"].to_list() == [3, 2, 1, 3, 1]
    assert paired(np.array([1, 2, 5, 1]), np.array([2, 2, 3, 4])).row(0) == (2, 1, 1, -0.5)


def test_sampling_intervals_are_those_of_all_possible_draws():
    costs = np.array([0, 1, 1, 2, 2, 2, 7])
    samples = [np.array(sample) for sample in itertools.product(costs, repeat=5)]
    found = sampling_error(costs, costs[:5]).row(0, named=True)
    for name, statistic in (("mean", np.mean), ("p80", p80)):
        values = sorted(Counter(map(statistic, samples)).elements())
        expected = [values[int(tail * len(values))] for tail in (0.025, 0.975)]
        assert [found[f"{name}_low"], found[f"{name}_high"]] == expected
