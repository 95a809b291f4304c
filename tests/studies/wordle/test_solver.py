import math
import random

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import wordle as plain
from searching import assert_true_to
from support import reference, shared
from wordle_games import greedy_tree, large_lists, random_lists, weighted

from guesslab._engine.arranged import arranged
from guesslab._engine.lists import Opening
from guesslab._engine.one_opener import NarrowSearch
from guesslab._engine.openers import OpenerSearch
from guesslab._engine.outcome import Terms, proven_ranks
from guesslab._engine.search import Solver
from guesslab._engine.shortcuts import trap_of
from guesslab._engine.splits import rank_openers
from guesslab._studies.wordle.game import WordleGame
from guesslab._studies.wordle.rules import MODES, wordle_lists
from guesslab._studies.wordle.words import read_words
from guesslab._trees.counting import count_classes, new_scratch

seeds, modes = st.integers(0, 10**6), st.sampled_from(MODES)
# Each width of replies and of weights has a kernel of its own.
SHAPES = [(1, 1), (2, 1), (3, 1), (4, 1), (6, 1), (2, 3), (3, 3), (4, 10**6)]


@given(seeds, st.sampled_from(SHAPES), modes, st.integers(1, 5))
@settings(max_examples=60)
def test_the_search_agrees_with_brute_force(seed, shape, mode, cap):
    lists = weighted(random_lists(seed, shape[0], 22, 6), seed, shape[1])
    truth = plain.optimum(lists.answers, lists.guesses, mode, cap, lists.weight_of)
    assert truth == plain.optimum(lists.answers, lists.guesses, mode, cap, lists.weight_of, shortcuts=True)
    game = WordleGame(lists, mode)
    assert_true_to(truth, game, cap, [seed % 2000])
    unforced = Solver(game).value(game.start, cap)
    assert (math.inf if unforced.status == "impossible" else unforced.cost) == min(truth.values())


@given(seeds, st.sampled_from([1, 1000]), st.integers(1, 5))
@settings(max_examples=40)
def test_sequences_agree_with_brute_force(seed, heaviest, cap):
    lists, draw = weighted(random_lists(seed, 3, 20, 6), seed, heaviest), random.Random(seed)
    openings = [",".join(draw.sample(lists.guesses, min(size, len(lists.guesses)))) for size in (2, 2, 3)]
    truth = plain.optimum(lists.answers, lists.guesses, "normal", cap, lists.weight_of, openings)
    assert_true_to(truth, WordleGame(lists), cap, [0, seed % 500])


@pytest.mark.parametrize(
    ("answers", "length", "heaviest", "mode", "cap", "openers"),
    [
        (90, 4, 1, "normal", 4, 6),
        (90, 4, 10**5, "hard", 5, 4),
        (270, 5, 1, "hard", 5, 3),
        *(
            pytest.param(answers, length, heaviest, mode, cap, 12, marks=pytest.mark.slow)
            for answers, length, heaviest in [(300, 5, 1), (150, 4, 1), (270, 5, 1000), (100, 4, 10**12), (270, 6, 1)]
            for mode, cap in [("normal", 4), ("hard", 5), ("strict", 6)]
        ),
    ],
)
def test_the_search_agrees_with_plain_search_past_a_block_and_a_byte(answers, length, heaviest, mode, cap, openers):
    game = WordleGame(lists := weighted(large_lists(answers, length, answers, 45), 1, heaviest), mode)
    ranked = [lists.guesses[guess] for guess in rank_openers(game).guess]
    sample = ranked[: len(ranked) * 3 // 4 : len(ranked) * 3 // 4 // openers]
    truth = plain.optimum(lists.answers, lists.guesses, mode, cap, lists.weight_of, sample, shortcuts=True)
    assert min(truth.values()) < math.inf
    assert_true_to(truth, game, cap, [0, 3000, 30_000])


@pytest.mark.slow
def test_a_position_of_more_than_256_words_is_solved_exactly():
    game = WordleGame(lists := large_lists(5, 5, 262, 4))
    truth = plain.optimum(lists.answers, lists.guesses, "normal", 6, shortcuts=True)
    cost, move, status = Solver(game).value(game.start, 100)
    assert (cost, truth[lists.guesses[move]], status) == (min(truth.values()), cost, "exact")


@numba.njit
def counted(replies, members, legal, scratch, counts, floor, only_best):
    return count_classes(replies, members, legal, scratch, counts, floor, only_best)


@pytest.mark.parametrize(
    ("length", "heaviest", "marking_from"),
    [(5, 1, 20), (5, 1, 1000), *(pytest.param(*shape, 1000, marks=pytest.mark.slow) for shape in [(6, 1), (5, 10**6)])],
)
def test_counts_above_the_floor_are_the_plain_ones_at_every_size(length, heaviest, marking_from):
    order, draw = arranged(WordleGame(weighted(large_lists(2, length, 600, 40), 2, heaviest))), random.Random(3)
    matrix, counts = order.matrix, np.zeros_like(order.ceilings)
    scratch = new_scratch(matrix.replies, matrix.weights, order.ceilings, marking_from)
    for size in (1, 2, 5, 19, 20, 65, 255, 256, 257, 600):
        members = np.array(sorted(draw.sample(range(600), size)), np.int32)
        heads = (members[np.unique(column, return_index=True)[1]] for column in matrix.replies[members].T)
        truth = np.array([matrix.weights[first].sum() for first in heads])
        for floor in (0, int(np.median(truth)), int(truth.max()) - 1):
            top, _ = counted(matrix.replies, members, matrix.allowed, scratch, counts, floor, False)
            assert (top, counts.tolist()) == (truth.max(), (truth * (truth > floor)).tolist())


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_no_bound_on_the_classic_lists_passes_the_exact_total(classic, mode):
    """The exact search borrows no ceilings from supersets, and the search against a total does."""
    game = classic[mode]
    for opener in (game.lists.guesses[guess] for guess in rank_openers(game).guess[20:2000:660]):
        exact = Solver(game).value(game.start, 7, forced=[opener])
        against = Solver(game).value(game.start, 7, forced=[opener], to_beat=exact.cost + 1)
        assert against == exact


def test_a_spent_budget_gives_a_true_bound_and_a_tree_no_worse_than_entropy(classic):
    classic, salet = classic["normal"], Opening.of("salet")
    (found,) = OpenerSearch(classic, Terms(6, budget=1_000_000)).solve([salet])
    assert found.status == "budget"
    assert found.lower_bound < 7920 <= found.total <= greedy_tree(classic, "entropy", 0, salet).total


@pytest.mark.parametrize("seed", range(12))
def test_the_trap_knows_the_fewest_guesses_that_a_family_needs(seed):
    draw = random.Random(seed)
    letters = "abcdefghij"[: draw.randint(3, 10)]
    family = [f"{letter}xy" for letter in letters]
    guesses = sorted({*family, *("".join(draw.sample(letters + "z", 3)) for _ in range(4))})
    game = WordleGame(wordle_lists(family, guesses))
    fewest = next(cap for cap in range(1, 11) if min(plain.optimum(family, guesses, "normal", cap).values()) < math.inf)
    assert trap_of(game).needs[-1] == fewest


def test_a_spent_budget_widens_the_search_where_a_narrow_one_breaks_the_cap(classic):
    """In hard mode only a few guesses keep a cap of five, and they are not those with the most classes."""
    classic, palet = classic["hard"], Opening.of("palet")
    assert greedy_tree(classic, "entropy", 0, palet).costs.max() > 5
    search = NarrowSearch(classic, 5, False)
    search.search(palet, 100_000_000)
    tree = classic.play_all(search.choose, palet, ask_always=False)
    assert (tree.costs.max(), tree.total) == (5, 8206)


@pytest.mark.slow
def test_every_allowed_word_as_an_answer_gets_a_tree_within_the_cap(classic):
    game = WordleGame(wordle_lists(classic["normal"].lists.guesses, []))
    openings = [Opening.of(word) for word in ("lants", "tares")]
    lants, tares = OpenerSearch(game, Terms(budget=3_000_000_000)).solve(openings)
    assert lants.lower_bound <= 52_896 <= lants.total <= 52_950
    assert (lants.worst_case, tares.status) == (6, "impossible")


def test_auto_stops_at_its_total_of_work_and_threads_change_nothing():
    game = WordleGame(large_lists(4, 5, 300, 200), "hard")
    whole = OpenerSearch(game, Terms(6, "all")).run()
    assert len(whole) == 500
    assert OpenerSearch(game, Terms(6, "auto"), threads=3).run() == whole
    partial = OpenerSearch(game, Terms(6, "auto", auto_work=500_000)).run()
    assert 10 < len(partial) < 500
    assert OpenerSearch(game, Terms(6, "auto", auto_work=500_000), threads=3).run() == partial


@given(
    seeds, st.sampled_from([1, 50]), modes, st.integers(3, 5), st.sampled_from([1, 4, 15]), st.sampled_from([None, 300])
)
@settings(max_examples=30)
@pytest.mark.long
def test_ranks_are_true_and_the_best_tree_has_the_smallest_worst_case(seed, heaviest, mode, cap, ranked, budget):
    lists = weighted(large_lists(seed, 3, 16, 100, "abcdefgh"), seed, heaviest)
    truth = plain.optimum(lists.answers, lists.guesses, mode, cap, lists.weight_of, shortcuts=True)
    results = OpenerSearch(WordleGame(lists, mode), Terms(cap, "all", ranked, budget)).run()
    ranks = {opener: 1 + sum(other < total for other in truth.values()) for opener, total in truth.items()}
    found = proven_ranks(results)
    assert found.items() <= ranks.items()
    if budget is None and results[0].total:
        assert found.keys() >= {opener for opener, rank in ranks.items() if rank <= ranked and truth[opener] < math.inf}
        among_ten = {opener for opener in found if sum(total <= truth[opener] for total in truth.values()) <= 10}
        assert among_ten <= {result.opener for result in results if result.tree}
        tighter = plain.optimum(
            lists.answers, lists.guesses, mode, results[0].worst_case - 1, lists.weight_of, shortcuts=True
        )
        assert min(tighter.values()) > results[0].total == min(truth.values())


@pytest.mark.slow
def test_the_dutch_optimum_is_reached_within_five():
    words = (shared(f"data/lists/nl_{kind}_6.txt") for kind in ("answers", "guesses"))
    best = OpenerSearch(WordleGame(read_words(*words).lists), Terms(shortlist=200), threads=2).run()[0]
    assert (best.total, best.worst_case) == (8124, 5)


@pytest.mark.parametrize(
    "row",
    [
        pytest.param(row, marks=[pytest.mark.slow] if row["answers"] == "3158" else [])
        for row in reference("wordle_optimal")
    ],
    ids=lambda row: "-".join(row.values()),
)
def test_reference_optima(classic, row):
    lists = classic["normal"].lists
    if row["answers"] == "2309":
        guesses = "nyt-guesses" if row["guesses"] == "14855" else lists.guesses
        lists = read_words("nyt-answers", guesses).lists
    elif row["answers"] == "3158":
        files = (shared(f"data/lists/wordle_{kind}_{row[kind]}.txt") for kind in ("answers", "guesses"))
        lists = wordle_lists(*(file.read_text().split() for file in files))
    game = classic[row["mode"]] if lists is classic["normal"].lists else WordleGame(lists, row["mode"])
    contest = OpenerSearch(game, Terms(int(row["max_guesses"])))
    (found,) = contest.solve([Opening.of(row["opener"])])
    assert (found.status, found.total) == (("exact", int(row["total"])) if row["total"] else ("impossible", None))


@pytest.mark.long
def test_reference_weighted_optima():
    game, rows = (
        WordleGame(read_words(None, None, "english-frequency").lists),
        reference("wordle_weighted"),
    )
    findings = OpenerSearch(game, Terms(6)).solve([Opening.of(row["opener"]) for row in rows])
    found = [{"opener": f.opener, "total": str(f.total), "weight": str(game.lists.weight)} for f in findings]
    assert found == rows
