"""Users' code in its watched process: what it is given, and how each kind of failure is reported."""

import io
import subprocess
import sys
import textwrap
from contextlib import ExitStack
from dataclasses import fields

import numpy as np
import pytest

from guesslab import GuesslabError
from guesslab._engine.lists import WordLists
from guesslab._engine.own import user_chooser
from guesslab._studies.letters.game.game import LetterGame
from guesslab._studies.letters.game.user import user_strategy
from guesslab._studies.menace.config import Variant
from guesslab._studies.menace.game.boxes import beads_of
from guesslab._studies.menace.game.learning import EMPTY_BOX_RULES
from guesslab._studies.menace.game.players import perfect_player, random_player, tabulate
from guesslab._studies.menace.game.trials import Trainer, TrialSettings
from guesslab._studies.menace.game.user import lesson_for, run_trials
from guesslab._studies.menace.tables import window_means
from guesslab._studies.wordle.game import WordleGame
from guesslab._studies.wordle.rules import score
from guesslab._usercode.process import UserCode, UserCodeError
from guesslab._usercode.spec import Program

FAMILY = ["batch", "catch", "hatch", "latch", "match"]
STUBBORN = "while True:\n    try:\n        while True: time.sleep(0.01)\n    except: pass"
LEARNER = """
import os, random, time
import numpy as np
class Player:
    def __init__(self, **args): self.args = args
    def reset(self): self.games = 0
    def get_move(self, board, symbol):
        free = [(r, c) for r in range(3) for c in range(3) if board[r][c] == " "]
{move}
    def learn(self, result, symbol):
        self.games += 1
{learn}
"""


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def started(source, name, log=None, **terms):
            (tmp_path / "mine.py").write_text(source, encoding="utf-8")
            program = Program("mine.py", name, timeout=0.5 if "sleep" in source else 30, **terms)
            return stack.enter_context(UserCode(program, "code 'mine'", tmp_path, log=log))

        yield started


@pytest.fixture
def function(start):
    def loaded(body, arguments="candidates, history", log=None):
        source = f"def choose({arguments}):\n{textwrap.indent(body, '    ')}\nimport os, sys, time, numpy as np"
        return start(source, "choose", log).load(1)

    return loaded


def settings_of(**values):
    values = Variant(**values).model_dump()
    return TrialSettings(**{field.name: values[field.name] for field in fields(TrialSettings)})


@pytest.fixture
def train(start):
    def trained(
        move="return random.choice(free)", learn="", opponent=random_player, copies=1, trials=1, limit=None, **values
    ):
        source = LEARNER.format(move=textwrap.indent(move, " " * 8), learn=textwrap.indent(learn, " " * 8))
        settings = settings_of(**{"games": 20, "window": 10} | values)
        lesson = lesson_for(settings, opponent and beads_of(opponent()), {"given": 7})
        return list(
            run_trials([start(source, "Player", time_limit=limit) for _ in range(copies)], lesson, 5, range(trials))
        )

    return trained


def play_wordle(code):
    game = WordleGame(WordLists.of(FAMILY, ["climb"]), "hard")
    return [",".join(guesses) for guesses in game.games_of(game.play_all(user_chooser(game, score, code)))]


def play_letters(code, words=FAMILY):
    game = LetterGame(words, [1] * len(words))
    return game.questions(game.play_all(user_strategy(game, code)))


def test_a_users_function_sees_candidates_history_and_allowed_moves(function):
    body = "assert not history or history[0][1] == 'BGGGG' and 'climb' not in allowed\nreturn np.array(candidates)[-1]"
    assert play_wordle(function(body, "candidates, history, allowed"))[2] == "match,latch,hatch"
    body = "assert not history or history[0] == ('a', (1,))\nreturn allowed[0]"
    assert play_letters(function(body, "candidates, history, allowed"))[:2] == ["ab", "abc"]


def test_each_call_gets_its_own_list_of_allowed_words(function):
    code = function("assert len(allowed) == 6\nallowed.clear()\nreturn candidates[0]", "candidates, history, allowed")
    game = WordleGame(WordLists.of(FAMILY, ["climb"]))
    assert game.play_all(user_chooser(game, score, code)).total == 1 + 2 + 3 + 4 + 5


def test_only_wordle_limits_the_guesses_that_rule_nothing_out(function):
    stem = "abcdefghijklmnopqrstuvw"
    code = function("return allowed[0]", "candidates, history, allowed")
    assert play_letters(code, [f"{stem}y", f"{stem}z"]) == [f"{stem}y"] * 2


@pytest.mark.parametrize(
    ("play", "body", "message"),
    [
        (play_wordle, "return 1 / len(history)", r"raised ZeroDivisionError.*mine.py, line 2.*at the start"),
        (play_wordle, "return 'zzzzz'", "'zzzzz', which is not an allowed word"),
        (play_wordle, "return 'climb' if history else 'batch'", "illegal in hard mode, after batch=BGGGG, with 4"),
        (play_wordle, "return 'batch'", "never finishes"),
        (play_letters, STUBBORN, "did not finish within 0.5 s at the start"),
        (play_letters, "return 'a'", r"was asked before, after a=\[1\], with 5 candidates"),
        (play_letters, "return None", "None, which is no letter"),
        (play_letters, "return choose", "played <function choose>, which"),
        (play_letters, "return (", r"raised SyntaxError.*mine.py, line 2.* while its file was loaded"),
        (play_letters, "raise SystemExit(0)", "raised SystemExit"),
        (play_letters, "return input()", "raised EOFError"),
        (play_letters, "open(os.path.abspath('gone'))", "No such file or directory: 'gone'"),
        (play_letters, "return os._exit(3) if history else 'a'", r"exit status 3 after a=\[1\]"),
        (play_letters, "os.kill(os.getpid(), 9)", "was ended by signal 9 .* at the start"),
        (play_letters, "while True: print('x' * 99999)", "printed more than 32 MB of output at the start"),
    ],
)
def test_a_faulty_function_is_named_with_the_position(function, play, body, message):
    with pytest.raises(UserCodeError, match=f"code 'mine' .*{message}") as caught:
        play(function(body))
    assert caught.value.status == ("timeout" if body == STUBBORN else "error")


def test_the_log_keeps_only_the_start_of_the_output(function):
    log = io.BytesIO()
    assert play_letters(function("print('é' * 99999)\nreturn allowed[0]", "candidates, history, allowed", log))
    assert log.getvalue().startswith("ééé".encode())
    assert len(log.getvalue()) < 51_000


def test_an_opponent_may_answer_with_any_kind_of_number(function):
    body = "from fractions import Fraction\nfree = np.flatnonzero(np.array(list(board)) == '.')\n"
    code = function(body + "return {square: Fraction(1, len(free)) for square in free}", "board")
    assert tabulate(lambda board: code.call(str, board), code.title) == random_player()
    code = function("return [1 / 9] * 9", "board")
    with pytest.raises(GuesslabError, match="is not free"):
        tabulate(lambda board: code.call(str, board), code.title)


def test_nothing_outlives_a_job_that_is_killed(tmp_path):
    """The code and a child of its own hold a lock, which is free only when both are gone."""
    source = """
import fcntl, os
def choose():
    lock = open("lock", "w")
    fcntl.flock(lock, fcntl.LOCK_EX)
    if os.fork():
        os.write(1, b"holding\\n")
    10 ** 10 ** 9
"""
    (tmp_path / "a.py").write_text(source.replace('"lock"', repr(str(tmp_path / "lock"))))
    script = """
import sys
from guesslab._usercode.process import Program, UserCode
with UserCode(Program("a.py", "choose", confine=False), "", log=sys.stdout.buffer) as code:
    code.load(1).call(str)
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stdout=subprocess.PIPE) as job:
        assert job.stdout.readline() == b"holding\n"
        job.kill()
    waiter = "import fcntl; fcntl.flock(open('lock'), fcntl.LOCK_EX)"
    subprocess.run([sys.executable, "-c", waiter], cwd=tmp_path, check=True, timeout=30)


def test_a_learner_is_called_as_in_the_notebook(train):
    move = """
assert self.args == {"given": 7} and symbol == "XO"[self.games % 2]
assert type(board) is list and [type(row) for row in board] == [list] * 3
assert sum(board, []).count("X") - sum(board, []).count("O") == (symbol == "O")
board[0][0] = "spoilt"
return np.array(free[0])
"""
    learn = "assert result in ('Draw', 'Loss') and symbol == 'OX'[self.games % 2]"
    (trial,) = train(move, learn, perfect_player, games=25)
    assert trial.tallies.sum(axis=2).tolist() == [[5, 5], [5, 5], [3, 2]]
    assert trial.illegal == 0


@pytest.mark.parametrize("move", ["(1, 1)", "(-1, 0)", "None", "4", "[[0], [0]]"])
def test_an_illegal_move_loses_the_game(train, move):
    (trial,) = train(f"return {move}", "assert result == 'Loss'")
    assert (trial.illegal, trial.tallies[:, :, 2].sum()) == (20, 20)


def test_trials_repeat_in_any_number_of_processes(train):
    """With state that outlasts reset(), and generators that were given no seed."""
    move = """
Player.calls = getattr(Player, "calls", 0) + 1
draws = random.randrange(9) + random.Random().randrange(9) + np.random.randint(9) + np.random.default_rng().integers(9)
return free[(draws + Player.calls + hash(symbol)) % len(free)]
"""
    one, two = ([trial.tallies.tolist() for trial in train(move, copies=n, trials=4, window=1)] for n in (1, 2))
    assert one == two
    assert one[0] != one[1]


@pytest.mark.parametrize(
    ("move", "learn", "message"),
    [
        (STUBBORN, "", r"did not finish within 0.5 s in get_move\(\) on board '.........' in game 1, trial 0"),
        ("return free[0]", "if self.games == 3: os._exit(0)", r"exit status 0 in learn\(\) after game 3, trial 0"),
        ("return self.missing", "", r"raised AttributeError.*mine.py, line 9\) in get_move"),
    ],
)
def test_a_faulty_learner_is_named_with_the_game(train, move, learn, message):
    with pytest.raises(UserCodeError, match=message):
        train(move, learn, copies=2, trials=3)


def test_a_learner_that_slows_down_meets_its_time_limit_in_any_number_of_processes(train):
    with pytest.raises(UserCodeError, match="all its play within 1 s; its `time_limit`") as caught:
        train(learn="time.sleep(0.004 * self.games)", copies=2, trials=4, limit=1)
    assert caught.value.status == "timeout"


def test_a_learners_timeout_is_for_each_call_not_for_the_trial(train):
    assert train(learn="time.sleep(0.04)")[0].tallies.sum() == 20


@pytest.mark.parametrize(
    "rule", [None, "resign", *(pytest.param(rule, marks=pytest.mark.slow) for rule in EMPTY_BOX_RULES[:3])]
)
def test_a_random_class_scores_as_the_built_in_one(train, rule):
    """Against random play, and against a MENACE that learns by each rule."""
    values = {"games": 1000, "window": 1000, "symmetry": "moves", "beads": 1, "empty_box": rule or "refill"}
    values["reinforcement"] = {"loss": -3}
    opponent = None if rule else random_player
    own = window_means(np.array([t.tallies for t in train(opponent=opponent, trials=40, **values)]).sum(axis=2))
    lab = Trainer(settings_of(learner="random", checkpoints=1, **values), opponent and beads_of(opponent()))
    built_in = window_means(lab.run(1, range(200)).tallies.sum(axis=2))
    assert own.mean() == pytest.approx(
        built_in.mean(), abs=4 * np.hypot(own.std() / 40**0.5, built_in.std() / 200**0.5)
    )
