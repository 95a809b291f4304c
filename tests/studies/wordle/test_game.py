import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import wordle as plain
from support import reference
from wordle_games import greedy_tree, lines_of, random_lists, weighted

from guesslab import GuesslabError
from guesslab._engine.splits import rank_openers
from guesslab._engine.strategies import GREEDY
from guesslab._proofs.replay import check_tree
from guesslab._studies.wordle.game import WordleGame, pattern_matrix
from guesslab._studies.wordle.rules import MODES, obeys, plain_rules, score, wordle_lists
from guesslab._studies.wordle.words import read_words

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
    assert pattern_matrix(wordle_lists(words, [])).tolist() == [[plain.code(score(g, a)) for a in words] for g in words]


@given(seeds, modes)
def test_legal_guesses_follow_the_plain_rule(seed, mode):
    """Also after words from outside the list, with letters that no listed word has."""
    game, draw = WordleGame(random_lists(seed, 4, 10, 150), mode), random.Random(seed)
    answer, history = draw.choice(game.lists.answers), ()
    for guess in draw.choices(game.lists.guesses, k=3):
        guess = guess if draw.random() < 0.7 else "".join(draw.choices("abcz", k=4))
        history += ((guess, score(guess, answer)),)
        assert game.legal_words(game.at(history)) == [word for word in game.lists.guesses if obeys(word, history, mode)]


@given(seeds, st.sampled_from([2, 3, 4, 6, 11]), st.sampled_from(GREEDY), modes, st.integers(0, 6))
@settings(max_examples=60)
def test_greedy_trees_are_the_plain_ones(seed, length, strategy, mode, threshold):
    game = WordleGame(lists := random_lists(seed, length, 60, 70), mode)
    expected = plain.play_all(lists.answers, lists.guesses, strategy, mode, threshold)
    assert lines_of(game, greedy_tree(game, strategy, threshold)) == expected


@given(seeds, st.sampled_from([2, 3, 10**4, 10**13]), st.sampled_from(GREEDY), modes, st.integers(0, 4))
@settings(max_examples=50)
def test_weighted_greedy_trees_and_ranks_are_the_plain_ones(seed, heaviest, strategy, mode, threshold):
    game = WordleGame(lists := weighted(random_lists(seed, 4, 40, 70), seed, heaviest), mode)
    expected = plain.play_all(lists.answers, lists.guesses, strategy, mode, threshold, lists.weight_of)
    assert lines_of(game, greedy_tree(game, strategy, threshold)) == expected
    first = plain.choose(lists.answers, lists.guesses, (), "entropy", "normal", weights=lists.weight_of)
    assert lists.guesses[rank_openers(game).guess[0]] == first


@given(seeds, st.sampled_from(GREEDY))
@settings(max_examples=20)
def test_greedy_play_follows_a_sequence_until_it_wins(seed, strategy):
    game = WordleGame(lists := random_lists(seed, 4, 30, 10))
    words = random.Random(seed).sample(lists.guesses, min(3, len(lists.guesses)))
    expected = plain.play_all(lists.answers, lists.guesses, strategy, "normal", opening=words)
    assert lines_of(game, greedy_tree(game, strategy, opening=words)) == expected


def test_the_classic_matrix_and_opener_table(classic):
    classic = classic["normal"]
    assert pattern_matrix(classic.lists).sum(dtype=np.int64) == 1_104_289_238
    ranked = rank_openers(classic)
    for row in reference("wordle_openers"):
        guess, entropy, classes, smallest, largest = (column[int(row["rank"]) - 1] for column in ranked)
        found = [classic.lists.guesses[guess], f"{entropy:.2f}", classes, smallest, f"{2315 / classes:.2f}", largest]
        assert list(map(str, found)) == list(row.values())[1:]


@pytest.mark.parametrize("row", reference("wordle_greedy"), ids=lambda row: "-".join(list(row.values())[:6]))
def test_reference_greedy_totals(classic, row):
    game = classic[row["mode"]]
    game = game if row["list"] == "classic" else WordleGame(wordle_lists(game.lists.answers, []), row["mode"])
    opening = () if row["auto"] == "true" else (row["opener"],)
    tree = greedy_tree(game, row["strategy"], int(row["threshold"]), opening)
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
        check_tree(
            [line.split(",") for line in lines],
            ["ab", "ac", "ad"],
            {"ab", "ac", "ad", "cd"},
            plain_rules(mode),
            total,
            cap,
        )


def test_bad_lists_are_refused_before_any_allocation():
    with pytest.raises(GuesslabError, match=r"'abc' has 3 letters.*`length`"):
        wordle_lists(["ab", "cd"], ["abc"])
    with pytest.raises(GuesslabError, match="limits are 4 GiB"):
        wordle_lists([f"{number:06}" for number in range(60_000)], [])
    with pytest.raises(GuesslabError, match="limit of 40"):
        wordle_lists(["a" * 41], [])


def test_the_checker_counts_guesses_by_weight():
    tree = ([["ab"], ["ab", "ac"]], ["ab", "ac"], {"ab", "ac"}, plain_rules("normal"))
    check_tree(*tree, 25, 6, {"ab": 5, "ac": 10})
    with pytest.raises(GuesslabError, match="takes 25 guesses, not the 3"):
        check_tree(*tree, 3, 6, {"ab": 5, "ac": 10})


def test_an_answer_without_a_count_weighs_one_and_bad_weights_are_refused():
    assert wordle_lists(["ab", "cd"], [], weights={"cd": 7, "zz": 9}).weights == [1, 7]
    with pytest.raises(GuesslabError, match="none of its 1 words is an answer"):
        wordle_lists(["ab", "cd"], ["zz"], weights={"zz": 9})
    with pytest.raises(GuesslabError, match="overflow"):
        wordle_lists(["ab", "cd"], [], weights={"ab": 10**15})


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
        read_words(["ab", "cd"], []).opening(",".join(words), mode)
