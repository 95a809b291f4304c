import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import wordle as plain
from support import reference
from wordle_games import greedy_tree, random_lists, weighted

from guesslab import GuesslabError
from guesslab._checker.wordle import check_tree, obeys, score
from guesslab._studies.wordle.game.game import MODES, Game
from guesslab._studies.wordle.game.legality import legal_after
from guesslab._studies.wordle.game.lists import WordLists
from guesslab._studies.wordle.game.matrix import pattern_matrix
from guesslab._studies.wordle.game.openers import rank_openers
from guesslab._studies.wordle.game.play import games_of
from guesslab._studies.wordle.game.strategies import GREEDY

seeds, modes = st.integers(0, 10**6), st.sampled_from(MODES)


def test_known_patterns_and_hard_mode_rulings():
    pairs = [("sassy", "basis"), ("error", "elder"), ("geese", "those"), ("added", "dread"), ("mamma", "maxim")]
    assert [score(*pair) for pair in pairs] == ["YGGBB", "GBBBG", "BBBGG", "YYBYG", "GGYBB"]
    assert not obeys("candy", [("cecum", "GBYBB")], "hard")
    assert not obeys("slows", [("alley", "BYYBB")], "hard")
    assert obeys("pagle", [("tarse", "BGBBY")], "hard")
    assert not obeys("pagle", [("tarse", "BGBBY")], "strict")


@given(seeds, st.sampled_from([1, 3, 5, 6, 10, 11, 21, 40]))
def test_the_matrix_holds_the_plain_patterns(seed, length):
    lists = random_lists(seed, length, 12, 80)
    expected = [[plain.code(score(guess, answer)) for answer in lists.answers] for guess in lists.guesses]
    assert pattern_matrix(lists).tolist() == expected


def test_an_alphabet_too_large_for_a_byte():
    words = [chr(0x4E00 + index) + chr(0x4E00 + (index + 256) % 300) for index in range(300)]
    assert pattern_matrix(WordLists.of(words, [])).tolist() == [[plain.code(score(g, a)) for a in words] for g in words]


@given(seeds, modes)
def test_legal_guesses_follow_the_plain_rule(seed, mode):
    game, draw = Game(random_lists(seed, 4, 10, 150)), random.Random(seed)
    answer, legal, history = draw.randrange(len(game.lists.answers)), game.matrix.allowed, []
    for guess in draw.choices(range(len(game.lists.guesses)), k=3):
        history.append((game.lists.guesses[guess], score(game.lists.guesses[guess], game.lists.answers[answer])))
        legal = legal_after(game.matrix, MODES.index(mode), legal, game.matrix.letters[guess], answer)
        assert game.words_in(legal) == [word for word in game.lists.guesses if obeys(word, history, mode)]


@given(seeds, st.sampled_from([2, 3, 4, 6, 11]), st.sampled_from(GREEDY), modes, st.integers(0, 6))
@settings(max_examples=60)
def test_greedy_trees_are_the_plain_ones(seed, length, strategy, mode, threshold):
    game = Game(lists := random_lists(seed, length, 60, 70))
    expected = plain.play_all(lists.answers, lists.guesses, strategy, mode, threshold)
    assert games_of(game, greedy_tree(game, strategy, mode, threshold)) == expected


@given(seeds, st.sampled_from([2, 3, 10**4, 10**13]), st.sampled_from(GREEDY), modes, st.integers(0, 4))
@settings(max_examples=50)
def test_weighted_greedy_trees_and_ranks_are_the_plain_ones(seed, heaviest, strategy, mode, threshold):
    game = Game(lists := weighted(random_lists(seed, 4, 40, 70), seed, heaviest))
    expected = plain.play_all(lists.answers, lists.guesses, strategy, mode, threshold, lists.weight_of)
    assert games_of(game, greedy_tree(game, strategy, mode, threshold)) == expected
    first = plain.choose(lists.answers, lists.guesses, (), "entropy", "normal", weights=lists.weight_of)
    assert lists.guesses[rank_openers(game).guess[0]] == first


@given(seeds, st.sampled_from(GREEDY))
@settings(max_examples=20)
def test_greedy_play_follows_a_sequence_until_it_wins(seed, strategy):
    game = Game(lists := random_lists(seed, 4, 30, 10))
    words = random.Random(seed).sample(lists.guesses, min(3, len(lists.guesses)))
    expected = plain.play_all(lists.answers, lists.guesses, strategy, "normal", opening=words)
    assert games_of(game, greedy_tree(game, strategy, "normal", opening=lists.opening(words, "normal"))) == expected


def test_the_classic_matrix_and_opener_table(classic):
    assert pattern_matrix(classic.lists).sum(dtype=np.int64) == 1_104_289_238
    ranked = rank_openers(classic)
    for row in reference("wordle_openers"):
        guess, entropy, classes, smallest, largest = (column[int(row["rank"]) - 1] for column in ranked)
        found = [classic.lists.guesses[guess], f"{entropy:.2f}", classes, smallest, f"{2315 / classes:.2f}", largest]
        assert list(map(str, found)) == list(row.values())[1:]


@pytest.mark.parametrize("row", reference("wordle_greedy"), ids=lambda row: "-".join(list(row.values())[:6]))
def test_reference_greedy_totals(classic, row):
    game = classic if row["list"] == "classic" else Game(WordLists.of(classic.lists.answers, []))
    opening = () if row["auto"] == "true" else (game.lists.guess_number(row["opener"]),)
    tree = greedy_tree(game, row["strategy"], row["mode"], int(row["threshold"]), opening)
    found = [game.lists.guesses[tree.move[0]], tree.total, tree.costs.max(), (tree.costs > 6).sum()]
    assert list(map(str, found)) == [row[key] for key in ("opener", "total", "max", "over_cap")]


@pytest.mark.parametrize(
    ("lines", "mode", "total", "cap", "fault"),
    [
        (["ab", "ab,ac"], "normal", 3, 6, "each answer"),
        (["ab", "ab,ac", "ab,ad"], "normal", 5, 6, "plays both"),
        (["ab", "ab,cd,ac", "ab,cd,ad"], "hard", 7, 6, "illegal"),
        (["ab", "ab,dc,ac", "ab,dc,ad"], "normal", 7, 6, "illegal"),
        (["ab,ab", "ab,ac", "ab,ac,ad"], "normal", 7, 6, "after it is won"),
        (["ab", "ab,ac", "ab,ac,ad"], "normal", 6, 2, "more than 2"),
        (["ab", "ab,ac", "ab,ac,ad"], "normal", 5, 6, "not the 5 claimed"),
    ],
)
def test_the_checker_rejects_each_kind_of_bad_tree(lines, mode, total, cap, fault):
    with pytest.raises(GuesslabError, match=fault):
        check_tree(lines, ["ab", "ac", "ad"], {"ab", "ac", "ad", "cd"}, mode, total, cap)


def test_bad_lists_are_refused_before_any_allocation():
    with pytest.raises(GuesslabError, match=r"'abc' has 3 letters.*`length`"):
        WordLists.of(["ab", "cd"], ["abc"])
    with pytest.raises(GuesslabError, match="limits are 4 GiB"):
        WordLists.of([f"{number:06}" for number in range(60_000)], [])
    with pytest.raises(GuesslabError, match="limit of 40"):
        WordLists.of(["a" * 41], [])


def test_the_checker_counts_guesses_by_weight():
    tree = (["ab", "ab,ac"], ["ab", "ac"], {"ab", "ac"}, "normal")
    check_tree(*tree, 25, 6, {"ab": 5, "ac": 10})
    with pytest.raises(GuesslabError, match="takes 25 guesses, not the 3"):
        check_tree(*tree, 3, 6, {"ab": 5, "ac": 10})


def test_an_answer_without_a_count_weighs_one_and_bad_weights_are_refused():
    assert WordLists.of(["ab", "cd"], [], weights={"cd": 7, "zz": 9}).weights == [1, 7]
    with pytest.raises(GuesslabError, match="none of its 1 words is an answer"):
        WordLists.of(["ab", "cd"], ["zz"], weights={"zz": 9})
    with pytest.raises(GuesslabError, match="overflow"):
        WordLists.of(["ab", "cd"], [], weights={"ab": 10**15})


@pytest.mark.parametrize(
    ("words", "mode", "fault"),
    [
        (["ab", "cd"], "hard", "needs normal mode"),
        (["ab", "ab"], "normal", "twice"),
        (["ab", ""], "normal", "lacks a word"),
        (["ab", "zz"], "normal", "'zz' is not an allowed guess"),
    ],
)
def test_bad_sequences_are_refused(words, mode, fault):
    with pytest.raises(GuesslabError, match=fault):
        WordLists.of(["ab", "cd"], []).opening(words, mode)
