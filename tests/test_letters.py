import itertools
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import letters as plain
from support import reference, shared

from guesslab import GuesslabError
from guesslab._checker.letters import check_tree
from guesslab._corpus.reading import Reading
from guesslab._corpus.sources import read_counts
from guesslab._kit.costs import p80, paired
from guesslab._kit.trees.entropy import entropy_weights
from guesslab._studies.letters.config import Letters
from guesslab._studies.letters.game.game import Game
from guesslab._studies.letters.game.optimal import find_optimum
from guesslab._studies.letters.game.strategies import HEURISTICS, heuristic
from guesslab._studies.letters.sampling import sampling_error
from guesslab._studies.letters.tables import describe_tree

vocabularies = st.dictionaries(st.text("abcdeżя", min_size=1, max_size=4), st.integers(1, 5), min_size=1, max_size=40)


def game_of(counts):
    return Game(sorted(counts), [counts[word] for word in sorted(counts)])


def lines_of(game, tree):
    return [",".join([*asked, word]) for asked, word in zip(game.questions(tree), game.words, strict=True)]


@given(vocabularies, st.sampled_from(HEURISTICS), st.integers(0, 8))
@settings(max_examples=250)
def test_every_game_is_played_as_the_plain_rules_play_it(counts, strategy, threshold):
    game = game_of(counts)
    tree = game.play_all(heuristic(game, strategy, threshold))
    played = zip(game.words, game.questions(tree), tree.along_paths(tree.candidates), game.misses(tree), strict=True)
    for word, asked, sizes, misses in played:
        assert (asked, sizes[sizes > 0].tolist()) == plain.play(counts, word, strategy, threshold)
        assert misses == sum(letter not in word for letter in asked)


@given(
    st.integers(0, 10**6),
    st.integers(1, 4),
    st.integers(2, 8),
    st.sampled_from([None, 0, 300, 3000]),
    st.sampled_from(["total", "misses", "lost"]),
    st.integers(1, 4),
)
@settings(max_examples=300)
def test_the_search_agrees_with_brute_force_and_its_bounds_are_true(seed, length, letters, budget, aim, lives):
    draw = random.Random(seed)
    words = {"".join(draw.choices("abcdefgh"[:letters], range(letters, 0, -1), k=length)) for _ in range(40)}
    game = game_of(dict.fromkeys(words, 1))
    tree, bounds = find_optimum(game, budget, aim=aim, lives=lives)
    found = {name: score.sum() for name, score in game.scores(tree, lives).items()}
    assert bounds[length] <= plain.optimum(game.words, aim, lives) <= found[aim]
    assert budget is not None or bounds[length] == found[aim]
    check_tree(lines_of(game, tree), game.words, **found, lives=lives)


def reference_rows():
    slow = pytest.mark.slow
    return [
        pytest.param(row, id="-".join(list(row.values())[:3]), marks=[slow] * (row["total"] == "15425"))
        for row in reference("letters")
    ]


@pytest.mark.parametrize("row", reference_rows())
def test_reference_totals(row):
    game = game_of(read_counts(row["corpus"], Reading()))
    if row["strategy"] == "optimal":
        tree, bounds = find_optimum(game, None)
        assert sum(bounds.values()) == tree.total
    else:
        tree = game.play_all(heuristic(game, row["strategy"], int(row["threshold"])))
    found = {"words": len(game.words), "total": tree.total, "p80": p80(tree.costs), "max": tree.costs.max()}
    assert {key: value for key, value in found.items() if row[key]} == {key: int(row[key]) for key in found if row[key]}


def test_the_default_budget_proves_two_thousand_dictionary_words_on_any_number_of_threads():
    words = random.Random(1).sample(list(read_counts("english", Reading())), 2000)
    game = game_of(dict.fromkeys(words, 1))
    (one, bounds), (two, _) = (find_optimum(game, Letters().budget, threads) for threads in (1, 2))
    assert sum(bounds.values()) == one.total
    assert game.questions(one) == game.questions(two)


def test_a_short_novel_is_proven():
    with pytest.warns(UserWarning, match="boilerplate"):
        game = game_of(read_counts(shared("data/texts/en_alice.txt"), Reading()))
    tree, bounds = find_optimum(game, Letters().budget)
    assert sum(bounds.values()) == tree.total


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


def test_weighted_results_misses_and_pairs():
    game = game_of({"ab": 8, "ac": 1, "ad": 1})
    tables = describe_tree(game, game.play_all(heuristic(game, "entropy", 0)), np.array([2, 0]), 2)
    summary = tables["letters_summary"].row(0, named=True)
    assert [summary[key] for key in ("total", "p80", "weighted_mean", "weighted_p80")] == [5, 2, 1.2, 1]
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
