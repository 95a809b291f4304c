"""The Python API, and the commands for a game in progress."""

import copy
import math
import multiprocessing
import pickle
import random
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from plain import wordle as plain
from support import guesslab, rows
from wordle_games import large_lists

import guesslab as package
from guesslab import GuesslabError, Wordle, score
from guesslab._engine.openers import OpenerSearch
from guesslab._studies.wordle.grading import grader as moves

FAMILY = ["batch", "catch", "hatch", "latch", "match"]


@pytest.fixture(scope="module")
def player():
    return Wordle()


def test_the_public_names():
    assert [getattr(package, name).__name__ for name in package.__all__] == [
        *("GuessingGame", "GuesslabError", "Hangman", "Menace", "Wordle", "load_table", "score")
    ]


def test_candidates_and_information_with_any_guess(player):
    history = [("ZZZZE", score("zzzze", "those").lower()), ("sñort", score("sñort", "those"))]
    expected = [word for word in player.candidates() if all(score(g, word) == p.upper() for g, p in history)]
    assert player.candidates(history) == expected
    assert "those" in expected
    assert player.information("abate") == pytest.approx(4.63, abs=0.005)
    shares = [len(part) / 2315 for part in plain.split(player.candidates(), "aeiou").values()]
    assert player.information("aeiou") == pytest.approx(-sum(share * math.log2(share) for share in shares))


def test_contradictory_feedback_names_its_turn(player):
    with pytest.raises(GuesslabError, match=r"turn 2 \(salet=GBBBB\) leaves no candidates"):
        player.candidates([("salet", "BBBBB"), ("salet", "GBBBB"), ("crane", "BBBBB")])
    with pytest.raises(GuesslabError, match="turn 1: the pattern 'BBZBB'"):
        player.best_guess([("salet", "BBZBB")])


@pytest.mark.parametrize(
    ("settings", "total"),
    [
        ({}, 8020),
        ({"opener": "salet", "mode": "hard"}, 8154),
        ({"opener": "salet", "threshold": 5}, 7959),
        ({"opener": "soare", "threshold": "always"}, 8375),
        ({"opener": "salet", "strategy": "optimal", "mode": "hard"}, 8122),
    ],
)
def test_depths_add_up_to_the_reference_totals(settings, total):
    player = Wordle(**settings)
    assert sum(map(player.depth, player.candidates())) == total


def test_optimal_play_on_words_in_memory_and_under_an_impossible_cap():
    assert Wordle(FAMILY, ["climb"], strategy="optimal").path("match") == ["climb", "match"]
    with pytest.raises(GuesslabError, match="within 3 guesses"):
        Wordle(FAMILY, [], strategy="optimal", max_guesses=3).best_guess([("batch", "BGGGG")])


def test_the_best_first_move_is_the_best_of_all_and_a_shortlist_is_not_exact():
    # By entropy, the best opener of these words is not among the ten leaders.
    lists = next(
        lists
        for seed in range(200)
        if len((lists := large_lists(seed, 3, 24, 30, "abcdefgh")).guesses) > 20
        and Wordle(lists.answers, lists.guesses).best_moves(top=1)[0].total
        < Wordle(lists.answers, lists.guesses, shortlist=10).best_moves(top=1)[0].total
    )
    truth = plain.optimum(lists.answers, lists.guesses, "normal", 9, shortcuts=True)
    player = Wordle(lists.answers, lists.guesses, strategy="optimal", max_guesses=9)
    assert [(move.total, move.exact) for move in player.best_moves(top=12)] == [
        (t, True) for t in sorted(truth.values())[:12]
    ]
    assert sum(map(player.depth, lists.answers)) == min(truth.values())
    short = Wordle(lists.answers, lists.guesses, strategy="optimal", shortlist=10)
    move = short.evaluate(player.best_guess())
    assert (move.regret, move.exact) == (0, False)
    with pytest.warns(UserWarning, match="leads the 10 openers searched, but another opener may be better"):
        short.best_guess()


def test_the_first_moves_search_is_kept_in_the_users_cache(monkeypatch):
    words = large_lists(3, 4, 40, 0).answers
    expected = Wordle(words).best_moves()
    monkeypatch.setattr(OpenerSearch, "run", None)
    assert Wordle(words).best_moves() == expected
    with pytest.raises(TypeError):
        Wordle(words, mode="strict").best_moves()


def test_a_callers_timeout_leaves_the_player_usable(player):
    def ring(*_):
        raise TimeoutError

    history = [("adieu", "BBBBB")]
    player.evaluate("story", history)
    usual = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(TimeoutError):
        player.best_moves([("qajaq", "BBBBB")], budget=None)
    signal.signal(signal.SIGALRM, usual)
    assert player.best_moves(history, top=2)[0][1::4] == (449, True)


def test_a_word_is_trimmed_and_a_move_says_whether_it_is_legal():
    player = Wordle(FAMILY, ["climb"], mode="hard")
    history = [(" Batch\n", "BGGGG")]
    assert [player.evaluate(word, history).legal for word in (" Catch", "climb", "zatch")] == [True, False, False]


def test_a_word_of_another_built_in_list_names_that_list():
    with pytest.raises(GuesslabError, match="add --answers nyt-answers --guesses nyt-guesses"):
        Wordle(opener="tarse")


def test_the_budget_reaches_the_optimal_strategy():
    done = guesslab("wordle", "next", "adieu=BBBBB", "--strategy", "optimal", "--budget", 1000)
    assert "the work ran out, so `optimal` plays the best move found" in done.stderr


def test_a_cheat_sheet_has_the_best_reply_to_each_pattern(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join([*FAMILY, "climb", "crane"]))
    sheet = guesslab("wordle", "export", "--opener", "crane", "--depth", 1, "--answers", tmp_path / "words.txt").stdout
    patterns = sorted({score("crane", word) for word in [*FAMILY, "climb"]})
    assert [(row["history"], row["turn"]) for row in rows(sheet)] == [(f"crane={each}", "2") for each in patterns]


def test_a_last_candidate_does_not_excuse_the_cap():
    with pytest.raises(GuesslabError, match="within 1 guess "):
        Wordle(["bat", "cat"], strategy="optimal", opener="bat", max_guesses=1).path("cat")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Wordle(FAMILY, []).candidates([("batch", [0, 2, 2, 2, 2])]), "turn 1: the pattern .* not a string"),
        (lambda: Wordle(FAMILY, []).candidates([("batch", "BGGGG", 1)]), "pair"),
        (lambda: Wordle(FAMILY, []).candidates(None), "pair"),
        (lambda: Wordle(FAMILY, []).depth(7), "as a string"),
        (lambda: Wordle([10007], symbols="any"), "as strings"),
        (lambda: Wordle(FAMILY, max_guesses=6.5), "integer"),
        (lambda: Wordle(FAMILY, strategy=len), "not one of"),
        (lambda: Wordle(FAMILY, [], shortlist=0), "shortlist: expected"),
        (lambda: Wordle(FAMILY, [], weights={"batch": 0.5}), "weights: expected"),
        (lambda: Wordle(FAMILY, [], weights={"zebra": 5}), "weights: none"),
        (lambda: Wordle(FAMILY, [], opener="batch,catch", mode="hard"), "normal mode"),
        (lambda: Wordle(FAMILY, [], opener=7), "'7' is not an allowed guess"),
        (lambda: Wordle(FAMILY, language="Turkish"), "a language code"),
    ],
)
def test_a_value_of_the_wrong_kind_is_explained(call, message):
    with pytest.raises(GuesslabError, match=message):
        call()


def test_a_file_that_needs_a_config_key_points_to_clean(tmp_path):
    (tmp_path / "words.csv").write_text("word,a,b\ncat,1,2\nbat,3,4\n")
    with pytest.raises(GuesslabError, match=r"`count_column`.*\n  `guesslab clean` has"):
        Wordle(tmp_path / "words.csv")


def test_score_next_and_trace(player):
    assert guesslab("wordle", "score", "ERROR", "elder").stdout == "GBBBG\n"
    assert guesslab("wordle", "score", "IŞIK", "ışık", "--language", "tr").stdout == "GGGG\n"
    assert "same length" in guesslab("wordle", "score", "err", "elder", ok=False).stderr
    assert guesslab("wordle", "next", "soare=🟨🟨⬛⬛🟩").stdout.strip() == player.path("those")[1]
    assert [line.split()[1] for line in guesslab("trace", "those").stdout.splitlines()[1:]] == player.path("those")
    traced = guesslab("trace", "być", "--game", "letters", "--strategy", "frequency-hits").stdout
    assert traced.splitlines()[-1] == "być: 29 questions, 26 misses, lost with 6 lives"


@pytest.mark.parametrize("pattern", ["XYXXG", "01002", "_Y__G", "⬛ 🟨 ⬛ ⬛ 🟩", "⬛🟦⬛⬛🟧", "⬜️🟨⬜️⬜️🟩", "bybbg"])
def test_patterns_as_people_type_them(player, pattern):
    assert player.candidates([("salet", pattern)]) == player.candidates([("salet", "BYBBG")])


@pytest.mark.parametrize("strategy", ["entropy", "optimal"])
def test_weights_and_a_fixed_opening(strategy):
    assert Wordle(FAMILY, [], strategy=strategy, weights={"LATCH": 9, "match": 3}).path("match") == ["latch", "match"]
    for opener in ("HATCH,climb", ["hatch", "climb"]):
        player = Wordle(FAMILY, ["climb"], strategy=strategy, opener=opener)
        assert [player.path(word) for word in ("hatch", "match")] == [["hatch"], ["hatch", "climb", "match"]]


def test_information_is_by_weight():
    assert Wordle(["bat", "cat", "hat"], weights={"bat": 2}).information("bat") == 1


def test_threads_that_share_a_player_get_what_one_thread_gets(player):
    draw, answers = random.Random(1), player.candidates()
    pairs = [[draw.choice(answers) for _ in range(3)] for _ in range(300)]
    histories = [[(guess, score(guess, words[0])) for guess in words[1:] if guess != words[0]] for words in pairs]

    def ask(who, history):
        return who.best_guess(history[:1]), len(who.candidates(history)) < 15 and who.evaluate("crane", history)

    shared = Wordle()
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda history: ask(shared, history), histories))
    assert found == [ask(player, history) for history in histories]


@pytest.mark.long
def test_copies_and_pickles_play_alike_without_the_file(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(FAMILY))
    player = Wordle(tmp_path / "words.txt", [], mode="hard", weights={"latch": 4}, opener="hatch", max_guesses=3)
    (tmp_path / "words.txt").unlink()
    expected = player.path("match"), player.evaluate("batch")
    for twin in (copy.copy(player), copy.deepcopy(player), pickle.loads(pickle.dumps(player))):
        assert (twin.path("match"), twin.evaluate("batch")) == expected
    assert copy.deepcopy(player)._session.game is not player._session.game
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(player.evaluate, ("batch",)) == expected[1]


def test_only_the_latest_values_are_remembered(monkeypatch):
    monkeypatch.setattr(moves, "REMEMBERED", 2)
    player = Wordle(FAMILY, [])
    values = [player.evaluate(first + "atch") for first in "abcdefghijklmnopqrstuvwxyza"]
    assert (len(player._session.grader._known), values[0]) == (8, values[-1])


def test_next_lists_the_best_moves_and_names_a_safer_one(tmp_path):
    (tmp_path / "counts.txt").write_text("batch 20\ncatch 1\nhatch 1\nlatch 1\nmatch 1\n")
    lists = ["--answers", tmp_path / "counts.txt", "--weights", tmp_path / "counts.txt"]
    done = guesslab("wordle", "next", "watch=02222", "--top", 1, "--max-guesses", 3, *lists)
    assert done.stdout == "guess,total,expected,regret,win_chance,exact\nbatch,31,1.291666667,0.0,0.875,true\n"
    assert "has a better chance of winning than any of these: 100.00%" in done.stderr


def test_a_real_game_does_not_end_in_an_error(player):
    history = [(guess, score(guess, "guano")) for guess in ("crane", "guant")]
    with pytest.raises(GuesslabError, match="no candidates"):
        player.candidates(history)
    done = guesslab("wordle", "next", *map("=".join, history))
    assert "no listed answer fits" in done.stderr
    assert "candidates: guana guano guans" in done.stderr
    trap = ["crane=BBBBB", "moist=BGBBB", "bowed=BGBBB", "golly=BGGGG"]
    done = guesslab("wordle", "next", *trap, "--strategy", "optimal", "--max-guesses", 5)
    assert (done.stdout, "best chance: 33%" in done.stderr) == ("folly\n", True)


@pytest.mark.slow
def test_the_export_is_the_best_play_for_every_answer(tmp_path):
    words = Wordle().candidates()[::40]
    (tmp_path / "words.txt").write_text("\n".join(words))
    lessons = rows(guesslab("wordle", "export", "--answers", tmp_path / "words.txt").stdout)
    best, total = {lesson["history"]: lesson["best"] for lesson in lessons}, 0
    for answer in words:
        played = []
        while (guess := best[" ".join(played)]) != answer:
            played.append(f"{guess}={score(guess, answer)}")
        total += len(played) + 1
    assert total == int(lessons[0]["total"]) == Wordle(words).best_moves()[0].total
