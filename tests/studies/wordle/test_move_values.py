"""The value of a move, against brute force and against reference values."""

import itertools
import math
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import wordle as plain
from support import reference

from guesslab import GuesslabError, Wordle, score
from guesslab._engine.search import Solver
from guesslab._engine.values import MoveCost, MoveValues
from guesslab._studies.wordle.game import WordleGame
from guesslab._studies.wordle.grading import review as story
from guesslab._studies.wordle.grading.grader import Turn
from guesslab._studies.wordle.rules import obeys, wordle_lists

WORDS = ["".join(letters) for letters in itertools.product("abcdef", "ab", "abc")]
TRAP = [("crane", "BBBBB"), ("moist", "BGBBB"), ("bowed", "BGBBB")]


@pytest.fixture(scope="module")
def player():
    return Wordle()


class BruteForce:
    """The definitions, with every guess tried. A position is its candidates and its legal guesses."""

    def __init__(self, weights, mode):
        self.weights, self.mode = weights, mode
        self.least, self.most = cache(self.least), cache(self.most)

    def weight(self, words):
        return sum(self.weights[word] for word in words)

    def after(self, words, legal, guess):
        for pattern, part in plain.split(words, guess).items():
            if part != [guess]:
                yield tuple(part), tuple(word for word in legal if obeys(word, [(guess, pattern)], self.mode))

    def total(self, words, legal, guess, left):
        later = sum(self.least(*position, left - 1) for position in self.after(words, legal, guess)) if left > 0 else 0
        return self.weight(words) + later

    def least(self, words, legal, left):
        return min(self.total(words, legal, guess, left) for guess in legal)

    def won(self, words, legal, guess, left):
        later = sum(self.most(*position, left - 1) for position in self.after(words, legal, guess))
        return later + self.weights[guess] if guess in words else later

    def most(self, words, legal, left):
        return max(self.won(words, legal, guess, left) for guess in legal) if left > 0 else 0


@settings(max_examples=60)
@given(
    answers=st.lists(st.sampled_from(WORDS), min_size=1, max_size=14, unique=True),
    others=st.lists(st.sampled_from(WORDS), max_size=5),
    counts=st.none() | st.lists(st.sampled_from([1, 1, 2, 3, 50, 10**6]), min_size=14, max_size=14),
    mode=st.sampled_from(["normal", "hard", "strict"]),
    cap=st.integers(1, 5),
    played=st.lists(st.sampled_from([*WORDS, "zab", "zzz"]), min_size=1, max_size=3),
    top=st.sampled_from([1, 3, 40]),
)
def test_values_rankings_and_reviews_equal_brute_force(answers, others, counts, mode, cap, played, top):
    weights = dict(zip(answers, counts or [1] * 14, strict=False))
    player = Wordle(answers, others, mode=mode, max_guesses=cap, weights=counts and weights, shortlist="all")
    brute, answer, history = BruteForce(weights, mode), answers[-1], []
    played = [*(guess for guess in played if guess != answer), answer]
    review = player.review(played)
    for row in review.iter_rows(named=True):
        words, left = tuple(player.candidates(history)), cap - len(history)
        legal = tuple(word for word in sorted({*answers, *others}) if obeys(word, history, mode))
        weight, best, expected = brute.weight(words), brute.least(words, legal, left), {}
        for guess in {*legal, row["guess"]}:
            total = brute.total(words, legal, guess, left)
            won = brute.won(words, legal, guess, left) if left > 0 else 0
            expected[guess] = (
                guess,
                total,
                total / weight,
                (total - best) / weight,
                won / weight,
                True,
                guess in legal,
            )
        ranked = sorted(legal, key=lambda guess: (expected[guess][1], -expected[guess][4], guess not in words, guess))
        assert player.best_moves(history, top) == [expected[guess] for guess in ranked[:top]]
        assert player.evaluate(row["guess"], history) == expected[row["guess"]]
        assert (row["expected"], row["regret"], row["win_chance"], row["exact"]) == expected[row["guess"]][2:6]
        assert (row["best"], row["best_expected"], row["candidates"]) == (ranked[0], best / weight, len(words))
        safest = player._session.grader.safest(tuple(history), None)
        assert safest.win_chance == brute.most(words, legal, left) / weight == expected[safest.guess][4]
        history.append((row["guess"], row["pattern"]))
    charged = review["best_expected"][0] + review["regret"].sum() - review["luck"].sum()
    assert charged == pytest.approx(min(len(played), cap + 1))
    assert review[cap:].select("expected", "regret", "luck").rows() == [(1, 0, 0)] * len(played[cap:])


@pytest.mark.parametrize(
    "row",
    [pytest.param(row, marks=[] if row["history"] else pytest.mark.long) for row in reference("wordle_moves")],
    ids=lambda row: f"{row['mode']}-{row['guess']}",
)
def test_reference_values(row, player):
    player = player if row["mode"] == "normal" else Wordle(mode=row["mode"])
    history = [turn.split("=") for turn in row["history"].split()]
    move, size = player.evaluate(row["guess"], history), int(row["candidates"])
    assert (move.total, move.exact, len(player.candidates(history))) == (int(row["total"]), True, size)
    assert move.regret == (move.total - int(row["best_total"])) / size
    assert row["sure_to_win"] in ("", str(move.win_chance == 1).lower())


@pytest.mark.long
def test_a_lost_game_shows_where_the_win_slipped(player):
    review = player.review(["crane", "moist", "bowed", "golly", "holly", "folly"], "jolly")
    assert review["candidates"].to_list() == [len(player.candidates(TRAP[:n])) for n in range(4)] + [3, 2]
    assert review["win_chance"].to_list()[4:] == [2 / 3, 1 / 2]
    assert (review["best"][0], review["best_expected"][0]) == ("salet", 7920 / 2315)
    turns = [Turn(*row) for row in review.rows()]
    assert story.summary(turns, 6).endswith("and luck cost 3.08; holly gave up a sure win.")
    assert [cells[1] for cells in story.cells(turns)][4:] == ["aflaj", "folly ✓"]


def test_the_last_guess_is_best_spent_on_a_candidate(player):
    history = [(guess, score(guess, "watch")) for guess in ("catch", "fuzzy", "vivid", "jujus", "queue")]
    assert [move.guess for move in player.best_moves(history, 6)] == player.candidates(history)
    assert player.evaluate("watch", history).regret == 0 < player.evaluate("blimp", history).regret


def test_a_first_move_has_its_regret_where_every_tree_is_hundreds_of_guesses_deep():
    words = [f"a{chr(0x4E00 + number)}" for number in range(300)]
    move = Wordle(words, max_guesses=2).evaluate(words[7])
    assert (move.total, move.regret, move.exact) == (1 + 2 + 298 * 3, 0, True)


def test_a_ranking_that_a_budget_leaves_in_doubt_is_not_exact():
    history = [("crane", "BBBBB"), ("jujus", "BBBBB")]
    right = Wordle(max_guesses=5).best_moves(history, 3)
    for budget in range(0, 3_000_000, 150_000):
        moves = Wordle(max_guesses=5).best_moves(history, 3, budget=budget)
        assert all(move == wanted for move, wanted in zip(moves, right, strict=True) if move.exact)


def test_a_tie_that_an_unsettled_loss_breaks_is_not_exact(monkeypatch):
    def loss(self, position, guess, budget):  # only the guess that should win the tie has too little work
        return MoveCost(guess, 1, False) if guess == "batch" else MoveCost(guess, 0, True)

    monkeypatch.setattr(MoveValues, "loss", loss)
    (move,) = Wordle(["batch", "catch", "hatch", "zzzzz"], []).best_moves([("zzzzz", "BBBBB")], 1)
    assert (move.guess, move.exact) == ("catch", False)


def test_no_list_can_be_built_around_the_memo_keys():
    def keys(words):
        return set(Solver(WordleGame(wordle_lists(words, [])))._search.answer_keys.ravel().tolist())

    assert keys(WORDS[:9]) == keys(WORDS[:9])
    assert not keys(WORDS[:9]) & keys([*WORDS[:8], WORDS[9]])


def test_a_changed_bit_in_the_cache_changes_no_value(tmp_path, monkeypatch):
    monkeypatch.setenv("GUESSLAB_CACHE", str(tmp_path))
    (best,) = Wordle(WORDS, []).best_moves(top=1)
    (file,) = [path for path in (tmp_path / "openers").iterdir() if path.suffix != ".lock"]
    whole = file.read_bytes()
    file.write_bytes(whole.replace(b" %d," % best.total, b" %d," % (best.total ^ 1)))
    assert file.read_bytes() != whole
    assert Wordle(WORDS, []).best_moves(top=1) == [best]
    assert file.read_bytes() == whole


def test_luck_averages_nothing():
    player = Wordle(shortlist=1)
    words = player.candidates(TRAP)
    lucks = [player.review(["crane", "moist", "bowed", "golly"], word)["luck"][3] for word in words]
    assert math.fsum(lucks) == pytest.approx(0, abs=1e-9)
    assert max(lucks) > 0


@pytest.mark.parametrize("budget", [0, 200_000])
def test_a_spent_budget_gives_reachable_numbers_and_says_so(budget):
    player, history = Wordle(max_guesses=4), [("adieu", "BBBBB")]
    rough, moves = player.evaluate("story", history, budget=budget), player.best_moves(history, 3, budget=budget)
    exact = player.evaluate("story", history)
    assert (rough.exact, exact.exact, exact.total) == (False, True, 467)
    assert exact.total <= rough.total < 1.1 * exact.total
    assert 0.8 < rough.win_chance <= exact.win_chance
    assert [(move.exact, move.total >= player.evaluate(move.guess, history).total) for move in moves] == [
        (False, True)
    ] * 3


def test_a_legal_move_never_has_a_negative_regret():
    player = Wordle()
    history = [("adieu", "BBBBB")]
    moves = [player.evaluate(guess, history, budget=budget) for budget in (0, 10**5) for guess in ("crwth", "story")]
    moves += [player.evaluate(guess, budget=10**5) for guess in ("crane", "carle")]
    assert [(move.regret >= 0, move.exact) for move in moves] == [(True, False)] * 6


@settings(max_examples=25)
@given(st.lists(st.sampled_from(WORDS), min_size=4, max_size=20, unique=True), st.sampled_from(["normal", "hard"]))
def test_an_added_answer_gets_the_values_of_a_list_that_has_it(words, mode):
    weights = {word: 1 + index % 3 for index, word in enumerate(words)}
    with pytest.warns(UserWarning, match="added for this review"):
        added = Wordle(words[1:], WORDS, mode=mode, weights=weights).review([words[1], words[0]])
    assert added.rows() == Wordle(words, WORDS, mode=mode, weights=weights).review([words[1], words[0]]).rows()


def test_an_answer_outside_the_list_is_added_for_one_review():
    player = Wordle(["batch", "catch"], ["climb"], weights={"batch": 5, "latch": 2})
    with pytest.warns(UserWarning, match="'latch' is not in the list of answers"):
        review = player.review(["batch", "latch"])
    assert review["candidates"].to_list() == [3, 2]
    assert review["expected"][0] == (5 * 1 + 2 * 2 + 1 * 3) / 8
    assert player.candidates() == ["batch", "catch"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda player: player.evaluate("those", [("those", score("those", "those"))]), "already won"),
        (lambda player: player.evaluate("cat"), "3 letters"),
        (lambda player: player.evaluate("crane", budget=-1), "budget: expected a whole number"),
        (lambda player: player.best_moves(top=0), "top: expected a whole number"),
        (lambda player: player.review("crane"), "list of guesses"),
        (lambda player: player.review([], "crane"), "needs from 1"),
        (lambda player: player.review(["crane", "those"], "crane"), "goes on after"),
    ],
)
def test_a_call_that_cannot_be_answered_is_explained(player, call, message):
    with pytest.raises(GuesslabError, match=message):
        call(player)
