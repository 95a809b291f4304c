"""The Python API, the commands built on it, and users' own functions."""

import contextlib
import math
import os
import pty
import signal
import subprocess
import textwrap

import pytest
from plain import wordle as plain
from support import EXAMPLES, GUESSLAB, guesslab, rows

import guesslab as package
from guesslab import GuesslabError, Wordle, score
from guesslab._kit.users.code import UserCode
from guesslab._studies.letters.game.game import Game as LetterGame
from guesslab._studies.letters.game.user import user_strategy
from guesslab._studies.wordle.game.game import HARD, Game
from guesslab._studies.wordle.game.lists import WordLists
from guesslab._studies.wordle.game.play import games_of, play_all
from guesslab._studies.wordle.game.user import user_chooser
from guesslab._studies.wordle.player.grading import read_games

FAMILY = ["batch", "catch", "hatch", "latch", "match"]


@pytest.fixture(scope="module")
def player():
    return Wordle()


def test_the_public_names():
    assert [getattr(package, name).__name__ for name in package.__all__] == [
        *("GuesslabError", "Wordle", "load_table", "score")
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
    with pytest.raises(GuesslabError, match="turn 1: the pattern 'BBXBB'"):
        player.best_guess([("salet", "BBXBB")])


@pytest.mark.parametrize(
    ("settings", "total"),
    [
        ({}, 8020),
        ({"opener": "salet", "mode": "hard"}, 8154),
        ({"opener": "salet", "threshold": 5}, 7959),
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
        (lambda: Wordle(FAMILY, max_guesses=6.0), "integer"),
        (lambda: Wordle(FAMILY, strategy=len), "not one of"),
        (lambda: Wordle(FAMILY, language="Turkish"), "not a code"),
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
    assert traced.splitlines()[-1] == "być: 29 questions, 26 misses"


def test_grading_played_games():
    done = guesslab("wordle", "grade", EXAMPLES / "games.txt", "--mode", "hard")
    moves = rows(done.stdout)
    assert [(m["legal"], m["could_win"]) for m in moves[:3]] == [("true", "true"), ("false", "false"), ("true", "true")]
    assert sum(float(move["bits_gained"]) for move in moves[:3]) == pytest.approx(math.log2(2315), abs=1e-5)
    assert (moves[-1]["answer"], moves[-1]["solved"], moves[-1]["over_reference"]) == ("jolly", "false", "")
    assert "3 games: 2 solved" in done.stderr


def test_games_as_a_spreadsheet_saves_them(tmp_path):
    (tmp_path / "games.csv").write_text('My games\r\nGuess 1;Guess 2;Guess 3\r\n"CRANE";those;\r\n', encoding="utf-16")
    with pytest.warns(UserWarning, match="title or header"):
        assert read_games(tmp_path / "games.csv", ["guess", "those"], None) == [(3, "those", ["crane", "those"])]
    (tmp_path / "games.csv").write_text("Games of 6:3=2\n8:4=2,6:3=2\n6:3=2: 8:4=2\n")
    with pytest.warns(UserWarning, match="line 1: skipped"):
        games = read_games(tmp_path / "games.csv", ["6:3=2"], None)
    assert games == [(2, "6:3=2", ["8:4=2", "6:3=2"]), (3, "6:3=2", ["8:4=2"])]
    (tmp_path / "games.csv").write_text("cran,those\n")
    with pytest.raises(GuesslabError, match="line 1: 'cran' does not have 5 letters"):
        read_games(tmp_path / "games.csv", ["those"], None)


def test_an_exported_tree_is_graded_as_one(tmp_path):
    lists = ["--answers", EXAMPLES / "equations.txt", "--symbols", "any"]
    search = ["wordle", "optimal", *lists, "--shortlist", "all", "--tree", tmp_path / "tree.txt", "--threads"]
    one, two = (guesslab(*search, threads).stdout for threads in (1, 2))
    assert one == two
    assert {row["status"] for row in rows(one)} == {"exact", "pruned"}
    done = guesslab("wordle", "grade", tmp_path / "tree.txt", *lists, "--per", "game")
    assert sum(int(game["depth"]) for game in rows(done.stdout)) == int(rows(one)[0]["total"])
    assert "form one tree" in done.stderr


def test_the_search_shows_progress_on_a_terminal_and_stops_on_ctrl_c():
    terminal, child = pty.openpty()
    command = [*GUESSLAB, "wordle", "optimal", "--opener", "salet", "--opener", "qajaq"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=child, env={**os.environ, "TERM": "xterm"}) as search:
        os.close(child)
        shown = b""
        while b"1/2" not in shown:
            shown += os.read(terminal, 4096)
        search.send_signal(signal.SIGINT)
        assert search.wait(60) == 130
        assert search.stdout.read() == b""
    with contextlib.suppress(OSError):  # how a terminal says that the other end has closed
        while more := os.read(terminal, 4096):
            shown += more
    assert b"Traceback" not in shown
    os.close(terminal)


def user_code(tmp_path, body, arguments="candidates, history"):
    (tmp_path / "mine.py").write_text(f"def choose({arguments}):\n{textwrap.indent(body, '    ')}\n")
    return UserCode(tmp_path / "mine.py", "choose", 0.5 if "while" in body else 30, "strategy 'mine'", 1)


def play_wordle(code):
    game = Game(WordLists.of(FAMILY, ["climb"]))
    return games_of(game, play_all(game, HARD, user_chooser(game, HARD, code)))


def play_letters(code):
    game = LetterGame(FAMILY, [1] * 5)
    return game.questions(game.play_all(user_strategy(game, code)))


def test_a_users_function_sees_candidates_history_and_allowed_moves(tmp_path):
    body = "assert not history or history[0][1] == 'BGGGG' and 'climb' not in allowed\nreturn candidates[-1]"
    assert play_wordle(user_code(tmp_path, body, "candidates, history, allowed"))[2] == "match,latch,hatch"
    body = "assert not history or history[0] == ('a', (1,))\nreturn allowed[0]"
    assert play_letters(user_code(tmp_path, body, "candidates, history, allowed"))[:2] == ["ab", "abc"]


@pytest.mark.parametrize(
    ("play", "body", "message"),
    [
        (play_wordle, "return 1 / len(history)", r"raised ZeroDivisionError.*mine.py, line 2.*at the start"),
        (play_wordle, "return 'zzzzz'", "'zzzzz', which is not an allowed word"),
        (play_wordle, "return 'climb' if history else 'batch'", "illegal in hard mode, after batch=BGGGG, with 4"),
        (play_wordle, "return 'batch'", "never finishes"),
        (play_wordle, "while True: pass", "did not finish within 0.5 s at the start"),
        (play_letters, "return 'a'", r"was asked before, after a=\[1\], with 5 candidates"),
        (play_letters, "return None", "None, which is no letter"),
        (play_letters, "raise SystemExit(0)", "raised SystemExit"),
    ],
)
def test_a_faulty_function_is_named_with_the_position(tmp_path, play, body, message):
    with pytest.raises(GuesslabError, match=f"strategy 'mine' .*{message}"):
        play(user_code(tmp_path, body))
