import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import wordle as plain
from support import reference, shared

from guesslab import GuesslabError
from guesslab._checker.wordle import check_tree, obeys, score
from guesslab._studies.wordle.game.contest import Contest
from guesslab._studies.wordle.game.game import MODES, Game
from guesslab._studies.wordle.game.greedy import Greedy
from guesslab._studies.wordle.game.legality import legal_after
from guesslab._studies.wordle.game.lists import WordLists
from guesslab._studies.wordle.game.matrix import pattern_matrix
from guesslab._studies.wordle.game.openers import rank_openers
from guesslab._studies.wordle.game.play import games_of, play_all
from guesslab._studies.wordle.game.strategies import GREEDY
from guesslab._studies.wordle.game.verdicts import best_total

seeds, modes = st.integers(0, 10**6), st.sampled_from(MODES)


def random_lists(seed, length, answers, guesses, alphabet="abcdeżя"):
    """Half the words are one letter away from another, since such families are what make a game hard."""
    draw = random.Random(seed)
    alphabet = alphabet[: draw.randint(2, len(alphabet))]
    words = []
    for _ in range(answers + guesses):
        word = list(draw.choice(words)) if words and draw.random() < 0.5 else draw.choices(alphabet, k=length)
        word[draw.randrange(length)] = draw.choice(alphabet)
        words.append("".join(word))
    return WordLists.of(words[: draw.randint(1, answers)], words[answers:])


def greedy_tree(game, strategy, mode, threshold=0, opener=None):
    greedy = Greedy(game.board, strategy)
    return play_all(
        game,
        MODES.index(mode),
        lambda at: greedy.choose(at.members, at.legal, threshold),
        () if opener is None else (opener,),
    )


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
    answer, legal, history = draw.randrange(len(game.lists.answers)), game.board.allowed, []
    for guess in draw.choices(range(len(game.lists.guesses)), k=3):
        history.append((game.lists.guesses[guess], score(game.lists.guesses[guess], game.lists.answers[answer])))
        legal = legal_after(game.board, MODES.index(mode), legal, game.board.letters[guess], answer)
        assert game.words_in(legal) == [word for word in game.lists.guesses if obeys(word, history, mode)]


@given(seeds, st.sampled_from([2, 3, 4, 6, 11]), st.sampled_from(GREEDY), modes, st.integers(0, 6))
@settings(max_examples=150)
def test_greedy_trees_are_the_plain_ones(seed, length, strategy, mode, threshold):
    game = Game(lists := random_lists(seed, length, 60, 70))
    expected = plain.play_all(lists.answers, lists.guesses, strategy, mode, threshold)
    assert games_of(game, greedy_tree(game, strategy, mode, threshold)) == expected


@given(seeds, st.sampled_from([1, 2, 3, 4, 6]), modes, st.integers(1, 5))
@settings(max_examples=300)
def test_the_search_agrees_with_brute_force(seed, length, mode, cap):
    game = Game(lists := random_lists(seed, length, 24, 6))
    truth = plain.optimum(lists.answers, tuple(lists.guesses), mode, cap)
    everyone, contest = range(len(lists.guesses)), Contest(game, mode, cap, None)
    for found in contest.solve_each(everyone):
        impossible = truth[found.opener] == math.inf
        assert (found.status, found.total) == (("impossible", None) if impossible else ("exact", truth[found.opener]))
    one_shard = contest.challenge([[(guess,) for guess in everyone]], None)
    assert (best_total(one_shard) or math.inf) == min(truth.values())
    for found in one_shard + Contest(game, mode, cap, seed % 200).challenge([[(guess,) for guess in everyone]], None):
        bound = math.inf if found.status == "impossible" else found.lower_bound
        assert bound <= truth[found.opener] <= (found.total or math.inf)
        assert found.status != "pruned" or truth[found.opener] >= min(truth.values())


def test_a_spent_budget_gives_a_true_bound_and_a_tree_no_worse_than_entropy(classic):
    opener = classic.lists.guess_number("salet")
    (found,) = Contest(classic, "normal", 6, 1_000_000).solve_each([opener])
    assert found.status == "budget"
    assert found.lower_bound < 7920 < found.total <= greedy_tree(classic, "entropy", "normal", 0, opener).total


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
    opener = None if row["auto"] == "true" else game.lists.guess_number(row["opener"])
    tree = greedy_tree(game, row["strategy"], row["mode"], int(row["threshold"]), opener)
    found = [game.lists.guesses[tree.move[0]], tree.total, tree.costs.max(), (tree.costs > 6).sum()]
    assert list(map(str, found)) == [row[key] for key in ("opener", "total", "max", "over_cap")]


@pytest.mark.parametrize(
    "row",
    [pytest.param(row, marks=[pytest.mark.slow] * (row["answers"] != "2315")) for row in reference("wordle_optimal")],
    ids=lambda row: "-".join(row.values()),
)
def test_reference_optima(classic, row):
    game = classic
    if row["answers"] != "2315":
        files = (shared(f"data/lists/wordle_{kind}_{row[kind]}.txt") for kind in ("answers", "guesses"))
        game = Game(WordLists.of(*(file.read_text().split() for file in files)))
    contest = Contest(game, row["mode"], int(row["max_guesses"]), None)
    (found,) = contest.solve_each([game.lists.guess_number(row["opener"])])
    assert (found.status, found.total) == (("exact", int(row["total"])) if row["total"] else ("impossible", None))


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
